"""How a pool of d6s reads in the journal."""

from campaigns.journal.story import Span, faces, joined
from rules.three_stat.pool import SUCCESS, Pool
from rules.words import counted


def successes(pool: Pool) -> str:
    return counted(pool.successes, "success", "successes") if pool.successes else "no success"


def pool_working(pool: Pool) -> Span:
    if not pool.passes:
        return f"{pool.successes} of {pool.size}d" if pool.size else "no dice"
    throws = []
    for number, throw in enumerate(pool.passes, 1):
        hits = [place for place, face in enumerate(throw) if face >= SUCCESS]
        rerolled = range(len(throw) if number < len(pool.passes) else 0)
        throws.append(faces(throw, hits=hits, struck=rerolled))
    return joined(throws, " reroll ")


def only_successes(pool: Pool) -> Span:
    """The pool without its failures, whose number would tell its size."""
    hits = [face for throw in pool.passes for face in throw if face >= SUCCESS]
    return faces(hits, hits=range(len(hits))) if hits else successes(pool)
