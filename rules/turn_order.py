"""Whose turn it is, when everyone has an initiative of their own.

The turn is kept as a Place, never as an index, so deaths and arrivals cannot shift it.
"""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Place:
    initiative: int
    tiebreak: tuple[int, ...]

    def ties_with(self, other: "Place") -> bool:
        """Whether only the last of the tiebreak, which no rule decides, sets the two apart."""
        return (self.initiative, self.tiebreak[:-1]) == (other.initiative, other.tiebreak[:-1])

    def __lt__(self, other: "Place") -> bool:
        return (-self.initiative, self.tiebreak) < (-other.initiative, other.tiebreak)


def next_place(able: Iterable[Place], after: Place | None) -> Place | None:
    """Who acts next in this round, or None when it is over."""
    return min((place for place in able if after is None or after < place), default=None)


def seems_to_act(visible: Iterable[Place], acting: Place, round: int) -> tuple[Place | None, int]:
    """The turn and round as they look to someone who sees only part of the order.

    An unseen turn looks like the one before it going on, so that no gap shows.
    """
    order = sorted(visible)
    if earlier := [place for place in order if not acting < place]:
        return earlier[-1], round
    if not order:
        return None, round
    return (order[-1], round - 1) if round > 1 else (order[0], round)
