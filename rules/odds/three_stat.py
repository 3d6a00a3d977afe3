"""The odds of a pool, and of all that the 3-stat game does with one."""

from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb

from rules.dice import MOST_DICE
from rules.odds.chances import (
    CERTAIN,
    NEVER,
    Chances,
    Ones,
    chance_that,
    counted_out,
    gathered,
    mapped,
    over_faces,
)
from rules.three_stat.effects import Effect, Saving, Source, resolve
from rules.three_stat.morale import check_loyalty, check_morale
from rules.three_stat.pool import SUCCESS, Pool
from rules.three_stat.rolls import Save, after_armour
from rules.three_stat.volley import Fighter


@dataclass(frozen=True)
class AttackOdds:
    """`kill` takes in a deadly rider. `afflict` is of living on with a rider's condition."""

    damage: Chances[int]
    hit: Fraction
    kill: Fraction
    afflict: Fraction


@dataclass(frozen=True)
class EffectOdds:
    """`save` is None where there is no saving throw. `change` is in the subject's HP."""

    save: Fraction | None
    change: Chances[int]
    kill: Fraction
    afflict: Fraction


@lru_cache(maxsize=512)
def pool_odds(size: int, rerolls: int = 0) -> Chances[int]:
    """The number of successes."""
    return counted_out(enumerate(_ways(size, rerolls)))


def ability_chance(size: int) -> Fraction:
    return 1 - pool_odds(size).get(0, NEVER)


@lru_cache(maxsize=512)
def damage_odds(pool: int, armour: int, attacks: int = 1) -> Chances[int]:
    ways = enumerate(_ways(pool, attacks - 1))
    return counted_out((after_armour(successes, armour), count) for successes, count in ways)


@lru_cache(maxsize=2048)
def save_chance(pool: int, against: int) -> Fraction:
    ours, theirs = _ways(pool), _ways(against)
    fewer = [0, *accumulate(theirs)]

    def beaten(successes: int) -> int:
        def stops(others: int) -> bool:
            return not Save(Pool(pool, (), successes), Pool(against, (), others)).saved

        return fewer[bisect_left(range(len(theirs)), True, key=stops)]

    saves = sum(count * beaten(successes) for successes, count in enumerate(ours))
    return Fraction(saves, sum(ours) * sum(theirs))


def successes_odds(attacker: Fighter, *, extra: int = 0) -> Chances[int]:
    """Of an attack. Armour never stops a hit, so these say if it hits, whoever the target is."""
    return damage_odds(attacker.profile.attack.value + extra, 0, attacker.attacks)


def attack_odds(attacker: Fighter, target: Fighter, *, extra: int = 0) -> AttackOdds:
    pool = attacker.profile.attack.value + extra
    damage = damage_odds(pool, target.profile.armour.value, attacker.attacks)
    hit = chance_that(damage, bool)
    kill = chance_that(damage, lambda points: points >= target.hp) if target.hp else NEVER
    if not (attacker.rider and target.hp):
        return AttackOdds(damage, hit, kill, NEVER)
    taken = (hit - kill) * (
        1 - save_chance(target.profile.save.value, attacker.profile.power.value)
    )
    if attacker.rider.affliction is None:
        return AttackOdds(damage, hit, kill + taken, NEVER)
    return AttackOdds(damage, hit, kill, taken)


def effect_odds(effect: Effect, source: Source, subject: Fighter, *, extra: int = 0) -> EffectOdds:
    save = None
    if effect.saving is not Saving.NONE:
        save = save_chance(subject.profile.save.value + extra, source.dice)
    fates = gathered(
        ((outcome.hp_left, outcome.afflicted), chance)
        for saved, chance in ((True, save or NEVER), (False, 1 - (save or NEVER)))
        for outcome in resolve(_Told(saved), effect, _NO_DICE, [subject], extra=extra).outcomes
    )
    return EffectOdds(
        save,
        mapped(fates, lambda fate: fate[0] - subject.hp) or {0: CERTAIN},
        kill=chance_that(fates, lambda fate: not fate[0]),
        afflict=chance_that(fates, lambda fate: fate[1]),
    )


def morale_chance(score: int, *, modifier: int = 0) -> Fraction:
    """Of fighting on."""
    nerve = over_faces(2, 6, lambda dice: check_morale(dice, score, modifier=modifier).holds)
    return nerve.get(True, NEVER)


def loyalty_chance(score: int, *, modifier: int = 0) -> Fraction:
    """Of staying."""
    nerve = over_faces(2, 6, lambda dice: check_loyalty(dice, score, modifier=modifier).holds)
    return nerve.get(True, NEVER)


class _Told(Ones):
    """Against a source with no dice, one success saves and none fails."""

    def __init__(self, saved: bool) -> None:
        self.saved = saved

    def successes(self, size: int, label: str) -> int:
        return int(self.saved)


_NO_DICE = Source("", "", 0)


def _ways(size: int, rerolls: int = 0) -> list[int]:
    """To each number of successes. A die fails only if it fails every time that it is thrown."""
    size = min(max(size, 0), MOST_DICE)
    failure = Fraction(SUCCESS - 1, 6) ** (1 + max(rerolls, 0))
    bad, good = failure.numerator, failure.denominator - failure.numerator
    return [comb(size, some) * good**some * bad ** (size - some) for some in range(size + 1)]
