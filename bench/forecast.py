"""The forecast against a loop of the real resolver, and the odds of a large volley.

Run it with `python -m bench.forecast`. Times are this process's CPU time.
"""

import platform
from collections.abc import Callable
from dataclasses import replace
from statistics import median
from time import process_time
from typing import Any

from rules.clock import read_duration
from rules.forecast.fight import Combatant, Ending, Fight, Group, Morale
from rules.forecast.figures import NineStat, ThreeStat
from rules.forecast.reference import by_resolver
from rules.forecast.run import FIGHTS, forecast, scale
from rules.formula import read_formula
from rules.nine_stat.creature import STATS, Fighter, Stance, Vitals, Weapon
from rules.odds.volleys import nine_stat_volley, three_stat_volley
from rules.three_stat.volley import read_rider

TARGET_RATIO, TARGET_SECONDS = 30, 0.5
REPEATS = 5
# The loop takes the same time for each fight, so it plays fewer and its time is multiplied up.
LOOPED = 500


def three_stat_fight() -> Fight[ThreeStat]:
    """24 characters of levels 1 to 4 in three ranks, against 20 orcs, 7 ghouls and 3 ogres."""

    def character(at: int) -> Combatant[ThreeStat]:
        rank, spr = 1 + at // 8, 1 + at % 3
        hp, phy = spr + 1 + at % 4, (3, 2, 1 + at % 2)[rank - 1]
        figures = ThreeStat(hp, hp, 3 - rank, phy, spr, 2, ranged=rank > 1 and at % 4 > 0)
        return Combatant(f"c{at}", figures, rank)

    def group(key: str, count: int, hd: int, morale: int, **more: Any) -> Group[ThreeStat]:
        figures = replace(ThreeStat(hd, hd, 0, hd, hd, hd), **more)
        members = tuple(Combatant(f"{key}{at}", figures) for at in range(count))
        return Group(key, members, Morale(morale))

    paralysis = read_rider("paralysis", read_duration("2d4 turns"))
    groups = (
        group("orc", 20, 1, 8),
        group("ghoul", 7, 2, 9, attacks=3, rider=paralysis),
        group("ogre", 3, 4, 10, armour=1),
    )
    return Fight(tuple(map(character, range(24))), groups)


def nine_stat_fight() -> Fight[NineStat]:
    """24 varied characters in three ranks, against 21 bandits, 8 archers and a warlord."""

    def weapon(name: str, success: str, failure: str, **more: Any) -> Weapon:
        return Weapon(name, read_formula(success), read_formula(failure), **more)

    sword, spear = weapon("Sword", "1d10", "1d6", dex_bonus=1), weapon("Spear", "1d8", "1d6")
    maul = weapon("Maul", "2d8", "1d6", dex_bonus=-1, str_bonus=2)
    bow = weapon("Short bow", "1d6", "1d4", ranged=True)

    def figures(scores: tuple[int, ...], arms: list[Weapon], shield: bool = False) -> NineStat:
        named = zip(("stability", "vitality", "dexterity", "strength"), scores, strict=True)
        stats, vitals = dict.fromkeys(STATS, 10) | dict(named), Vitals(scores[0], scores[1])
        fighter = Fighter("", "", stats, vitals, arms[0], shield, Stance.RANGED)
        return NineStat.of(fighter, *arms[1:])

    def character(at: int) -> Combatant[NineStat]:
        scores = (5 + at % 5, 6 + at % 4, 9 + at % 7, 15 - at % 6)
        arms = [(sword, spear, maul)[at % 3], *([bow] if at >= 8 and at % 4 else [])]
        return Combatant(f"c{at}", figures(scores, arms, shield=at < 8), 1 + at // 8)

    def group(key: str, count: int, each: NineStat) -> Group[NineStat]:
        return Group(key, tuple(Combatant(f"{key}{at}", each) for at in range(count)))

    groups = (
        group("bandit", 21, figures((3, 4, 11, 10), [spear])),
        group("archer", 8, figures((2, 4, 13, 9), [bow])),
        group("warlord", 1, figures((16, 24, 12, 17), [maul], shield=True)),
    )
    return Fight(tuple(map(character, range(24))), groups)


def seconds(work: Callable[[], object], repeats: int = REPEATS) -> float:
    times = []
    for _ in range(repeats):
        began = process_time()
        work()
        times.append(process_time() - began)
    return median(times)


def measure(name: str, fight: Fight[Any], volley: Callable[..., object]) -> bool:
    first = seconds(lambda: forecast(fight), 1)
    fast = seconds(lambda: forecast(fight))
    slow = seconds(lambda: by_resolver(fight, fights=LOOPED), 1) * FIGHTS / LOOPED
    scaled = seconds(lambda: scale(fight, fight.groups[0].key), 3)
    result, met = forecast(fight), slow / fast >= TARGET_RATIO and fast <= TARGET_SECONDS
    print(
        f"{name}, 24 against 30: victory {result.victory.value:.1%}, "
        f"undecided {result.endings[Ending.UNDECIDED].value:.1%}, "
        f"{result.rounds.mean.value:.1f} rounds\n"
        f"  forecast of {result.fights:,} fights   {fast:.3f} s ({first:.3f} s the first time)\n"
        f"  looping the resolver        {slow:.1f} s (from {LOOPED} fights)\n"
        f"  {slow / fast:.0f} times faster: target of {TARGET_RATIO} times and {TARGET_SECONDS} s "
        f"{'met' if met else 'MISSED'}\n"
        f"  scaling the first group     {scaled:.3f} s"
    )
    party = [fight.party[at % 24].figures.fighter(f"c{at}") for at in range(60)]
    foes = [fight.everyone[24 + at % 30].figures.fighter(f"f{at}") for at in range(60)]
    volleys = {
        "60 on 60, focused": lambda: volley(party, foes),
        "60 on 60, spread": lambda: volley(party, foes, spread=True),
        "60 alike on 24, spread": lambda: volley(foes[:1] * 60, party[:24], spread=True),
        "60 varied on 24, spread": lambda: volley(party, foes[:24], spread=True),
    }
    for case, work in volleys.items():
        print(f"  volley, {case:<24}{1000 * seconds(work):5.1f} ms")
    return met


def main() -> int:
    """Prints its figures, and returns 1 if a target is missed."""
    print(f"Python {platform.python_version()} on {platform.machine()}; medians of CPU time")
    met = [
        measure("3-stat", three_stat_fight(), three_stat_volley),
        measure("9-stat", nine_stat_fight(), nine_stat_volley),
    ]
    return 0 if all(met) else 1
