"""Text cut into rows and cells, by whichever separator makes a roster of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from rules.errors import Unreadable
from rules.rosters import limits
from rules.rosters.columns import find_headings, letters

TOO_LONG = f"A roster has at most {limits.ROWS:,} rows, empty ones too."
TOO_WIDE = f"Row {{row}} has more than {limits.COLUMNS} columns, the most that a roster may have."
_SEPARATORS = "\t,;|:"
HEADINGS_WITHIN = 50


@dataclass(frozen=True)
class Grid:
    """`top` is the place in `rows` of the headings."""

    rows: list[list[str]]
    top: int
    separator: str


def read_grid(text: str) -> Grid:
    told = re.match(r'"?sep=([^\w\n"])', text, re.IGNORECASE)
    found = []
    for separator in (told[1] if told else "") + _SEPARATORS:
        first = islice(_rows(text, separator), HEADINGS_WITHIN)
        if headings := find_headings([row[: limits.COLUMNS] for row in first]):
            found.append((headings.known, headings.top, separator))
    if not found:
        raise Unreadable(
            f"No row of headings was found in the first {HEADINGS_WITHIN} rows. It needs a Name "
            "column and others such as Class, Level and the scores, separated by tabs, commas "
            "or semicolons."
        )
    _, top, separator = max(found, key=lambda one: one[0])
    rows = []
    # Spreadsheets often save empty rows far below the last one in use.
    end = text.find("\n", len(text.rstrip(f"\n{separator} ")))
    for number, row in enumerate(_rows(text if end < 0 else text[:end], separator), 1):
        _require_size(number, row)
        rows.append(row)
    return Grid(rows, top, separator)


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    """Unlike the csv module's reading, this keeps the quotes of a pasted `"Red" Erik`."""
    end = re.escape(separator)
    cell = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+|([^{end}\n]*+))({end}|\n|\Z)')
    row: list[str] = []
    for match in cell.finditer(text):
        quoted, bare, ending = match.groups()
        row.append(bare if quoted is None else quoted.replace('""', '"'))
        if ending != separator:
            yield row
            row = []
        if not ending:
            return


def _require_size(number: int, row: list[str]) -> None:
    if number > limits.ROWS:
        raise Unreadable(TOO_LONG)
    if any(row[limits.COLUMNS :]):
        raise Unreadable(TOO_WIDE.format(row=number))
    for place, cell in enumerate(row):
        if len(cell) > limits.CELL:
            raise Unreadable(
                f"Row {number}, column {letters(place)}: "
                f"a cell holds at most {limits.CELL:,} characters."
            )
