"""A campaign as a file: all of it for a referee, and for a player what they may see."""

import gzip
from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO

from campaigns.models import Entry, Member, Touch
from campaigns.sight import Sight
from retinue.exports import limits
from retinue.exports.database import snapshot
from retinue.exports.public import public_entry, public_rows
from retinue.exports.reading import CAMPAIGN_FILE
from retinue.exports.tables import ENTRY, Row, table_of, tables
from retinue.exports.writing import file_lines, in_batches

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
