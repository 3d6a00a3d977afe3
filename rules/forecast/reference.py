"""The forecast's tactics, played one fight at a time through the real resolvers.

It is far too slow to forecast with. Tests and the benchmark hold the forecast against it.
"""

from collections import Counter
from dataclasses import dataclass, replace
from random import Random
from typing import Any

import numpy as np

from rules.clock import ROUND
from rules.dice import Dice, RandomDice
from rules.forecast.battle import Played
from rules.forecast.fight import Combatant, Ending, Fight, Figures, Group, Turn
from rules.forecast.figures import NineStat
from rules.forecast.nine_stat import plan_for
from rules.forecast.outlook import Forecast
from rules.forecast.report import report
from rules.forecast.run import bounds
from rules.nine_stat import turn
from rules.nine_stat.harm import regain_position
from rules.nine_stat.strike import strike
from rules.three_stat import initiative, morale
from rules.three_stat.initiative import Side
from rules.three_stat.volley import volley
from rules.turn_order import Place


def by_resolver(fight: Fight[Figures], *, fights: int, seed: int = 0) -> Forecast:
    dice, shuffler, (_, rounds) = RandomDice(seed), Random(f"{seed} targets"), bounds(fight)
    results = [_Table(fight, dice, shuffler).play(rounds) for _ in range(fights)]
    return report(fight, Played(*map(np.array, zip(*results, strict=True))), rounds)


class _Piece:
    def __init__(self, given: Combatant[Any]) -> None:
        self.given, self.fighter = given, given.figures.fighter(given.key)
        self.hp, self.standing = given.figures.hp, given.standing
        self.helpless_until = given.helpless_for * ROUND

    def able(self, now: int) -> bool:
        return self.standing and self.helpless_until <= now


class _ThreeStatPiece(_Piece):
    def place(self, dice: Dice, given: int | None, foe: bool, seat: int) -> Place:
        return Place(initiative.roll_initiative(dice, "") if given is None else given, (foe, seat))

    def begin_turn(self, dice: Dice) -> None:
        """Nothing happens by itself in this game."""

    def attack(self, dice: Dice, target: _Piece, behind: bool, now: int) -> None:
        (blow,) = volley(dice, [self.fighter], [target.fighter])
        if blow.hp_left != target.hp:
            target.fighter = replace(target.fighter, hp=blow.hp_left)
            target.hp, target.standing = blow.hp_left, blow.hp_left > 0
        if blow.inflicted and (condition := blow.inflicted.condition(now)).helpless:
            target.helpless_until = max(target.helpless_until, condition.ends_at or 2**62)


class _NineStatPiece(_Piece):
    def place(self, dice: Dice, given: int | None, foe: bool, seat: int) -> Place:
        total = turn.roll_initiative(dice, self.fighter).total if given is None else given
        dexterity = self.fighter.stats["dexterity"]
        return Place(total, turn.tiebreak(foe=foe, dexterity=dexterity, seat=seat))

    def begin_turn(self, dice: Dice) -> None:
        if (recovery := regain_position(dice, self.fighter)).roll:
            self.fighter = replace(self.fighter, vitals=recovery.after)

    def attack(self, dice: Dice, target: _Piece, behind: bool, now: int) -> None:
        if (weapon := self.given.figures.wields(behind=behind)) is not self.fighter.weapon:
            self.fighter = replace(self.fighter, weapon=weapon)
        blow = strike(dice, self.fighter, target.fighter, plan_for(self.fighter))
        self.fighter, target.fighter = blow.attacker, blow.target
        target.hp, target.standing = blow.target.vitals.hp, blow.target.vitals.hp > 0


Piece = _ThreeStatPiece | _NineStatPiece


@dataclass(eq=False)
class _Band:
    given: Group[Any]
    members: list[Piece]


