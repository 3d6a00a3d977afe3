"""The 3-stat game's attacks, in many fights at once."""

from dataclasses import replace
from functools import partial

import numpy as np

from rules.clock import ROUND, RolledDuration
from rules.forecast.arms import Arms, Some, for_each_fight
from rules.forecast.fight import UNTIL_REMOVED, Fight
from rules.forecast.figures import ThreeStat
from rules.forecast.urns import Urns
from rules.formula import RolledFormula
from rules.odds.arrays import Flags, Ints, kinds_of, where
from rules.odds.chances import CERTAIN, Chances, mapped, over_faces
from rules.odds.formulas import formula_odds
from rules.odds.three_stat import damage_odds, save_chance
from rules.three_stat.initiative import roll_initiative
from rules.three_stat.volley import Rider

_DEATH = -1


class ThreeStatArms(Arms):
    has_sides = True
    fallen_are_dead = True

    def __init__(self, fight: Fight[ThreeStat], fights: int, random: np.random.Generator) -> None:
        everyone = [one.figures for one in fight.everyone]
        self.random, self.hp = random, for_each_fight([one.hp for one in everyone], fights)
        self._initiative = over_faces(1, 6, partial(roll_initiative, name=""))

        pools, pool = kinds_of((one.attack, one.attacks) for one in everyone)
        armours, self._armour = kinds_of(one.armour for one in everyone)
        self._pool = pool * len(armours)
        self._damage = Urns(
            damage_odds(size, armour, attacks) for size, attacks in pools for armour in armours
        )

        riders, self._rider = kinds_of(one.rider for one in everyone)
        self._rides = np.array([one.rider is not None for one in everyone], bool)
        self._lasts = Urns(map(_rounds, riders))
        powers, self._power = kinds_of(one.power if one.rider else 0 for one in everyone)
        saves, self._save = kinds_of(one.save for one in everyone)
        self._saved = np.array([[float(save_chance(s, power)) for s in saves] for power in powers])

    def initiative(self, who: int) -> Chances[int]:
        return self._initiative

    def tiebreak(self, who: int, *, foe: bool) -> tuple[int, ...]:
        return (int(foe), who)

    def begin_turn(self, cells: Ints, who: Ints, begins: Flags) -> None:
        """Nothing does, in this game."""

    def strike(self, attackers: Some, behind: Flags | bool, targets: Some) -> tuple[Ints, Ints]:
        urns = self._pool[attackers.who] + self._armour[targets.who]
        damage = self._damage.draw(self.random, urns)
        hp = np.maximum(self.hp[targets.cells] - damage, 0)
        rounds = np.zeros_like(hp)
        if (rides := self._rides[attackers.who]).any():
            saving = where(rides & (damage > 0) & (hp > 0))
            who, whom = attackers.who[saving], targets.who[saving]
            fails = self.random.random(len(who)) >= self._saved[self._power[who], self._save[whom]]
            lasts = self._lasts.draw(self.random, self._rider[who]) * fails
            hp[saving[lasts == _DEATH]] = 0
            rounds[saving] = np.maximum(lasts, 0)
        self.hp[targets.cells] = hp
        return hp, rounds


def _rounds(rider: Rider | None) -> Chances[int]:
    """How long one who fails to save is helpless."""
    if rider and rider.affliction is None:
        return {_DEATH: CERTAIN}
    if not (rider and rider.affliction and rider.affliction.helpless):
        return {0: CERTAIN}
    if (duration := rider.affliction.duration) is None:
        return {UNTIL_REMOVED: CERTAIN}

    def rounds(total: int) -> int:
        rolled = RolledFormula(replace(duration.amount, terms=(), modifier=total), ())
        return min(RolledDuration(rolled, duration.unit).seconds // ROUND, UNTIL_REMOVED)

    return mapped(formula_odds(duration.amount), rounds)
