"""The 9-stat game's strikes, in many fights at once."""

from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np

from rules.forecast.arms import Arms, Some, for_each_fight
from rules.forecast.fight import Fight
from rules.forecast.figures import NineStat
from rules.forecast.urns import Urns
from rules.formula import Formula
from rules.nine_stat.blows import Outcome, damage_dice, reach_of
from rules.nine_stat.creature import Fighter, Stance, Weapon
from rules.nine_stat.harm import REGAIN, Reach
from rules.nine_stat.strike import PLAIN, Manoeuvre, Plan, approach
from rules.nine_stat.turn import roll_initiative, tiebreak
from rules.odds.arrays import Flags, Ints, kinds_of, suffer_all, where
from rules.odds.chances import CERTAIN, Chances, Ones, OutOfReach, mapped
from rules.odds.d20 import Throw
from rules.odds.formulas import formula_odds
from rules.odds.nine_stat import Defence, Offence, outcome_odds

MOST_PAIRINGS = 20_000
_CHARGE = Plan(Manoeuvre.CHARGE)


def plan_for(attacker: Fighter) -> Plan:
    """A charge costs nothing, so whoever has a melee weapon and room for one makes it."""
    return PLAIN if attacker.weapon.ranged or attacker.stance is Stance.MELEE else _CHARGE


class NineStatArms(Arms):
    """Each combatant has four ways to strike: from the front rank or behind, in melee or not."""

    has_sides = False
    fallen_are_dead = False

    def __init__(self, fight: Fight[NineStat], fights: int, random: np.random.Generator) -> None:
        everyone = [one.figures for one in fight.everyone]
        self.random, self._fighters = random, [one.fighter("") for one in everyone]
        self.hp = for_each_fight([one.hp for one in everyone], fights)
        self.position = for_each_fight([one.vitals.position for one in everyone], fights)
        self.in_melee = np.tile(np.array([one.in_melee for one in everyone], bool), fights)
        self._stability = np.array([one.stats["stability"] for one in self._fighters], np.int32)
        self._regain = Urns([formula_odds(REGAIN)])

        ways = cache(_ways)
        each = [way for one in everyone for way in ways(one.unhurt())]
        self._engages = np.array([engages for _, engages in each], bool)
        offences, offence = kinds_of(offence for offence, _ in each)
        # Nobody sneaks or parries here, so those differences need no odds of their own.
        defences, self._defence = kinds_of(
            Defence.of(one)._replace(notice=Throw()) for one in self._fighters
        )
        self._offence, party = offence * len(defences), len(fight.party)
        pairs = {
            *product(set(offence[: 4 * party].tolist()), set(self._defence[party:].tolist())),
            *product(set(offence[4 * party :].tolist()), set(self._defence[:party].tolist())),
        }
        if len(pairs) > MOST_PAIRINGS:
            raise OutOfReach("There are too many different fighters here to forecast.")
        self._pair = np.zeros(len(offences) * len(defences), np.intp)
        self._pair[[one * len(defences) + other for one, other in pairs]] = range(len(pairs))

        wounds: dict[tuple[Formula | None, bool], int] = {}

        @cache
        def wounds_of(weapon: Weapon, shield: bool) -> dict[Outcome, int]:
            return {o: wounds.setdefault(_wound(o, weapon, shield), len(wounds)) for o in Outcome}

        def wound_odds(one: Offence, other: Defence) -> Chances[int]:
            return mapped(outcome_odds(one, other), wounds_of(one.weapon, other.shield).__getitem__)

        self._wounds = Urns(wound_odds(offences[one], defences[other]) for one, other in pairs)
        self._to_hp = np.array([to_hp for _, to_hp in wounds], bool)
        heaviest = max(max(one.hp, one.vitals.position) for one in map(NineStat.unhurt, everyone))
        heaviest = max(heaviest, int(self.hp.max()), int(self.position.max()))
        self._damage = Urns(_amounts(formula, heaviest) for formula, _ in wounds)

    def initiative(self, who: int) -> Chances[int]:
        return Throw.like(roll_initiative(Ones(), self._fighters[who])).odds(lambda d20: d20.total)

    def tiebreak(self, who: int, *, foe: bool) -> tuple[int, ...]:
        return tiebreak(foe=foe, dexterity=self._fighters[who].stats["dexterity"], seat=who)

    def begin_turn(self, cells: Ints, who: Ints, begins: Flags) -> None:
        # The fallen regain too, which is cheaper than leaving them out, and changes nothing.
        position, stability = self.position[cells], self._stability[who]
        winded = where((position < stability) & begins)
        if winded.size:
            regained = position[winded] + self._regain.draw(self.random, 0 * winded)
            self.position[cells[winded]] = np.minimum(regained, stability[winded])

    def strike(self, attackers: Some, behind: Flags | bool, targets: Some) -> tuple[Ints, Ints]:
        way, cells = 4 * attackers.who + 2 * behind + self.in_melee[attackers.cells], targets.cells
        pair = self._pair[self._offence[way] + self._defence[targets.who]]
        wound = self._wounds.draw(self.random, pair).astype(np.intp)
        amount = self._damage.draw(self.random, wound)
        position, hp = suffer_all(self.position[cells], self.hp[cells], amount, self._to_hp[wound])
        self.position[cells], self.hp[cells] = position, hp
        engages = where(self._engages[way])
        self.in_melee[attackers.cells[engages]] = True
        self.in_melee[cells[engages]] = True
        return hp, np.zeros(len(hp), np.int8)


def _ways(one: NineStat) -> list[tuple[Offence, bool]]:
    """Each way's offence, and whether it puts both sides in melee."""
    ways = []
    for behind, in_melee in product((False, True), repeat=2):
        weapon = one.wields(behind=behind) or one.weapon
        attacker = replace(one, weapon=weapon, in_melee=in_melee).fighter("")
        plan = plan_for(attacker)
        _, target = approach(attacker, replace(attacker, stance=Stance.RANGED), plan.manoeuvre)
        ways.append((Offence.of(attacker, plan), target.stance is Stance.MELEE))
    return ways


def _wound(outcome: Outcome, weapon: Weapon, shield: bool) -> tuple[Formula | None, bool]:
    if not outcome.hits:
        return None, False
    return damage_dice(outcome, weapon), reach_of(outcome, weapon, shield) is Reach.HP


def _amounts(formula: Formula | None, heaviest: int) -> Chances[int]:
    totals = formula_odds(formula) if formula else {0: CERTAIN}
    return mapped(totals, lambda total: min(max(total, 0), heaviest))
