"""A roster as CSV that a spreadsheet opens safely and that the reader reads back the same."""

import csv
from collections import Counter
from collections.abc import Sequence
from io import StringIO

from rules.encumbrance import COINS
from rules.rosters.cells import defused
from rules.rosters.columns import NAMES
from rules.rosters.recruit import RANKS, Layout, Recruit
from rules.rosters.things import write_spell, write_thing

FIRST_ROW = 2


def write_csv(layout: Layout, recruits: Sequence[Recruit]) -> bytes:
    """Their rows must count from FIRST_ROW."""
    columns = (
        *("name", "player", "employer", "class", "level", "xp", *layout.written),
        *(*COINS, "items", "share", "rank", "in_camp", "retired", "notes"),
    )
    namesakes = Counter(one.name for one in recruits)
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(NAMES[column][0] for column in columns)
    for one in recruits:
        which = f" (row {one.employer_row})" if namesakes[one.employer] > 1 else ""
        values = {
            **vars(one),
            **one.sheet,
            **one.purse,
            "employer": one.employer + which,
            "class": one.class_name,
            "items": ", ".join(map(write_thing, one.things)),
            "spells": ", ".join(write_spell(known, layout.spell_words) for known in one.spells),
            "rank": RANKS[one.rank - 1],
        }
        writer.writerow(_cell(values.get(column)) for column in columns)
    # Without the mark, Excel reads the file in the computer's own old encoding.
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else ""
    return defused(value) if isinstance(value, str) else value
