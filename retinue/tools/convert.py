"""`retinue convert`: a module's stat blocks as a table of 3-stat monsters."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

from retinue.tools.terminal import aligned, print_anything
from rules.errors import Unreadable
from rules.statblocks import MOST_CHARACTERS, Ability, Monster, Reading, read_module
from rules.text import decode
from rules.words import counted

STANDARD_INPUT = "-"
MOST_BYTES = 4 * MOST_CHARACTERS + 4
HEADINGS = ("Monster", "No.", "HD", "AC", "Attacks", "Morale", "XP", "Move", "Rider")


def main(arguments: list[str]) -> int:
    """0 if every file gave monsters and no block was left unread, and otherwise 1."""
    print_anything(errors="replace")
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    if not options.files and (sys.stdin is None or sys.stdin.isatty()):
        parser.error("name a file, or pipe text in")
    return _convert(options.files or [STANDARD_INPUT], as_json=options.json)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="retinue convert", description="Convert a module's stat blocks to the 3-stat game."
    )
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="text; none or - is standard input"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON list for all files")
    return parser


def _convert(files: list[str], *, as_json: bool) -> int:
    records: list[dict[str, object]] = []
    status = 0
    for file in files:
        title = "standard input" if file == STANDARD_INPUT else file
        try:
            reading = _read(file)
        except Unreadable as error:
            monsters, problems = [], [str(error)]
        else:
            monsters, problems = list(reading.monsters), [one.message for one in reading.unread]
        if as_json:
            records += [_record(file, monster) for monster in monsters]
        elif monsters:
            print(*map(_harmless, _table(title, monsters)), sep="\n", end="\n\n", flush=True)
        for problem in problems:
            print(_harmless(f"{title}: {problem}"), file=sys.stderr)
            status = 1
    if as_json:
        print(json.dumps(records, indent=2), flush=True)
    return status


def _read(file: str) -> Reading:
    try:
        with sys.stdin.buffer if file == STANDARD_INPUT else Path(file).open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        raise Unreadable(f"Cannot be read: {getattr(error, 'strerror', None) or error}.") from None
    if data.startswith(b"%PDF"):
        raise Unreadable("This is a PDF. Copy its text into a file, or pipe it from pdftotext.")
    if len(data) > MOST_BYTES:
        raise Unreadable(f"The text is over {MOST_CHARACTERS:,} characters. Convert it in parts.")
    reading = read_module(decode(data))
    if not (reading.monsters or reading.unread):
        raise Unreadable("No stat block found. One needs an Armour Class and Hit Dice: AC 6, HD 1.")
    return reading


def _record(file: str, monster: Monster) -> dict[str, object]:
    count = int(monster.count) if monster.count.isdecimal() else monster.count
    return {"file": file, **asdict(monster), "count": count}


def _table(title: str, monsters: Sequence[Monster]) -> Iterator[str]:
    heading, *lines = aligned([HEADINGS, *map(_cells, monsters)])
    yield f"{title}: {counted(len(monsters), 'stat block')}"
    yield heading
    for line, monster in zip(lines, monsters, strict=True):
        yield line
        yield from (f"    {_ability(ability)}" for ability in monster.abilities)
        yield from (f"    ! {doubt.field}: {doubt.message}" for doubt in monster.warnings)


def _cells(monster: Monster) -> tuple[str, ...]:
    return (
        monster.name,
        monster.count,
        f"{monster.class_name} {monster.level}" if monster.class_name else str(monster.hd),
        str(monster.ac),
        str(monster.attacks),
        str(monster.morale or "-"),
        "-" if monster.xp is None else f"{monster.xp:,}",
        _shortened(monster.movement, 24) or "-",
        f"{monster.rider} {monster.rider_lasts}".strip(),
    )


def _ability(ability: Ability) -> str:
    named = ability.text if ability.name in ability.text[:40] else f"{ability.name}: {ability.text}"
    if ability.points is None:
        return _shortened(named, 90)
    return f"{_shortened(named, 70)} [{ability.dice} is {counted(ability.points, 'point')}]"


def _shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 3]}..."


def _harmless(text: str) -> str:
    """A file's name or text could otherwise move the cursor or retitle the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)
