"""Stored rows joined to the numbers that the rules derive from them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from characters.models import Character, Item, ThreeStatSheet
from rules.three_stat.classes import Column
from rules.three_stat.creation import Scores
from rules.three_stat.encumbrance import Gear, weigh
from rules.three_stat.profile import CharacterProfile, Overrides, character_profile


@dataclass(frozen=True)
class Sheet:
    character: Character
    items: list[Item]
    profile: CharacterProfile


def profile_of(
    character: Character, stats: ThreeStatSheet, gear: Iterable[Gear] = ()
) -> CharacterProfile:
    return character_profile(
        Scores(stats.phy, stats.men, stats.spr),
        Column(stats.column),
        character.level,
        weigh(gear, sum(character.purse.values())),
        speed=stats.speed,
        overrides=Overrides(stats.max_hp_override, stats.armour_override, stats.cb_override),
    )


def load_sheets(characters: QuerySet[Character]) -> list[Sheet]:
    """Two queries, however many characters."""
    loaded = list(characters.select_related("three_stat"))
    carried = defaultdict(list)
    for item in Item.objects.filter(holder_id__in=[character.pk for character in loaded]):
        carried[item.holder_id].append(item)
    return [
        Sheet(
            one, carried[one.pk], profile_of(one, one.three_stat, (i.gear for i in carried[one.pk]))
        )
        for one in loaded
    ]
