"""A round as a list of steps, and the order that initiative puts them in, in each fight."""

from enum import IntEnum
from functools import cache
from typing import Generic, NamedTuple

import numpy as np

from rules.forecast.arms import Arms
from rules.forecast.fight import Fight, Figures, Turn
from rules.forecast.urns import Urns
from rules.odds.arrays import Flags, Ints
from rules.odds.chances import CERTAIN, Chances, over_faces
from rules.three_stat.initiative import Side, Sides, roll_sides


class Deed(IntEnum):
    CHARACTER_STRIKES = 0
    GROUP_BEGINS = 1
    FOE_STRIKES = 2


class Step(NamedTuple):
    """`blow` counts from 1 in a turn. `leader` is the first of those who share an initiative."""

    deed: Deed
    who: int
    blow: int
    leader: int
    group: int = 0


def steps_of(fight: Fight[Figures]) -> list[Step]:
    steps = [
        Step(Deed.CHARACTER_STRIKES, who, blow + 1, who)
        for who, one in enumerate(fight.party)
        for blow in range(max(one.figures.blows(behind=False), one.figures.blows(behind=True)))
        if one.standing
    ]
    leader = len(fight.party)
    for number, group in enumerate(fight.groups):
        blows = sorted(
            (blow + 1, who)
            for who, one in enumerate(group.members, leader)
            for blow in range(one.figures.blows(behind=False))
            if one.standing
        )
        if blows:
            steps.append(Step(Deed.GROUP_BEGINS, leader, 0, leader, number))
        steps += [Step(Deed.FOE_STRIKES, who, blow, leader, number) for blow, who in blows]
        leader += len(group.members)
    return steps


class Order(Generic[Figures]):
    """Each array is by step. `armed` is by step, and then by being behind the front rank."""

    def __init__(
        self, fight: Fight[Figures], arms: Arms, fights: int, random: np.random.Generator
    ) -> None:
        self.fight: Fight[Figures] = fight
        self.random, everyone = random, fight.everyone
        steps = steps_of(fight)
        self.by_side = arms.has_sides and not fight.individual
        if not self.by_side:
            steps.sort(key=lambda s: arms.tiebreak(s.leader, foe=s.leader >= len(fight.party)))
        self.deed, self.who, blow, _, self.group = np.array(steps, np.intp).reshape(-1, 5).T.copy()
        self.rank = np.array([everyone[step.who].rank for step in steps], np.int16)
        self.armed = np.array(
            [
                s.blow <= everyone[s.who].figures.blows(behind=b)
                for s in steps
                for b in (False, True)
            ]
        )
        self._by_foe: Flags = self.deed == Deed.FOE_STRIKES
        self._begins: Flags = blow == 1
        self._to_come = np.array([everyone[step.who].turn is Turn.TO_COME for step in steps], bool)
        if not self.by_side:
            self._fixed = self._by_initiative(steps, arms, fights)

    def begins(self, round: int) -> Flags:
        """The steps with which someone's turn begins."""
        return self._begins & self._to_come if round == 1 else self._begins

    def of_round(self, round: int, fights: Ints, standing: Flags) -> tuple[Ints, Flags]:
        """A row for each moment, with each fight's step; and the fights where sides act at once.

        Only those who are `standing` in some fight have steps, so long fights get quicker.
        """
        wanted = standing[self.who]
        begins = self.deed == Deed.GROUP_BEGINS
        wanted[begins] = np.isin(self.group[begins], self.group[wanted & self._by_foe])
        if not self.by_side:
            steps = self._fixed.take(fights, axis=0)
            if not wanted.all():
                steps = steps[wanted.take(steps)].reshape(len(fights), -1)
            return np.ascontiguousarray(steps.T), np.zeros(len(fights), bool)
        given = self.fight.sides if round == 1 else None
        leads = Urns([{_lead(given): CERTAIN} if given else _leads()])
        lead = leads.draw(self.random, np.zeros_like(fights))
        party_first = np.flatnonzero(wanted).astype(np.int16)
        foes_first = np.roll(party_first, int((wanted & (begins | self._by_foe)).sum()))
        return np.where(lead < 0, foes_first[:, None], party_first[:, None]), lead == 0

    def _by_initiative(self, steps: list[Step], arms: Arms, fights: int) -> Ints:
        party, groups = self.fight.party, self.fight.groups
        given = {
            step.leader: (party[step.who] if step.who < len(party) else groups[step.group])
            for step in steps
        }
        rolls = Urns(
            arms.initiative(leader) if one.initiative is None else {one.initiative: CERTAIN}
            for leader, one in given.items()
        )
        totals = rolls.draw(self.random, np.tile(np.arange(len(given)), (fights, 1)))
        turn = {leader: at for at, leader in enumerate(given)}
        by_step = -totals.astype(np.int16)[:, [turn[step.leader] for step in steps]]
        return by_step.argsort(axis=1, kind="stable").astype(np.int16)


def _lead(sides: Sides) -> int:
    return {Side.PARTY: 1, Side.BOTH: 0, Side.FOES: -1}[sides.phases[0]]


@cache
def _leads() -> Chances[int]:
    return over_faces(2, 6, lambda dice: _lead(roll_sides(dice)))
