"""The expected result of a whole volley, in either game."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from rules.formula import Formula
from rules.nine_stat import creature
from rules.nine_stat.blows import Outcome, damage_dice, reach_of
from rules.nine_stat.harm import Reach
from rules.nine_stat.strike import PLAIN, Plan
from rules.odds.arrays import Floats, kinds_of, summed
from rules.odds.chances import OutOfReach
from rules.odds.formulas import formula_odds
from rules.odds.line import Line, VolleyOdds, weigh
from rules.odds.nine_stat import Defence, Offence, outcome_odds
from rules.odds.three_stat import damage_odds, save_chance
from rules.three_stat.volley import Fighter

MOST_CHANCES = 3_000_000
_NOTHING = VolleyOdds(0.0, 0.0, {})


def three_stat_volley(
    attackers: Sequence[Fighter],
    targets: Sequence[Fighter],
    *,
    extra: int = 0,
    spread: bool = False,
) -> VolleyOdds:
    targets = [target for target in targets if target.hp]
    if not (attackers and targets):
        return _NOTHING
    offences, offence = kinds_of(
        (one.profile.attack.value + extra, one.attacks, _deadly(one)) for one in attackers
    )
    defences, defence = kinds_of((t.profile.armour.value, t.profile.save.value) for t in targets)
    hp = np.array([target.hp for target in targets])
    most = max(0, min(int(hp.max()), max(pool for pool, _, _ in offences)))

    @cache
    def damage(pool: int, armour: int, attacks: int) -> Floats:
        odds = damage_odds(pool, armour, attacks)
        return summed([min(d, most) for d in odds], list(map(float, odds.values())), most + 2)

    # The last column is a deadly rider's, which takes all the HP there is.
    chances = np.zeros((len(offences), len(defences), 1, most + 2))
    for (pool, attacks, power), rows in zip(offences, chances, strict=True):
        for (armour, save), (row,) in zip(defences, rows, strict=True):
            row[:] = damage(pool, armour, attacks)
            if power is not None:
                saves = float(save_chance(save, power))
                row[-1] = row[1:].sum() * (1 - saves)
                row[1:-1] *= saves
    line = Line(
        attackers=[one.key for one in attackers],
        targets=[one.key for one in targets],
        offence=offence,
        defence=defence,
        position=np.zeros_like(hp),
        hp=hp,
        parrying=np.zeros_like(hp),
        chances=chances,
        amount=np.append(np.arange(most + 1), hp.max()),
        to_hp=np.ones(most + 2, bool),
        parried=np.zeros(most + 2, bool),
    )
    return weigh(line, spread)


def nine_stat_volley(
    attackers: Sequence[creature.Fighter],
    targets: Sequence[creature.Fighter],
    plan: Plan = PLAIN,
    *,
    spread: bool = False,
) -> VolleyOdds:
    """A target falls by reaching Death's gate or, if they all began there, by dying."""
    standing = [one for one in targets if one.vitals.hp]
    targets = standing or [one for one in targets if one.vitals.at_gate]
    if not (attackers and targets):
        return _NOTHING
    offences, offence = kinds_of(Offence.of(one, plan) for one in attackers)
    defences, defence = kinds_of(Defence.of(one)._replace(parrying=False) for one in targets)
    # At Death's gate any damage kills, just as it would fell one with 1 hp and no position.
    position = np.array([one.vitals.position if standing else 0 for one in targets])
    hp = np.array([one.vitals.hp or 1 for one in targets])
    parrying = np.array([one.parrying for one in targets], np.intp)
    formulas = {damage_dice(o, one.weapon) for one in offences for o in Outcome if o.hits}
    heaviest = max(max(formula_odds(formula)) for formula in formulas)
    width = 1 + min(heaviest, int(max(position.max(), hp.max())))

    @cache
    def damage(formula: Formula, reach: Reach) -> Floats:
        odds, first = formula_odds(formula), width * (reach is Reach.HP)
        columns = [first + min(max(total, 0), width - 1) for total in odds]
        return summed(columns, list(map(float, odds.values())), 2 * width + 1)

    # Columns: each amount of ordinary damage, each amount to hp, and a parry used up.
    shape = (len(offences), len(defences), 1 + int(parrying.any()), 2 * width + 1)
    if np.prod(shape) > MOST_CHANCES:
        raise OutOfReach("This volley can fall in too many ways to work out its odds.")
    chances = np.zeros(shape)
    for ours, theirs, ready in np.ndindex(shape[:3]):
        one, row = offences[ours], chances[ours, theirs, ready]
        other = defences[theirs]._replace(parrying=bool(ready))
        for outcome, chance in outcome_odds(one, other).items():
            if outcome.hits:
                reach = reach_of(outcome, one.weapon, other.shield)
                row += float(chance) * damage(damage_dice(outcome, one.weapon), reach)
            else:
                row[-1 if ready and one.can_be_parried else 0] += float(chance)
    columns = np.flatnonzero(chances.any(axis=(0, 1, 2)))
    line = Line(
        attackers=[one.key for one in attackers],
        targets=[one.key for one in targets],
        offence=offence,
        defence=defence,
        position=position,
        hp=hp,
        parrying=parrying,
        chances=chances[..., columns],
        amount=columns % width,
        to_hp=columns >= width,
        parried=columns == 2 * width,
    )
    odds = weigh(line, spread)
    if standing:
        return odds
    return VolleyOdds(0.0, odds.falls, odds.each, odds.exact, 0.0, odds.falls_margin)


def _deadly(attacker: Fighter) -> int | None:
    """The pool behind a rider that kills."""
    kills = attacker.rider is not None and attacker.rider.affliction is None
    return attacker.profile.power.value if kills else None
