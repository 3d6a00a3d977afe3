"""Fighters of both games, for tests of the rules."""

from rules.formula import read_formula
from rules.nine_stat.creature import STATS, Vitals, Weapon
from rules.nine_stat.creature import Fighter as NineStatFighter
from rules.three_stat.profile import monster_profile
from rules.three_stat.volley import Fighter


def monster(key, hd=1, armour=0, hp=None, **more):
    return Fighter(key, key, hd if hp is None else hp, monster_profile(hd, armour), **more)


def weapon(success="1d8", failure="1d4", **traits):
    return Weapon("Blade", read_formula(success), read_formula(failure), **traits)


def fighter(name="A", position=10, hp=10, dead=False, **traits):
    stats = {stat: traits.pop(stat, 10) for stat in STATS}
    return NineStatFighter(
        name, name, stats, Vitals(position, hp, dead), **{"weapon": weapon()} | traits
    )


SWORD = weapon("1d10", "1d6", dex_bonus=1)
MAUL = weapon("2d8", "1d6", dex_bonus=-1, str_bonus=2)
DAGGER = weapon("1d6", "1d4", dex_bonus=2, light=True)
BOW = weapon("1d6", "1d4", ranged=True)
