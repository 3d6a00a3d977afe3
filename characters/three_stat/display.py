"""Sheets shaped for the templates."""

from collections.abc import Container, Iterable
from dataclasses import dataclass

from campaigns.models import Member
from characters.models import Character, Item, Rank
from characters.tags import condition_tags
from characters.three_stat.sheets import Sheet
from rules.three_stat.classes import shorthand
from rules.three_stat.encumbrance import SLOTS, Kind
from rules.three_stat.profile import CharacterProfile

_HEADINGS = {Kind.ARMOUR: "Armour", Kind.MELEE: "Melee", Kind.RANGED: "Ranged", Kind.ITEM: "Items"}


@dataclass(frozen=True)
class Row:
    character: Character
    profile: CharacterProfile
    key: str
    url: str
    short: str
    items: str
    tags: list[dict[str, str]]
    mine: bool
    acted: bool
    able: bool


@dataclass(frozen=True)
class Slot:
    """`item` is None in an empty slot. A thing that fills several is `continued` in the later."""

    item: Item | None = None
    continued: bool = False
    over: bool = False


def rows(member: Member, sheets: Iterable[Sheet], still_able: Container[str] = ()) -> list[Row]:
    here, now = member.campaign.get_absolute_url(), member.campaign.clock

    def row(character: Character, profile: CharacterProfile) -> Row:
        return Row(
            character,
            profile,
            key=character.key,
            url=f"{here}characters/{character.pk}/",
            short=shorthand(character.class_name, character.level),
            items=f"{profile.load.slots[Kind.ITEM]}/{SLOTS[Kind.ITEM]}",
            tags=condition_tags(character, now),
            mine=character.is_played_by(member),
            acted=character.acted_at == now,
            able=character.can_act(now, owed=character.key in still_able),
        )

    return [row(sheet.character, sheet.profile) for sheet in sheets]


def in_ranks(party: list[Row]) -> dict[str, object]:
    ranks = [(rank, [row for row in party if row.character.rank == rank]) for rank in Rank]
    return {
        "party": party,
        "ranks": [(rank, members) for rank, members in ranks if members],
        "standing": sum(row.character.hp > 0 for row in party),
    }


def slots(sheet: Sheet) -> list[dict[str, object]]:
    drawn: list[dict[str, object]] = []
    for kind, limit in SLOTS.items():
        cells: list[Slot] = []
        for item in (item for item in sheet.items if item.kind == kind):
            # A thousand loose things need not be drawn as a thousand boxes.
            for part in range(min(item.gear.slots, limit + 1)):
                cells.append(Slot(item, continued=part > 0, over=len(cells) >= limit))
        cells += [Slot()] * (limit - len(cells))
        used = sheet.profile.load.slots[kind]
        drawn.append(
            {"kind": kind, "heading": _HEADINGS[kind], "cells": cells, "used": used, "limit": limit}
        )
    return drawn
