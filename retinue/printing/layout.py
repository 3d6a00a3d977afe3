"""How much goes on a leaf of paper. static/css/print.css is measured to the same figures."""

from collections.abc import Sequence
from typing import Any, TypeVar

from characters import display
from characters.display import Row, Slot
from rules.encumbrance import Kind

CARDS = 8
# The most characters that the party's page holds at each spacing.
SPACINGS = {"roomy": 24, "close": 40, "tight": 60}
# Past this many slots and treasures, a sheet lists them in small type.
ROOMY_PACK = 24
SPARE_LINES = 5

Thing = TypeVar("Thing")


def card_leaves(rows: Sequence[Row]) -> list[list[Row | None]]:
    """The last leaf is made up with blanks, so that its cut lines run from edge to edge."""
    return [[*leaf, *[None] * (CARDS - len(leaf))] for leaf in _by(CARDS, rows)]


def party_leaves(rows: Sequence[Row]) -> list[dict[str, Any]]:
    marching = [row for _, rank in display.in_ranks(rows)["ranks"] for row in rank]
    spacing = next((name for name, most in SPACINGS.items() if len(rows) <= most), "tight")
    return [
        {"ranks": display.in_ranks(leaf)["ranks"], "spacing": spacing}
        for leaf in _by(SPACINGS[spacing], marching)
    ]


def pack(row: Row) -> dict[str, Any]:
    """A sheet's slots. Where there are no limits, it has spare lines in place of empty slots."""
    kinds = display.slots(row["things"], row["load"])
    for kind in kinds:
        kind["cells"] = [cell for cell in kind["cells"] if not (cell.continued and cell.over)]
    treasure = [item for item in row["things"] if item.kind == Kind.TREASURE]
    crowded = sum(len(kind["cells"]) for kind in kinds) + len(treasure) > ROOMY_PACK
    spare = [] if row["load"].limited or crowded else [Slot()] * SPARE_LINES
    return {"kinds": kinds, "treasure": treasure, "crowded": crowded, "spare": spare}


def _by(size: int, things: Sequence[Thing]) -> list[Sequence[Thing]]:
    return [things[start : start + size] for start in range(0, len(things), size)]
