"""Whose turn it is, when everyone has an initiative of their own.

The turn is kept as a Place, never as an index, so deaths and arrivals cannot shift it.
"""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Place:
    initiative: int
    tiebreak: tuple[int, ...]

    def __lt__(self, other: "Place") -> bool:
        return (-self.initiative, self.tiebreak) < (-other.initiative, other.tiebreak)


def next_place(able: Iterable[Place], after: Place | None) -> Place | None:
    """Who acts next in this round, or None when it is over."""
    return min((place for place in able if after is None or after < place), default=None)


def seems_to_act(visible: Iterable[Place], acting: Place) -> Place | None:
    """Whose turn it looks like to someone who sees only part of the order, so no gap shows."""
    order = sorted(visible)
    return next((place for place in order if not place < acting), order[-1] if order else None)
