"""The odds of a strike: plain, charging or sneaking."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, Self

from rules.nine_stat import blows
from rules.nine_stat.blows import Outcome
from rules.nine_stat.checks import Check
from rules.nine_stat.creature import STATS, Ability, Fighter, Vitals, Weapon
from rules.nine_stat.harm import Harm, suffer
from rules.nine_stat.strike import PLAIN, Manoeuvre, Plan, approach
from rules.odds.chances import CERTAIN, Chances, Ones, chance_that, gathered, mapped, mean
from rules.odds.d20 import Throw
from rules.odds.formulas import formula_odds

_DICE = Ones()


@dataclass(frozen=True)
class StrikeOdds:
    """`damage` is as rolled, and `lost` is the mean of what it takes from position or hp.

    `gate` is of bringing the target to Death's gate, and `kill` of finishing one who is there.
    `hide` is a sneak's chance of hiding again.
    """

    outcomes: Chances[Outcome]
    damage: Chances[int]
    after: Chances[Vitals]
    lost: Fraction
    hit: Fraction
    gate: Fraction
    kill: Fraction
    hide: Fraction | None


class Swing(NamedTuple):
    """An attacker's rolls. A sneak has no `force`, since its aim alone lands the blow."""

    aim: Throw
    force: Throw | None
    shove: Throw


class Offence(NamedTuple):
    """An attacker's half of the odds. A charge has two swings, as its check passes or fails."""

    swings: tuple[tuple[Swing, Fraction], ...]
    footing: Throw
    weapon: Weapon

    @classmethod
    def of(cls, attacker: Fighter, plan: Plan = PLAIN, *, charged: bool | None = None) -> Self:
        """`charged` is how a charge's check fell, if that is known."""
        footing, luck = Throw.of(attacker, Ability.DEX), plan.luck
        if plan.manoeuvre is Manoeuvre.SNEAK:
            stab = Throw.like(blows.roll_stab(_DICE, attacker, luck))
            shove = Throw.like(blows.roll_shove(_DICE, attacker, luck, False))
            return cls(((Swing(stab, None, shove), CERTAIN),), footing, attacker.weapon)
        run_up = {bool(charged): CERTAIN}
        if plan.manoeuvre is Manoeuvre.CHARGE and charged is None:
            roll = blows.roll_run_up(_DICE, attacker, plan.charge_dc).roll
            passes = Throw.like(roll).reaches(plan.charge_dc)
            run_up = {True: passes, False: 1 - passes}
        attacker, _ = approach(attacker, attacker, plan.manoeuvre)

        def swing(charged: bool) -> Swing:
            return Swing(
                Throw.like(blows.roll_aim(_DICE, attacker, luck, charged)),
                Throw.like(blows.roll_force(_DICE, attacker, luck, charged).roll),
                Throw.like(blows.roll_shove(_DICE, attacker, luck, charged)),
            )

        return cls(tuple(mapped(run_up, swing).items()), footing, attacker.weapon)

    @property
    def can_be_parried(self) -> bool:
        return self.swings[0][0].force is not None and blows.can_be_parried(self.weapon)


class Defence(NamedTuple):
    """A target's half of the odds."""

    dodge: Throw
    brace: Throw
    notice: Throw
    shield: bool
    parrying: bool

    @classmethod
    def of(cls, target: Fighter) -> Self:
        dodge, brace, notice = (
            Throw.of(target, ability) for ability in (Ability.DEX, Ability.STR, Ability.INT)
        )
        return cls(dodge, brace, notice, target.shield, target.parrying)


def outcome_odds(offence: Offence, defence: Defence) -> Chances[Outcome]:
    return gathered(_branches(offence, defence))


def strike_odds(attacker: Fighter, target: Fighter, plan: Plan = PLAIN) -> StrikeOdds:
    defence, before = Defence.of(target), target.vitals
    outcomes = outcome_odds(Offence.of(attacker, plan), defence)
    harms = gathered(
        (harm, chance * share)
        for outcome, chance in outcomes.items()
        for harm, share in _harms(outcome, attacker.weapon, target).items()
    )
    after, hide = mapped(harms, lambda harm: harm.after), None
    if plan.manoeuvre is Manoeuvre.SNEAK:
        hide = Throw.like(blows.roll_slip(_DICE, attacker, plan.stealth)).beats(defence.notice)
    return StrikeOdds(
        outcomes,
        damage=dict(sorted(mapped(harms, lambda harm: harm.amount).items())),
        after=after,
        lost=mean(mapped(harms, lambda harm: harm.lost)),
        hit=chance_that(outcomes, lambda outcome: outcome.hits),
        gate=chance_that(after, lambda vitals: vitals.at_gate and not before.at_gate),
        kill=chance_that(after, lambda vitals: vitals.dead and not before.dead),
        hide=hide,
    )


def ordinary() -> Fighter:
    """A yardstick for a foe whose numbers are not known: no bonus to anything."""
    return Fighter("", "", dict.fromkeys(STATS, 10), Vitals(10, 10))


def _branches(offence: Offence, defence: Defence) -> Iterator[tuple[Outcome, Fraction]]:
    for swing, chance in offence.swings:
        won = chance * swing.aim.beats(defence.notice if swing.force is None else defence.dodge)
        lost = chance - won
        if defence.parrying and offence.can_be_parried:
            answer, share = Outcome.PARRIED, lost * defence.dodge.beats(offence.footing)
        else:
            answer, share = Outcome.GRAZE, lost * swing.shove.beats(defence.brace)
        yield Outcome.MISS, lost - share
        yield answer, share
        yield from ((outcome, won * part) for outcome, part in _landings(swing.force).items())


@lru_cache(maxsize=256)
def _landings(force: Throw | None) -> Chances[Outcome]:
    if force is None:
        return {Outcome.SNEAK: CERTAIN}
    return force.odds(lambda roll: blows.landing(Check(roll, blows.STRENGTH_DC)))


def _harms(outcome: Outcome, weapon: Weapon, target: Fighter) -> Chances[Harm]:
    if not outcome.hits:
        return {suffer(target.vitals, 0): CERTAIN}
    reach = blows.reach_of(outcome, weapon, target.shield)
    totals = formula_odds(blows.damage_dice(outcome, weapon))
    return mapped(totals, lambda total: suffer(target.vitals, total, reach))
