"""Match-ups for the forecast. Each is close enough for a mistake to move its result."""

from dataclasses import replace

from rules.clock import read_duration
from rules.forecast.fight import UNTIL_REMOVED, Combatant, Fight, Group, Morale, Turn
from rules.forecast.figures import NineStat, ThreeStat
from rules.nine_stat.creature import Ability, Edge, Stance, StateOfMind, Vitals
from rules.three_stat.initiative import Sides
from rules.three_stat.morale import Trigger
from rules.three_stat.volley import read_rider
from tests.rules.cast import BOW, DAGGER, MAUL, SWORD, fighter


def three(hd, armour=0, **more):
    return replace(ThreeStat(hd, hd, armour, hd, hd, hd), **more)


def nine(stability, vitality, weapon, *spares, now=None, stance=Stance.RANGED, **traits):
    one = fighter(stability=stability, vitality=vitality, weapon=weapon, stance=stance, **traits)
    return NineStat.of(replace(one, vitals=now or Vitals(stability, vitality)), *spares)


def lined(prefix, members):
    """Each is figures, or figures and a dict of what else a combatant has."""
    pairs = [one if isinstance(one, tuple) else (one, {}) for one in members]
    return tuple(Combatant(f"{prefix}{at}", one, **more) for at, (one, more) in enumerate(pairs))


def group(key, members, morale=None, **more):
    return Group(key, lined(key, members), morale, **more)


def fight(party, *groups, **more):
    return Fight(lined("c", party), groups, **more)


def rider(name, lasts=""):
    return read_rider(name, read_duration(lasts))


MIDDLE, REAR = {"rank": 2}, {"rank": 3}
FIRST_DEATH = frozenset({Trigger.FIRST_DEATH})
SHAKEN = StateOfMind("Shaken", {Ability.STR: -2}, {Ability.DEX: Edge.DISADVANTAGE})

THREE_STAT = {
    "a duel, with ties": fight([three(2, attack=4)], group("o", [three(2, attack=3)])),
    "ranks and bows": fight(
        [
            *[three(2, 1)] * 2,
            (three(2, ranged=True), MIDDLE),
            (three(2), MIDDLE),
            (three(1, ranged=True), REAR),
        ],
        group("orc", [three(1)] * 6),
        group("ogre", [three(4, 1)]),
    ),
    "paralysis that wears off": fight(
        [three(3, save=1), three(3, 2, save=2), (three(3, save=1), MIDDLE)],
        group("ghoul", [three(2, attacks=2, rider=rider("paralysis", "1d3"))] * 3),
    ),
    "poison and stone, individual initiative": fight(
        [three(3), three(3, 1), three(2), (three(2, ranged=True), REAR)],
        group("snake", [three(2, rider=rider("poison"))] * 2),
        group("basilisk", [three(3, 1, rider=rider("petrification"))]),
        individual=True,
    ),
    "ghouls who gang up": fight(
        [three(4, save=1)] * 3,
        group("ghoul", [three(2, attacks=2, rider=rider("paralysis", "2"))] * 4),
        foes_gang_up=True,
    ),
    "morale in three groups": fight(
        [three(2)] * 3,
        group("goblin", [three(1)] * 4, Morale(6)),
        group("orc", [three(2)] * 2, Morale(8)),
        group("zombie", [three(1)], Morale(12)),
    ),
    "in mid-fight, by side": fight(
        [
            (three(4, hp=1), {"turn": Turn.OVER}),
            (three(6, hp=4), {"helpless_for": 2}),
            three(3, hp=0),
            (three(5, 1), MIDDLE),
            (three(3), {"fled": True}),
        ],
        group("a", [three(2, hp=0), three(2, hp=1), three(2)], Morale(7, 1, FIRST_DEATH)),
        group("b", [(three(3), {"helpless_for": 1}), three(1)], Morale(5, passes=2)),
        group("d", [three(1), (three(1), {"fled": True})], Morale(9)),
        sides=Sides(5, 2),
    ),
    "in mid-fight, individual": fight(
        [(three(2), {"initiative": 3}), (three(3, rider=rider("stun", "2")), {"initiative": 1})],
        group("a", [three(2), (three(5), {"helpless_for": UNTIL_REMOVED})], initiative=3),
        group("b", [three(2)] * 2, Morale(9)),
        individual=True,
    ),
}

NINE_STAT = {
    "foes who gang up": fight(
        [nine(4, 6, SWORD, dexterity=14)] * 2,
        group("o", [nine(3, 6, MAUL, strength=14)] * 2),
        foes_gang_up=True,
    ),
    "ranks and bows": fight(
        [nine(3, 4, SWORD), (nine(2, 3, MAUL, BOW), MIDDLE), (nine(2, 3, SWORD), REAR)],
        group("bandit", [nine(2, 4, SWORD)] * 3),
    ),
    "shields against arrows": fight(
        [nine(5, 6, SWORD, shield=True), nine(5, 9, SWORD), nine(2, 3, MAUL, shield=True)],
        group("archer", [nine(1, 4, BOW, dexterity=14)] * 5),
    ),
    "archers who are charged": fight(
        [nine(0, 25, BOW)], group("o", [nine(2, 6, SWORD, dexterity=16, strength=24)])
    ),
    "light weapons and a state of mind": fight(
        [nine(2, 5, DAGGER), nine(3, 5, MAUL, mind=SHAKEN)],
        group("cutpurse", [nine(1, 3, DAGGER)] * 2),
    ),
    "in mid-fight": fight(
        [
            (nine(8, 8, SWORD, now=Vitals(0, 3)), {"initiative": 15, "turn": Turn.OVER}),
            (nine(6, 6, BOW, now=Vitals(1, 4), stance=Stance.MELEE), {"initiative": 9}),
            (nine(4, 4, MAUL, now=Vitals(0, 4)), {"helpless_for": 2, "initiative": 4}),
            nine(4, 4, SWORD, now=Vitals(0, 0)),
            nine(4, 4, SWORD, now=Vitals(0, 0, dead=True)),
        ],
        group(
            "brute",
            [(nine(5, 9, MAUL, now=Vitals(0, 5), stance=Stance.MELEE), {"turn": Turn.BEGUN})] * 3,
            initiative=9,
        ),
    ),
    "foes given a morale": fight(
        [nine(2, 4, SWORD)] * 2,
        group("a", [nine(0, 3, SWORD)] * 2, Morale(7)),
        group("b", [nine(1, 3, BOW, dexterity=16)], Morale(9)),
    ),
}
