"""The real resolver, driven through all die faces, against exact odds worked out elsewhere."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

import pytest

from rules.dice import Dice
from rules.nine_stat.checks import Luck, check
from rules.nine_stat.creature import Ability, Edge
from rules.nine_stat.strike import exchange
from tests.rules.nine_stat import fighter


class Unrolled(Exception):
    pass


class Prefix(Dice):
    """Shows the given throws of d20s and then stops. Damage dice decide no outcome."""

    def __init__(self, throws):
        self.throws = iter(throws)

    def roll(self, count, sides, label):
        if sides != 20:
            return (1,) * count
        if throw := next(self.throws, None):
            return throw
        raise Unrolled(count, label)


def endings(resolve, throws=(), chance=Fraction(1), most=99):
    """Every way the d20s can fall, to the outcome or to the label of the roll after `most`."""
    try:
        yield resolve(Prefix(throws)), throws, chance
    except Unrolled as unrolled:
        count, label = unrolled.args
        if len(throws) == most:
            yield label, throws, chance
            return
        each = chance / 20**count
        for throw in product(range(1, 21), repeat=count):
            yield from endings(resolve, (*throws, throw), each, most)


def odds(resolve, throws=()):
    total = Counter()
    for outcome, _, chance in endings(resolve, throws):
        total[outcome] += chance
    return total


def fractions(**written):
    return {outcome: Fraction(chance) for outcome, chance in written.items()}


@pytest.mark.parametrize(
    ("bonus", "dc", "edge", "success"),
    [
        (2, 5, 0, "9/10"),
        (-1, 15, 0, "1/4"),
        (9, 5, 0, "19/20"),
        (3, 25, 0, "0"),
        (2, 15, 1, "16/25"),
        (2, 15, -1, "4/25"),
    ],
)
def test_check(bonus, dc, edge, success):
    luck = Luck(bonus, Edge(edge))
    found = odds(lambda dice: check(dice, fighter(), Ability.DEX, dc, luck=luck).success)
    assert (found[True], found[False]) == (Fraction(success), 1 - Fraction(success))


@pytest.mark.parametrize(
    ("bonuses", "charged", "expected"),
    [
        (
            (0, 0, 0, 0),
            False,
            ("987279/3200000", "540721/3200000", "627/2000", "1463/8000", "209/8000"),
        ),
        ((3, 2, 1, -1), False, ("1599/8000", "1521/8000", "61/200", "549/2000", "61/2000")),
        ((-2, 5, 4, 0), False, ("99151/320000", "132849/320000", "77/800", "33/200", "11/800")),
        (
            (3, 2, 1, -1),
            True,
            ("1341/32000", "5811/32000", "1553/8000", "405333/800000", "60567/800000"),
        ),
    ],
)
def test_strike(bonuses, charged, expected):
    dex, strength, target_dex, target_strength = (10 + 2 * bonus for bonus in bonuses)
    one = fighter(dexterity=dex, strength=strength)
    other = fighter("B", dexterity=target_dex, strength=target_strength)

    def resolve(dice):
        return exchange(dice, one, other, charged=charged).outcome.value

    # All faces at once would be up to 64 million strikes. So: every DEX contest, sorted by the roll
    # it leads to, and then every face of what follows, from the first and the last of each sort.
    openings = defaultdict(list)
    for following, throws, chance in endings(resolve, most=2):
        openings[following].append((throws, chance))
    total = Counter()
    for alike in openings.values():
        rest = odds(resolve, alike[0][0])
        assert odds(resolve, alike[-1][0]) == rest
        weight = sum(chance for _, chance in alike)
        total.update({outcome: weight * chance for outcome, chance in rest.items()})
    names = ("miss", "graze", "weak", "strong", "critical")
    assert total == fractions(**dict(zip(names, expected, strict=True)))
