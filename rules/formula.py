"""Dice formulas as books print them: 3d6+1, 2d20kh1, d%, 3d6×10."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules.dice import MOST_DICE, MOST_SIDES, Dice
from rules.errors import Unreadable

_TERM = re.compile(
    r"(?P<sign>[+-])(?:(?P<count>[0-9]{0,6})d(?P<sides>[0-9]{1,6}|%)"
    r"(?:k(?P<end>[hl]?)(?P<keep>[0-9]{0,6}))?|(?P<flat>[0-9]{1,6}))"
    r"(?:x(?P<times>[0-9]{1,6}))?"
)
_SIGNS = str.maketrans("−–×*", "--xx")


@dataclass(frozen=True)
class Term:
    count: int
    sides: int
    keep: int
    lowest: bool = False
    times: int = 1


@dataclass(frozen=True)
class Formula:
    text: str
    terms: tuple[Term, ...]
    modifier: int


@dataclass(frozen=True)
class RolledTerm:
    term: Term
    faces: tuple[int, ...]
    dropped: frozenset[int]

    @property
    def total(self) -> int:
        kept = (face for place, face in enumerate(self.faces) if place not in self.dropped)
        return sum(kept) * self.term.times


@dataclass(frozen=True)
class RolledFormula:
    formula: Formula
    terms: tuple[RolledTerm, ...]

    @property
    def total(self) -> int:
        return sum(term.total for term in self.terms) + self.formula.modifier


@lru_cache(maxsize=1024)
def read_formula(text: str) -> Formula:
    unreadable = Unreadable(f"“{text}” is not a dice formula. Try 3d6+1 or 2d20kh1.")
    if re.search(r"[0-9]\s+[0-9]", text):
        raise unreadable
    plain = "".join(text.lower().translate(_SIGNS).split())
    signed = plain if plain.startswith(("+", "-")) else f"+{plain}"
    terms, modifier, at = [], 0, 0
    while at < len(signed):
        match = _TERM.match(signed, at)
        if not match:
            raise unreadable
        at = match.end()
        times = int(match["times"] or 1) * (-1 if match["sign"] == "-" else 1)
        if match["flat"]:
            modifier += int(match["flat"]) * times
        else:
            terms.append(_term(match, times))
    if sum(term.count for term in terms) > MOST_DICE:
        raise Unreadable(f"A roll has at most {MOST_DICE} dice.")
    return Formula(plain, tuple(terms), modifier)


def roll_formula(dice: Dice, formula: Formula, label: str = "") -> RolledFormula:
    rolled = []
    for term in formula.terms:
        faces = dice.roll(term.count, term.sides, label or formula.text)
        wanted_first = sorted(range(term.count), key=faces.__getitem__, reverse=not term.lowest)
        rolled.append(RolledTerm(term, faces, frozenset(wanted_first[term.keep :])))
    return RolledFormula(formula, tuple(rolled))


def _term(match: re.Match[str], times: int) -> Term:
    count = int(match["count"] or 1)
    sides = 100 if match["sides"] == "%" else int(match["sides"])
    keep = count if match["keep"] is None else int(match["keep"] or 1)
    if count < 1:
        raise Unreadable("A roll needs at least one die.")
    if not 2 <= sides <= MOST_SIDES:
        raise Unreadable(f"A die has 2 to {MOST_SIDES} sides.")
    if not 1 <= keep <= count:
        raise Unreadable(f"You cannot keep {keep} of {count} dice.")
    return Term(count, sides, keep, lowest=match["end"] == "l", times=times)
