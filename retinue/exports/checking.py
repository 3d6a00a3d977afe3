"""What must hold between a file's rows, because pages and actions take it for granted."""

from collections import Counter
from collections.abc import Iterable

from campaigns import limits as campaign_limits
from campaigns.models import Game
from characters import limits as sheet_limits
from combat import limits as fight_limits
from combat.models import State
from retinue.exports import limits
from retinue.exports.reading import File
from retinue.exports.rows import checked, own_ids
from retinue.exports.shapes import Ids, damaged
from retinue.exports.tables import CAMPAIGN, ENTRY, MEMBER, Row, tables
from rules.carriers import Sort

Rows = dict[str, list[Row]]
CHARACTER, ITEM, CARRIER = "characters.character", "characters.item", "characters.carrier"
ENCOUNTER = "combat.encounter"

# By game, the tables that have one row for each row of another.
PARTS: dict[str, tuple[str, ...]] = {
    Game.THREE_STAT: ("characters.threestatsheet", "combat.threestatmonster"),
    Game.NINE_STAT: ("characters.ninestatsheet", "combat.ninestatmonster", "combat.ninestatfoe"),
}
FURNITURE: dict[str, tuple[str, ...]] = {
    Game.THREE_STAT: ("characters.delve",),
    Game.NINE_STAT: ("characters.delve", "combat.might"),
}
CROWDS = (
    (MEMBER, "campaign_id", campaign_limits.MEMBERS),
    (CHARACTER, "campaign_id", sheet_limits.CHARACTERS),
    (CARRIER, "campaign_id", sheet_limits.CARRIERS),
    (ITEM, "holder_id", sheet_limits.ITEMS),
    (ITEM, "carrier_id", sheet_limits.STOWED),
    ("characters.bookspell", "character_id", sheet_limits.BOOK),
    ("combat.group", "encounter_id", fight_limits.GROUPS),
    ("combat.foe", "group_id", fight_limits.FOES),
)


def check_rows(file: File) -> Rows:
    """Every table but the journal, in the order of its ids."""
    ids = own_ids(file)
    rows = {
        label: [checked(label, text, ids) for _, text in sorted(file.tables.get(label, {}).items())]
        for label in tables()
        if label != ENTRY
    }
    if len(rows[CAMPAIGN]) != 1:
        raise damaged(f"it has {len(rows[CAMPAIGN])} rows of {CAMPAIGN}, not one")
    _check_parts(rows, ids, PARTS[rows[CAMPAIGN][0]["game"]])
    for label, column, most in CROWDS:
        crowds = Counter(row[column] for row in rows[label] if row[column] and not row["deleted"])
        # A file may be past a limit, though not far: not every undo has kept to them.
        if max(crowds.values(), default=0) > 2 * most:
            raise damaged(f"it has more than {2 * most} rows of {label} in one place")
    for item in rows[ITEM]:
        if (item["holder_id"] is None) == (item["carrier_id"] is None):
            raise damaged(f"{ITEM} {item['id']} is not in just one place")
    # Longer circles of employers are let in, because play can make them.
    for character in rows[CHARACTER]:
        if character["employer_id"] == character["id"]:
            raise damaged(f"{CHARACTER} {character['id']} is their own employer")
    return rows


def check_campaign(file: File) -> Rows:
    rows, ids = check_rows(file), own_ids(file)
    (campaign,) = rows[CAMPAIGN]
    for label in FURNITURE[campaign["game"]]:
        if [row["deleted"] for row in rows[label]] != [False]:
            raise damaged(f"a campaign has one row of {label}")
    piles = [row for row in rows[CARRIER] if row["sort"] == Sort.PILE]
    if [row["deleted"] for row in piles] != [False]:
        raise damaged("a campaign has one party pile")
    running = [row["id"] for row in rows[ENCOUNTER] if row["state"] == State.RUNNING]
    if len(running) > 1:
        both = f"{ENCOUNTER} {running[0]} and {running[1]}"
        raise damaged(f"{both} are both running, and a campaign has one fight at a time")
    if len(rows[MEMBER]) > limits.SEATS:
        raise damaged(f"it has more than {limits.SEATS:,} seats")
    seat = file.head.get("seat")
    if type(seat) is not int or seat not in [m["id"] for m in rows[MEMBER] if not m["deleted"]]:
        raise damaged("its “seat” is not one of its members")
    last, pile = 0, f"{CARRIER}:{piles[0]['id']}"
    for _, text in sorted(file.tables.get(ENTRY, {}).items()):
        entry = checked(ENTRY, text, ids)
        if not last < entry["number"] <= campaign["revision"]:
            raise damaged(f"{ENTRY} {entry['id']} is out of order, or past the campaign’s revision")
        last = entry["number"]
        _check_entry(entry, pile)
    return rows


def _check_parts(rows: Rows, ids: Ids, needed: Iterable[str]) -> None:
    for label, table in tables().items():
        for column, field in table.columns.items():
            if not (field.one_to_one and isinstance(field.related_model, type)):
                continue
            whole = field.related_model._meta.label_lower
            parts = Counter(row[column] for row in rows[label])
            for pk in ids[whole]:
                if parts[pk] > 1 or (label in needed and not parts[pk]):
                    raise damaged(f"{whole} {pk} has {parts[pk]} rows of {label}, not one")


def _check_entry(entry: Row, pile: str) -> None:
    where, earlier = f"{ENTRY} {entry['id']}", [entry["reverses_id"] or 0]
    for change in entry["changes"]:
        label, _, pk = change["row"].partition(":")
        earlier += [int(pk)] * (label == ENTRY)
        if change["row"] == pile and "deleted" in change["after"]:
            raise damaged(f"{where} removes the party pile")
        sides = (change["before"], change["after"])
        if label == CHARACTER and int(pk) in [side.get("employer_id") for side in sides]:
            raise damaged(f"{where} makes {change['row']} their own employer")
        for side in sides if label == ITEM else ():
            places = [side[name] for name in ("holder_id", "carrier_id") if name in side]
            if places and sum(place is not None for place in places) != 1:
                raise damaged(f"{where} leaves {change['row']} in no place, or in two")
    if max(earlier) >= entry["id"]:
        raise damaged(f"{where} undoes or revises an entry that is not before it")
