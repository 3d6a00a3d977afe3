"""A campaign as a file: all of it for a referee, and for a player what they may see."""

import gzip
import json
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from io import BytesIO
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Entry, Member, Touch
from campaigns.sight import Sight
from retinue.exports import limits
from retinue.exports.database import snapshot
from retinue.exports.public import public_entry, public_rows
from retinue.exports.reading import CAMPAIGN_FILE, VERSION
from retinue.exports.tables import ENTRY, Row, table_of, tables

AT_ONCE = 500
# Room for the form that carries a file back in.
_PLAIN_BYTES = limits.CAMPAIGN_BYTES - 10_000


def campaign_file(member: Member) -> tuple[bytes, str]:
    """The file and its ending. One that would be too large to import as it is comes compressed."""
    head = {"view": member.role, "seat": member.pk}
    with snapshot():
        lines = file_lines(CAMPAIGN_FILE, head, _campaign_rows(member))
        plain, packed = BytesIO(), BytesIO()
        for line in lines:
            if plain.write(line) and plain.tell() > _PLAIN_BYTES:
                break
        else:
            return plain.getvalue(), "json"
        with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6) as packing:
            packing.write(plain.getvalue())
            packing.writelines(lines)
        return packed.getvalue(), "json.gz"


def file_lines(kind: str, head: Row, rows: Mapping[str, Iterable[Row]]) -> Iterator[bytes]:
    """A row to a line, in ASCII, which no editor's choice of encoding can spoil."""
    head = {"format": kind, "version": VERSION, "exported": timezone.now(), **head}
    yield _json(head)[:-1] + b',\n"tables":{'
    for place, (label, table) in enumerate(rows.items()):
        yield b"," * bool(place) + b"\n" + _json(label) + b":["
        for at, row in enumerate(table):
            yield b"," * bool(at) + b"\n" + _json(row)
        yield b"]"
    yield b"\n}}\n"


def in_batches(entries: QuerySet[Entry], *columns: str) -> Iterator[list[Row]]:
    """Oldest first."""
    last = -1
    while batch := list(
        entries.filter(number__gt=last).order_by("number").values(*columns)[:AT_ONCE]
    ):
        last = batch[-1]["number"]
        yield batch


def _campaign_rows(member: Member) -> Mapping[str, Iterable[Row]]:
    if member.is_referee:
        rows = {
            label: table.rows(table.of(member.campaign_id))
            for label, table in tables().items()
            if label != ENTRY
        }
        return {**rows, ENTRY: map(_without_tokens, _entries(member))}
    rows = public_rows(member)
    party = {f"characters.character:{row['id']}" for row in rows["characters.character"]}
    return {**rows, ENTRY: (public_entry(member, entry, party) for entry in _entries(member))}


def _entries(member: Member) -> Iterator[Row]:
    for batch in in_batches(Sight(member).entries(), *table_of(Entry).columns):
        touches: dict[int, dict[str, str]] = {entry["id"]: {} for entry in batch}
        found = Touch.objects.filter(entry_id__in=touches).order_by("id")
        for pk, row, fields in found.values_list("entry_id", "row", "fields"):
            touches[pk][row] = fields
        yield from (entry | {"touches": touches[entry["id"]]} for entry in batch)


def _without_tokens(entry: Row) -> Row:
    """A column that is left out of its table is left out of its history too."""
    for change in entry["changes"]:
        columns = tables()[change["row"].partition(":")[0]].columns
        for side in ("before", "after"):
            change[side] = {name: value for name, value in change[side].items() if name in columns}
    return entry


def _json(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":"), default=datetime.isoformat).encode()
