"""The rows under the headings, each able to say which of its cells is wrong."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

from rules.errors import Unreadable
from rules.rosters import cells
from rules.rosters.columns import LISTS, NAMES, SCORES, column_of, key, letters
from rules.rosters.grid import Grid
from rules.words import listed

Value = TypeVar("Value")
Empty = TypeVar("Empty")
_TOTALS = ("total", "totals", "sum", "grandtotal", "partytotal", "average")
_SCORE = re.compile(r" *+[0-9]{1,3} *+(?:[(/].*)?")


class Problem(NamedTuple):
    row: int
    place: int
    text: str


@dataclass
class Sheet:
    """Where each column is, and all that there is to say about the roster as a whole."""

    grid: Grid
    places: dict[str, list[int]] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.headings = [cells.line(cell) for cell in self.grid.rows[self.grid.top]]
        for place, heading in enumerate(self.headings):
            if column := column_of(heading):
                self.places.setdefault(column, []).append(place)

    def keep_only(self, columns: Collection[str]) -> None:
        self.places = {column: at for column, at in self.places.items() if column in columns}
        for column, (first, *others) in self.places.items():
            for place in others if column not in LISTS else ():
                twice = f"column {letters(first)} is {NAMES[column][0]} too. Rename one of them."
                self.object(self.grid.top + 1, place, twice)
        used = {place for places in self.places.values() for place in places}
        below = self.grid.rows[self.grid.top + 1 :]
        ignored = [
            cells.quoted(heading) if heading else f"{letters(place)} (no heading)"
            for place, heading in enumerate(self.headings)
            if place not in used
            and (heading or any(cell.strip() for row in below for cell in row[place : place + 1]))
        ]
        if ignored:
            self.remarks.append(f"Columns that were ignored: {listed(ignored)}.")

    def object(self, row: int, place: int, why: str) -> None:
        heading = "".join(self.headings[place : place + 1])[:40]
        column = f"{letters(place)} ({heading})" if heading else letters(place)
        self.problems.append(Problem(row, place, f"Row {row}, column {column}: {why}"))

    def rows(self) -> Iterator["Row"]:
        """Those that stand for characters."""
        for number, raw in enumerate(self.grid.rows[self.grid.top + 1 :], self.grid.top + 2):
            row = Row(self, number, raw)
            filled = [cell.strip() for cell in raw if cell.strip(" \t\n\xa0-–—:=`")]
            if not filled or [cells.line(cell) for cell in raw] == self.headings:
                continue
            if (place := self._runaway_quote(raw)) is not None:
                why = "a quotation mark is opened and takes in other cells. Close it, or remove it."
                self.object(number, place, why)
            elif len(filled) == 1 and not self._is_lumped(filled[0]):
                only = cells.quoted(filled[0])
                self.remarks.append(f"Row {number} holds only {only}, so it was left out.")
            elif row.is_total(filled[0]):
                self.remarks.append(f"Row {number} is a row of totals, so it was left out.")
            elif self._lines_up(number, raw, filled):
                yield row

    def _runaway_quote(self, raw: list[str]) -> int | None:
        """The place of a cell whose stray quotation mark was closed by another, as in 6'2"."""
        separator = self.grid.separator
        for place, cell in enumerate(raw[: len(self.headings)]):
            if separator not in cell:
                continue
            lines = [line.split(separator) for line in cell.split("\n")]
            lines[0] = raw[:place] + lines[0]
            lines[-1] += raw[place + 1 : len(self.headings) + 1]
            fills_the_row = len(raw) < len(lines[0]) == len(self.headings)
            if separator == "\t" and len(lines) == 1 and fills_the_row:
                return place
            if sum(map(self._has_scores, lines)) > 1:
                return place
        return None

    def _has_scores(self, line: list[str]) -> bool:
        """Prose has separators too, but no figures just where the scores belong."""
        places = self._score_places
        figures = sum(bool(_SCORE.fullmatch(line[at])) for at in places if at < len(line))
        return figures >= (2 if len(places) > 1 else 1)

    @cached_property
    def _score_places(self) -> list[int]:
        return [self.places[column][0] for column in SCORES if column in self.places]

    def _is_lumped(self, cell: str) -> bool:
        return max(map(cell.count, "\t,;|")) >= max(3, len(self.places) // 2)

    def _lines_up(self, number: int, raw: list[str], filled: list[str]) -> bool:
        width, separator = len(self.headings), self.grid.separator
        for place, cell in enumerate(raw):
            if separator != "\t" and cell.lstrip().startswith('"') and cell.count('"') % 2:
                self.object(number, place, "a quotation mark is opened and never closed.")
                return False
        if len(filled) == 1:
            self.object(number, 0, "the whole row is in one cell. Separate it as the headings are.")
            return False
        split = separator == "," and re.search(r",[0-9]{1,3},[0-9]{3}(,|$)", ",".join(raw))
        if len(raw) > width and (split or any(cell.strip() for cell in raw[width:])):
            why = f"A cell with “{separator}” in it, like a list or 1,250, needs quotation marks."
            hint = f" {why}" if separator != "\t" else ""
            self.object(number, width, f"there are more cells than headings.{hint}")
            return False
        # Pasted rows often lose their last tabs; a file's rows have no reason to be short.
        if separator != "\t" and any(self.headings[len(raw) :]):
            self.remarks.append(f"Row {number} ends early. Check that its cells line up.")
        return True


@dataclass
class Row:
    """A cell that cannot be read is objected to and taken as empty, so the rest are still read."""

    sheet: Sheet
    number: int
    raw: list[str]
    warnings: list[str] = field(default_factory=list)

    def texts(self, column: str) -> list[tuple[int, str]]:
        places = (place for place in self.sheet.places.get(column, ()) if place < len(self.raw))
        return [(place, cells.prose(self.raw[place])) for place in places]

    def text(self, column: str) -> str:
        return next((text for _, text in self.texts(column)), "")

    def has(self, column: str) -> bool:
        return not cells.is_blank(self.text(column))

    def read(self, column: str, reader: Callable[[str], Value], default: Empty) -> Value | Empty:
        try:
            return reader(self.text(column)) if self.has(column) else default
        except Unreadable as why:
            self.object(column, str(why))
            return default

    def each(self, column: str, reader: Callable[[str], list[Value]]) -> list[Value]:
        found = []
        for place, text in self.texts(column):
            try:
                found += [] if cells.is_blank(text) else reader(text)
            except Unreadable as why:
                self.sheet.object(self.number, place, str(why))
        return found

    def name(self, column: str) -> str:
        """Someone may well be called Nil, so here only an empty cell is blank."""
        try:
            return cells.name(self.text(column))
        except Unreadable as why:
            self.object(column, str(why))
            return ""

    def whole(self, column: str, least: int, most: int, unit: str = "") -> int | None:
        return self.read(column, lambda text: cells.whole(text, least, most, unit), None)

    def object(self, column: str, why: str) -> None:
        if column in self.sheet.places:
            self.sheet.object(self.number, self.sheet.places[column][0], why)
        else:
            self.sheet.problems.append(Problem(self.number, 0, f"Row {self.number}: {why}"))

    def is_total(self, first: str) -> bool:
        others = {key(self.text(column)) for column in ("name", "player", "class")}
        return key(first) in _TOTALS and others <= {"", key(first)}

    @property
    def has_problems(self) -> bool:
        """If so, whatever is worked out from its cells is not worth objecting to."""
        return any(problem.row == self.number for problem in self.sheet.problems[-1:])
