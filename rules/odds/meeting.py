"""The odds of first contact: wandering monsters, surprise, reactions, and offers of work."""

from fractions import Fraction
from functools import lru_cache

from rules.dice import Dice
from rules.odds.chances import CERTAIN, NEVER, Chances, chance_that, gathered, mapped, over_faces
from rules.three_stat.meeting import Answer, roll_chance, roll_reaction


def in_six(chance: int, *, checks: int = 1) -> Fraction:
    """That it happens at least once."""
    once = over_faces(1, 6, lambda dice: roll_chance(dice, chance, "").happens).get(True, NEVER)
    return 1 - (1 - once) ** checks


def surprise_odds(party: int, foes: int) -> Chances[tuple[bool, bool]]:
    """Whether the party is surprised, and whether the foes are."""

    def caught(dice: Dice) -> tuple[bool, bool]:
        return roll_chance(dice, party, "").happens, roll_chance(dice, foes, "").happens

    return over_faces(2, 6, caught)


def mood_odds(modifier: int) -> Chances[str]:
    """From the worst to the best."""
    return over_faces(2, 6, lambda dice: roll_reaction(dice, modifier).mood)


@lru_cache(maxsize=128)
def answer_odds(modifier: int) -> Chances[Answer]:
    """The answer that settles an offer, since one who is unsure rolls again."""
    first = over_faces(2, 6, lambda dice: roll_reaction(dice, modifier).answer)
    settled = 1 - first.get(Answer.UNSURE, NEVER)
    return {one: chance / settled for one, chance in first.items() if one is not Answer.UNSURE}


def hiring_chances(count: int, modifier: int) -> list[Fraction]:
    """That each applicant accepts. Every one who takes offence lowers the modifier for the rest."""
    modifiers: Chances[int] = {modifier: CERTAIN}
    each = []
    for _ in range(count):
        heard = gathered(
            ((now, answer), share * chance)
            for now, share in modifiers.items()
            for answer, chance in answer_odds(now).items()
        )
        each.append(chance_that(heard, lambda one: one[1].is_yes))
        modifiers = mapped(heard, lambda one: one[0] - (one[1] is Answer.OFFENDED))
    return each
