"""A campaign as a player may see it. A table that is not named here stays behind the screen."""

from collections.abc import Container
from typing import Any

from django.db.models import Model, QuerySet

from campaigns.models import Campaign, Member
from campaigns.sight import Sight, secret
from characters import models
from characters.nine_stat.shelves import shelf_for
from combat.models import Might
from retinue.exports.tables import Row, table_of

SHEET_PARTS = (models.ThreeStatSheet, models.NineStatSheet, models.BookSpell, models.KnownSpell)
SECRET_COLUMNS: dict[type[Model], tuple[str, ...]] = {
    models.Delve: ("wandering_every", "wandering_chance", "daily_chance", "ill_will", "treasure"),
    Might: ("points",),
}


def public_rows(member: Member) -> dict[str, list[Row]]:
    ours = {"campaign_id": member.campaign_id}
    party, carriers = models.Character.objects.filter(**ours), models.Carrier.objects.filter(**ours)
    rows = sheet_rows(member, party)
    rows[models.Item] += _rows(models.Item.objects.filter(carrier__in=carriers))
    for shelf in (models.Weapon, models.Spell, models.Mind):
        in_use = {row["id"]: row for row in rows.get(shelf, ())}
        rows[shelf] = list(
            (in_use | {r["id"]: r for r in _rows(shelf_for(member, shelf))}).values()
        )
    rows[models.Carrier] = _rows(carriers)
    rows[models.ThreeStatSpell] = _rows(models.ThreeStatSpell.objects.filter(**ours))
    rows[Member] = _rows(Member.everything.filter(**ours))
    for model, columns in SECRET_COLUMNS.items():
        table = table_of(model)
        rows[model] = [
            row
            | Sight(member).of({c: secret(row[c], table.columns[c].get_default()) for c in columns})
            for row in table.rows(table.of(member.campaign_id))
        ]
    return labelled(rows)


def sheet_rows(member: Member, party: QuerySet[models.Character]) -> dict[type[Model], list[Row]]:
    """These characters' sheets, with the spells and states of mind that they show."""
    rows: dict[type[Model], list[Row]] = {
        Campaign: _rows(Campaign.objects.filter(pk=member.campaign_id)),
        models.Character: _rows(party),
        models.Item: _rows(models.Item.objects.filter(holder__in=party)),
        **{part: _rows(part.objects.filter(character__in=party)) for part in SHEET_PARTS},
    }
    sheets, known = rows[models.NineStatSheet], rows[models.KnownSpell]
    rows[models.Mind] = _rows(models.Mind.objects.filter(pk__in={r["mind_id"] for r in sheets}))
    # A sheet shows the figures of a hidden spell that it knows, but not the description.
    rows[models.Spell] = [
        row | {"text": Sight(member).of(secret(row["text"], "", unless=not row["hidden"]))}
        for row in _rows(models.Spell.objects.filter(pk__in={r["spell_id"] for r in known}))
    ]
    here = {model: {row["id"] for row in table} for model, table in rows.items()}
    rows[models.KnownSpell] = [row for row in known if row["spell_id"] in here[models.Spell]]
    for row in rows[models.Character]:
        _let_go(row, "employer_id", here[models.Character])
    keys = {f"c{pk}" for pk in here[models.Character]}
    for row in sheets:
        _let_go(row, "weapon_id", here[models.Item])
        _let_go(row, "mind_id", here[models.Mind])
        _let_go(row, "seat", here[models.Character])
        if focus := row["focus"]:
            focus["targets"] = [key for key in focus["targets"] if key in keys]
    return rows


def public_entry(member: Member, entry: Row, party: Container[str]) -> Row:
    """What it says and whom it is about. Without its changes it can no longer be undone."""
    return entry | {
        "story": Sight(member).of(entry["story"]),
        "rolls": [],
        "changes": [],
        "recipe": {},
        "undoable": False,
        "touches": {row: "" for row in entry["touches"] if row in party},
    }


def labelled(rows: dict[type[Model], list[Row]]) -> dict[str, list[Row]]:
    return {table_of(model).label: table for model, table in rows.items()}


def _rows(chosen: QuerySet[Any]) -> list[Row]:
    return table_of(chosen.model).rows(chosen.order_by("pk"))


def _let_go(row: Row, column: str, here: Container[int]) -> None:
    if row[column] not in here:
        row[column] = None
