"""A file's rows, one at a time: checked against their shapes, and given this server's ids."""

import json
from functools import cache

from retinue.exports import columns, journal
from retinue.exports.reading import File
from retinue.exports.shapes import Ids, Misfit, Shape, damaged, record, shown
from retinue.exports.tables import ENTRY, Row, tables


def own_ids(file: File) -> Ids:
    """Each row keeps the id that it has, which is enough to check what refers to it."""
    if unknown := file.tables.keys() - tables().keys():
        raise damaged(f"{shown(min(unknown))} is no table, or is from a newer Retinue")
    return {label: {pk: pk for pk in file.tables.get(label, ())} for label in tables()}


def checked(label: str, text: str, ids: Ids) -> Row:
    row = _filled(label, text)
    try:
        fitted: Row = _whole_row(label)(row, ids)
    except Misfit as misfit:
        raise damaged(f"in {label} {row['id']}, {misfit}") from None
    return fitted


def renumbered(label: str, text: str, ids: Ids) -> Row:
    """For a row that has been checked."""
    row = _filled(label, text)
    return row | {name: shape(row[name], ids) for name, shape in _holding_ids(label).items()}


def _filled(label: str, text: str) -> Row:
    """A column that an older release did not have takes its default."""
    row: Row = json.loads(text)
    for name, field in tables()[label].columns.items():
        if name not in row and (field.has_default() or field.null or field.blank):
            row[name] = field.get_default()
    return {"touches": {}} | row if label == ENTRY else row


def _shapes(label: str) -> dict[str, Shape]:
    own = journal.WITH_IDS | journal.WITHOUT_IDS if label == ENTRY else {}
    return columns.shapes_of(label) | own


@cache
def _whole_row(label: str) -> Shape:
    return record(_shapes(label))


@cache
def _holding_ids(label: str) -> dict[str, Shape]:
    keys = [name for name, field in tables()[label].columns.items() if field.is_relation]
    hidden = journal.WITH_IDS if label == ENTRY else columns.WITH_IDS.get(label, {})
    return {name: _shapes(label)[name] for name in ("id", *keys, *hidden)}