class _Table:
    def __init__(self, fight: Fight[Any], dice: Dice, shuffler: Random) -> None:
        self.fight, self.dice, self.shuffler, self.now = fight, dice, shuffler, 0
        self.nine_stat = isinstance(fight.party[0].figures, NineStat)
        piece = _NineStatPiece if self.nine_stat else _ThreeStatPiece
        self.party: list[Piece] = [piece(one) for one in fight.party]
        self.bands = [_Band(g, [piece(m) for m in g.members]) for g in fight.groups if g.members]
        self.foes = [foe for band in self.bands for foe in band.members]
        self.passes: Counter[_Band] = Counter()
        self.checked: set[tuple[_Band, morale.Trigger]] = set()
        self.owed: set[Piece] = set()
        self.routed = False

    def play(self, most_rounds: int) -> tuple[Ending, int, list[bool], list[bool]]:
        for band in self.bands:
            if band.given.morale and band.given.morale.score <= morale.NEVER_FIGHTS:
                self._flee(band)
        order = self._individual_order() if self.nine_stat or self.fight.individual else None
        rounds = 0
        while not self._ending(most_rounds) and rounds < most_rounds:
            for one in order or self._side_order():
                if isinstance(one, _Band):
                    self._group_turn(one)
                else:
                    self._character_turn(one)
            rounds, self.now = rounds + 1, self.now + ROUND
        ending = self._ending(most_rounds)
        fallen = [
            ending is Ending.DEFEAT if one.standing else not (one.hp or one.given.figures.dead)
            for one in self.party
        ]
        helped = self.nine_stat and ending is not Ending.DEFEAT
        return ending, rounds, fallen, [one and not helped for one in fallen]

    def _ending(self, most_rounds: int) -> Ending:
        last = (most_rounds - 1) * ROUND
        ours, theirs = (any(one.able(last) for one in side) for side in (self.party, self.foes))
        if not any(one.standing for one in self.party) or (theirs and not ours):
            return Ending.DEFEAT
        if any(foe.standing for foe in self.foes) and (theirs or not ours):
            return Ending.UNDECIDED
        return Ending.ROUT if self.routed else Ending.SLAIN

    def _individual_order(self) -> list[Piece | _Band]:
        places: dict[Piece | _Band, Place] = {}
        for seat, one in enumerate(self.party):
            places[one] = one.place(self.dice, one.given.initiative, False, seat)
        for seat, band in enumerate(self.bands):
            places[band] = band.members[0].place(self.dice, band.given.initiative, True, seat)
        return sorted(places, key=places.__getitem__)

    def _side_order(self) -> list[Piece | _Band]:
        sides = (None if self.now else self.fight.sides) or initiative.roll_sides(self.dice)
        self.owed = set()
        if sides.phases == (Side.BOTH,):
            for band in self.bands:
                self._check_morale(band)
            self.owed = {one for one in (*self.party, *self.foes) if one.able(self.now)}
        if sides.phases[0] is Side.FOES:
            return [*self.bands, *self.party]
        return [*self.party, *self.bands]

    def _takes_turn(self, one: Piece) -> bool:
        begun = Turn.TO_COME if self.now else one.given.turn
        if begun is Turn.TO_COME:
            one.begin_turn(self.dice)
        return begun is not Turn.OVER and (one.able(self.now) or one in self.owed)

    def _character_turn(self, one: Piece) -> None:
        if not self._takes_turn(one):
            return
        rank, now = one.given.rank, self.now
        behind = rank > 1 and any(o.given.rank < rank and o.able(now) for o in self.party)
        for _ in range(one.given.figures.blows(behind=behind)):
            target = next((foe for foe in self.foes if foe.able(now)), None)
            if target := target or next((foe for foe in self.foes if foe.standing), None):
                one.attack(self.dice, target, behind, now)

    def _group_turn(self, band: _Band) -> None:
        if not self.owed:
            self._check_morale(band)
        acting = [foe for foe in band.members if self._takes_turn(foe)]
        lap: list[Piece] = []
        for foe in acting + [foe for foe in acting if foe.given.figures.blows(behind=False) > 1]:
            if not (lap := lap or self._front()):
                return
            target = lap.pop()
            was_able = target.able(self.now)
            foe.attack(self.dice, target, False, self.now)
            if self.fight.foes_gang_up and target.standing and target.able(self.now) == was_able:
                lap.append(target)

    def _front(self) -> list[Piece]:
        able = [one for one in self.party if one.able(self.now)]
        rank = min((one.given.rank for one in able), default=None)
        front = [one for one in able if one.given.rank == rank]
        front = front or [one for one in self.party if one.standing]
        self.shuffler.shuffle(front)
        return front

    def _check_morale(self, band: _Band) -> None:
        nerve = band.given.morale
        if not nerve or not any(foe.able(self.now) for foe in band.members):
            return
        dead = sum(not foe.hp for foe in self.foes)
        down = sum(not foe.able(self.now) for foe in self.foes)
        for trigger in morale.triggers(size=len(self.foes), dead=dead, down=down):
            done = trigger in nerve.checked or (band, trigger) in self.checked
            if done or nerve.passes + self.passes[band] >= morale.PASSES_NEEDED:
                continue
            if not morale.check_morale(self.dice, nerve.score).holds:
                self._flee(band)
                return
            self.checked.add((band, trigger))
            self.passes[band] += 1

    def _flee(self, band: _Band) -> None:
        for foe in band.members:
            self.routed |= foe.standing
            foe.standing = False
