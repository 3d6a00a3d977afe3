"""Stored rows joined to the numbers that the rules derive from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from django.db.models import QuerySet

from campaigns.models import Campaign
from campaigns.queries import compiled
from characters.models import Character, Item, ThreeStatSheet
from characters.services.holders import carried_by_party, with_items
from rules.encumbrance import Load
from rules.three_stat.classes import Column
from rules.three_stat.creation import Scores
from rules.three_stat.experience import Career
from rules.three_stat.profile import CharacterProfile, Overrides, character_profile


@dataclass(frozen=True)
class Sheet:
    character: Character
    items: list[Item]
    profile: CharacterProfile


def profile_of(
    character: Character, stats: ThreeStatSheet, items: Iterable[Item] = ()
) -> CharacterProfile:
    return _profile(
        (stats.phy, stats.men, stats.spr),
        stats.column,
        character.level,
        character.load(items),
        stats.speed,
        (stats.max_hp_override, stats.armour_override, stats.cb_override),
    )


@lru_cache(maxsize=8192)
def _profile(
    scores: tuple[int, int, int],
    column: str,
    level: int,
    load: Load,
    speed: int,
    overrides: tuple[int | None, ...],
) -> CharacterProfile:
    """Few of a party's profiles change from one action to the next."""
    return character_profile(
        Scores(*scores), Column(column), level, load, speed=speed, overrides=Overrides(*overrides)
    )


def load_sheets(characters: QuerySet[Character]) -> list[Sheet]:
    """Two queries, however many characters."""
    loaded = list(characters.select_related("three_stat"))
    return [
        Sheet(character, items, profile_of(character, character.three_stat, items))
        for character, items in with_items(loaded)
    ]


def party_sheets(campaign: Campaign) -> list[Sheet]:
    """Of all who have not retired."""
    party, things = _party(campaign), carried_by_party(campaign)
    return [
        Sheet(one, things[one.pk], profile_of(one, one.three_stat, things[one.pk])) for one in party
    ]


@compiled
def _party(campaign: Campaign) -> QuerySet[Character]:
    return campaign.characters.filter(retired=False).select_related("three_stat")


def career_of(character: Character) -> Career:
    stats = character.three_stat
    standing = (character.level, character.xp, stats.xp_modifier, bool(character.employer_id))
    return Career(character.class_name, Column(stats.column), *standing)
