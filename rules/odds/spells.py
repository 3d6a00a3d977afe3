"""The odds of a spell: whom it reaches in the 3-stat game, and if it works in the 9-stat game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from rules.formula import read_formula
from rules.nine_stat import spells as nine_stat
from rules.nine_stat.checks import EVEN, Luck
from rules.nine_stat.creature import Fighter
from rules.nine_stat.harm import suffer
from rules.odds.chances import CERTAIN, NEVER, Chances, Ones, OutOfReach, chance_that, mapped, mean
from rules.odds.d20 import Throw, contest_chance
from rules.odds.formulas import formula_odds
from rules.three_stat import spells as three_stat

MOST_STEPS = 50_000


@dataclass(frozen=True)
class CastOdds:
    """On one target. A dependent spell's effect on a failure is left out of `lost` and `falls`."""

    works: Fraction
    lost: Fraction
    falls: Fraction


def reach_chances(spell: three_stat.Spell, hit_dice: Sequence[int]) -> list[Fraction]:
    """For each subject, of being among those whom the spell takes."""
    totals, counts = _amounts(spell.total_hd, sum(hit_dice)), _amounts(spell.most, len(hit_dice))
    if len(totals) * len(counts) * len(hit_dice) > MOST_STEPS:
        raise OutOfReach(f"{spell.name} can fall in too many ways to work out its odds.")
    chances = [NEVER] * len(hit_dice)
    for total, most in product(totals, counts):
        places, _ = three_stat.reach(Ones(), replace(spell, total_hd=total, most=most), hit_dice)
        for place in places:
            chances[place] += totals[total] * counts[most]
    return chances


def cast_odds(
    spell: nine_stat.Spell, caster: Fighter, target: Fighter, luck: Luck = EVEN
) -> CastOdds:
    works = CERTAIN
    if spell.keyword is nine_stat.Keyword.DUEL:
        works = contest_chance(caster, target, spell.ability, luck=luck)
    elif check := nine_stat.cast(Ones(), spell, caster, [], luck).check:
        works = Throw.like(check.roll).reaches(check.dc)
    if not spell.effect.damage:
        return CastOdds(works, NEVER, NEVER)
    before = target.vitals
    harms = mapped(formula_odds(spell.effect.damage), lambda n: suffer(before, n, spell.reach))
    falls = chance_that(harms, lambda harm: not harm.after.hp if before.hp else harm.after.dead)
    return CastOdds(works, works * mean(mapped(harms, lambda harm: harm.lost)), works * falls)


def _amounts(written: str, enough: int) -> Chances[str]:
    """Each total of these dice, written as a formula that has none."""
    if not written:
        return {"": CERTAIN}
    return mapped(formula_odds(read_formula(written)), lambda n: str(max(0, min(n, enough))))
