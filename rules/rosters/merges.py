"""A workbook's cells that are merged down over several characters."""

import re

from openpyxl.utils import column_index_from_string

from rules.errors import Unreadable
from rules.rosters import limits
from rules.rosters.columns import column_of, find_headings, letters
from rules.rosters.grid import HEADINGS_WITHIN
from rules.rosters.source import TOO_LARGE
from rules.words import listed

_MERGE = re.compile(rb"mergeCell\s+ref=[\"']([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})[\"']")
_MOST_NAMED = 5


def fill_merged(rows: list[list[str]], sheet_xml: bytes) -> list[str]:
    """Gives a merged cell's value to each named row that it covers, and returns the remarks.

    A row with no name of its own is left alone, or a character two rows tall would become two.
    """
    headings = find_headings(rows[:HEADINGS_WITHIN])
    columns = [column_of(cell) for cell in rows[headings.top]] if headings else []
    if not headings or "name" not in columns:
        return []
    name, room = columns.index("name"), limits.BYTES
    # openpyxl keeps no merges when it reads a sheet a row at a time.
    ends = {
        (int(first), column_index_from_string(column.decode()) - 1): int(last)
        for column, first, last in _MERGE.findall(sheet_xml)
    }
    above: dict[int, tuple[int, int, str]] = {}
    filled: dict[str, None] = {}
    for number, row in enumerate(rows[headings.top + 1 :], headings.top + 2):
        for place, cell in enumerate(row):
            if cell:
                above[place] = (number, ends.get((number, place), number), cell)
        if not "".join(row[name : name + 1]).strip():
            continue
        for place, (first, last, cell) in above.items():
            if first < number <= last:
                if (room := room - len(cell)) < 0:
                    raise Unreadable(TOO_LARGE)
                row += [""] * (place + 1 - len(row))
                row[place] = cell
                filled[f"{letters(place)}{first}"] = None
    if not filled:
        return []
    named = [*filled][:_MOST_NAMED] + ["others"] * (len(filled) > _MOST_NAMED)
    return [f"Merged cells count for each character that they cover: {listed(named)}."]
