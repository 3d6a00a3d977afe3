from rules.formula import read_formula
from rules.nine_stat.creature import STATS, Fighter, Vitals, Weapon


def weapon(**traits):
    return Weapon("Blade", read_formula("1d8"), read_formula("1d4"), **traits)


def fighter(name="A", position=10, hp=10, dead=False, **traits):
    stats = {stat: traits.pop(stat, 10) for stat in STATS}
    return Fighter(name, name, stats, Vitals(position, hp, dead), **{"weapon": weapon()} | traits)
