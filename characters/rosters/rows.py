"""The part of a character's row that does not depend on the game."""

from typing import Any

from characters.models import Character
from characters.rosters.arrivals import THE_REFEREE
from rules.rosters.recruit import Recruit
from rules.rosters.things import Thing


def recruit_of(character: Character, things: list[Thing], sheet: dict[str, Any]) -> Recruit:
    """Its row, and so its employer's, is not known until the whole party is in order."""
    return Recruit(
        row=0,
        name=character.name,
        player=character.owner.name if character.owner else THE_REFEREE,
        class_name=character.class_name,
        level=character.level,
        xp=character.xp,
        hp=character.hp,
        rank=character.rank,
        share=character.share,
        in_camp=character.in_camp,
        retired=character.retired,
        notes=character.notes,
        purse=character.purse,
        things=things,
        sheet=sheet,
    )
