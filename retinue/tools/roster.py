"""`retinue roster`: what importing a party's spreadsheet would make of it."""

import json
import sys
from argparse import ArgumentParser
from pathlib import Path

from retinue.tools.terminal import aligned, print_anything
from rules.errors import Unreadable
from rules.rosters import cells, limits
from rules.rosters.preview import in_words, preview
from rules.rosters.reader import LAYOUTS, Roster, read_roster
from rules.rosters.source import read_source

_GAMES = {layout.title: game for game, layout in LAYOUTS.items()}


def main(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    print_anything(errors="backslashreplace")
    try:
        roster = read_roster(read_source(_bytes(options.file)), _GAMES.get(options.game))
    except (OSError, Unreadable) as error:
        _say(options.file, [getattr(error, "strerror", None) or str(error)])
        return 1
    _say(options.file, roster.remarks + roster.problems)
    if roster.problems:
        return 1
    for one in roster.recruits:
        if one.employer and not one.employer_row:
            who = cells.quoted(one.employer)
            one.warnings.append(f"The employer {who} is not here, so must be in the campaign.")
    print(json.dumps(preview(roster), indent=2) if options.json else _table(roster))
    return 0


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="retinue roster",
        description="Show how a party's spreadsheet would be imported. Nothing is stored.",
    )
    parser.add_argument("file", metavar="FILE", help="CSV, TSV or xlsx; - is standard input")
    parser.add_argument("--json", action="store_true", help="print a list, one object a character")
    parser.add_argument(
        "--game",
        choices=list(_GAMES),
        type=lambda game: LAYOUTS[game].title if game in LAYOUTS else game,
        help="by default, the columns decide",
    )
    return parser


def _bytes(file: str) -> bytes:
    """One byte more than is allowed is enough to refuse it."""
    if file == "-":
        return sys.stdin.buffer.read(limits.BYTES + 1)
    with Path(file).open("rb") as stream:
        return stream.read(limits.BYTES + 1)


def _say(file: str, lines: list[str]) -> None:
    for line in lines:
        print(cells.line(f"{file}: {line}"), file=sys.stderr)


def _table(roster: Roster) -> str:
    party = [in_words(roster, seen) for seen in preview(roster)]
    rows = [["Name", "Player", "Class", *party[0]["figures"], "Coins", "Employer", "Items"]]
    for one in party:
        who = [one["name"], one["player"] or "", one["calling"]]
        has = [one["purse"], one["employer"] or "", one["carried"]]
        rows.append([*who, *one["figures"].values(), *has])
    warnings = [f"{one['name']}: {warning}" for one in party for warning in one["warnings"]]
    return "\n".join(aligned(rows) + [""] * bool(warnings) + warnings)
