"""From a file or pasted cells to the characters in it, with everything that is wrong."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.errors import Unreadable
from rules.rosters import cells, limits
from rules.rosters.columns import NAMES, key
from rules.rosters.grid import read_grid
from rules.rosters.nine_stat import NINE_STAT
from rules.rosters.recruit import Layout, Recruit
from rules.rosters.rows import Row, Sheet
from rules.rosters.source import Source
from rules.rosters.three_stat import THREE_STAT
from rules.words import counted, listed

LAYOUTS = {"three_stat": THREE_STAT, "nine_stat": NINE_STAT}


@dataclass(frozen=True)
class Roster:
    """While there are problems, the recruits are only good for finding more of them."""

    layout: Layout
    sheet: Sheet
    recruits: list[Recruit]

    @property
    def remarks(self) -> list[str]:
        return _first(self.sheet.remarks)

    @property
    def problems(self) -> list[str]:
        return _first([problem.text for problem in sorted(self.sheet.problems)])

    def object(self, recruit: Recruit, column: str, why: str) -> None:
        Row(self.sheet, recruit.row, []).object(column, why)


def read_roster(source: Source, game: str | None = None) -> Roster:
    """Raises Unreadable if it is no roster at all. With no `game`, the columns decide."""
    sheet = Sheet(read_grid(source.text), remarks=list(source.remarks))
    layout = _layout(set(sheet.places), game)
    missing = layout.needs(set(sheet.places)) if "name" in sheet.places else "No column is Name."
    if missing:
        raise Unreadable(f"Row {sheet.grid.top + 1}, the headings: {missing}")
    sheet.keep_only(layout.columns)
    rows = list(sheet.rows())
    if len(rows) > limits.CHARACTERS:
        raise Unreadable(f"A roster has at most {limits.CHARACTERS} characters, not {len(rows):,}.")
    if not rows and not sheet.problems:
        raise Unreadable(f"There are no characters under the headings in row {sheet.grid.top + 1}.")
    roster, things = Roster(layout, sheet, []), 0
    for row in rows:
        roster.recruits.append(recruit := layout.read(row))
        if len(recruit.things) > limits.ITEMS:
            row.object("items", f"a sheet lists at most {limits.ITEMS} things.")
        if (things := things + len(recruit.things) + len(recruit.spells)) > limits.THINGS:
            raise Unreadable(
                f"A roster lists at most {limits.THINGS:,} things. Import it in parts."
            )
    _find_employers(roster)
    return roster


def called(name: str, names: Sequence[str]) -> list[int]:
    """The places of those with this name: spelled just so, or failing that in any case."""
    exact = [place for place, other in enumerate(names) if other == name]
    wanted = key(name)
    return exact or [place for place, other in enumerate(names) if wanted and key(other) == wanted]


def _layout(columns: set[str], game: str | None) -> Layout:
    """Six abilities alone are a B/X character, unless the game is known to be the other."""
    marked = [layout for layout in LAYOUTS.values() if columns & set(layout.marks)]
    if game is None:
        whole = [layout for layout in marked if columns >= set(layout.marks)] or marked
        if len(whole) > 1:
            raise Unreadable("The headings are those of both games. Say which game it is for.")
        return whole[0] if whole else THREE_STAT
    for other in marked if LAYOUTS[game] not in marked else ():
        if columns >= set(other.marks):
            raise Unreadable(
                f"With {listed([NAMES[mark][0] for mark in other.marks])}, this is a roster of the "
                f"{other.title} game, not of the {LAYOUTS[game].title} game."
            )
    return LAYOUTS[game]


def _find_employers(roster: Roster) -> None:
    """One who is not in the roster is left as a name, to be looked for in the campaign."""
    recruits = roster.recruits
    names, by_row = [one.name for one in recruits], {one.row: one for one in recruits}
    for one in (one for one in recruits if one.employer):
        found = [recruits[place] for place in called(one.employer[: 2 * limits.NAME], names)]
        if not found and (told := re.fullmatch(r"(.+) \(row ([0-9]{1,4})\)", one.employer)):
            found = [recruits[place] for place in called(told[1], names)]
            found = [other for other in found if other.row == int(told[2])] or found
        found = [other for other in found if other is not one] or found
        if len(found) > 1:
            rows, first = listed([str(other.row) for other in found[:5]]), found[0]
            why = f"rows {rows} have that name. Say which, as in “{first.name} (row {first.row})”."
            roster.object(one, "employer", why)
            one.employer = ""
        elif found:
            one.employer, one.employer_row = found[0].name, found[0].row
        elif cells.is_blank(one.employer):
            one.employer = ""
    for one in recruits:
        if one.employer_row == one.row:
            roster.object(one, "employer", f"{one.name} cannot be their own employer.")
        elif one.employer_row and by_row[one.employer_row].employer_row == one.row:
            roster.object(one, "employer", f"{one.name} and {one.employer} work for each other.")


def _first(lines: list[str]) -> list[str]:
    more = len(lines) - limits.PROBLEMS
    return lines[: limits.PROBLEMS] + [f"And {counted(more, 'other')}."] * (more > 0)
