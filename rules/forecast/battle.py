"""One fight played many times over, a step at a time in all of them together."""

from dataclasses import dataclass
from typing import Any, Generic

import numpy as np

from rules.forecast.aim import ABLE, HELPLESS, NOBODY, OUT, Front, Quarry, Victim
from rules.forecast.arms import Arms, Some, for_each_fight
from rules.forecast.fight import Ending, Fight, Figures, Turn
from rules.forecast.figures import NineStat
from rules.forecast.nerves import Nerves
from rules.forecast.nine_stat import NineStatArms
from rules.forecast.order import Deed, Order
from rules.forecast.three_stat import ThreeStatArms
from rules.odds.arrays import Flags, Ints, where
from rules.three_stat.morale import NEVER_FIGHTS

# Rounds that outlast any forecast.
_LONG = 10_000


@dataclass(frozen=True)
class Played:
    """By fight, and then by character. Those who were dead already neither fall nor die."""

    endings: Ints
    rounds: Ints
    fallen: Flags
    dead: Flags

    def __getitem__(self, fights: slice) -> "Played":
        return Played(
            self.endings[fights], self.rounds[fights], self.fallen[fights], self.dead[fights]
        )


class Battle(Generic[Figures]):
    """`absent` is by fight and foe, so that one battle can try several numbers of foes."""

    def __init__(self, fight: Fight[Figures], absent: Flags, seed: int) -> None:
        self.fight: Fight[Figures] = fight
        random, everyone, fights = np.random.default_rng(seed), fight.everyone, len(absent)
        self.size, self.party = len(everyone), len(fight.party)
        self.arms = _arms(fight, fights, random)
        self.order: Order[Figures] = Order(fight, self.arms, fights, random)

        states = [OUT if not o.standing else HELPLESS if o.helpless_for else ABLE for o in everyone]
        self.state = np.tile(np.array(states, np.int8), fights)
        self.wakes_after = for_each_fight([min(o.helpless_for, _LONG) for o in everyone], fights)
        self.ready = np.zeros(len(self.state), bool)
        self.tied, self.routed = np.zeros((2, fights), bool)
        self.foes = self.by_fight(self.state)[:, self.party :]
        self.foes_hp = self.by_fight(self.arms.hp)[:, self.party :]
        self.foes[absent], self.foes_hp[absent] = OUT, 0

        ranks = [one.rank for one in fight.party]
        front = Victim if fight.foes_gang_up else Front
        self.front = front(self.by_fight(self.state)[:, : self.party], ranks, random)
        self.quarry = Quarry(self.foes, self.party)
        numbers = np.arange(len(fight.groups))
        sizes = [len(group.members) for group in fight.groups]
        self.members: Flags = numbers[:, None] == np.repeat(numbers, sizes)
        self.nerves = Nerves([one.morale for one in fight.groups], self.members, absent, random)

    def by_fight(self, cells: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
        return cells.reshape(-1, self.size)

    def play(self, most_rounds: int) -> Played:
        going = np.arange(len(self.tied))
        endings, rounds = np.zeros((2, len(going)), np.int16)
        for number, group in enumerate(self.fight.groups):
            if group.morale and group.morale.score <= NEVER_FIGHTS:
                self._flee(going, np.full(len(going), number))
        self.front.look(going)
        self.quarry.look(going)
        for round in range(most_rounds + 1):
            if round:
                rounds[going] = round
                self._round(round, going)
            lost, won = self._beaten(going, most_rounds)
            endings[going[won]] = np.where(self.routed[going[won]], Ending.ROUT, Ending.SLAIN)
            endings[going[lost]] = Ending.DEFEAT
            if not (going := going[~(lost | won)]).size:
                break
        alive = np.array([not one.figures.dead for one in self.fight.party])
        defeat = (endings == Ending.DEFEAT)[:, None]
        at_mercy = defeat & (self.by_fight(self.state)[:, : self.party] == HELPLESS)
        fallen = ((self.by_fight(self.arms.hp)[:, : self.party] == 0) & alive) | at_mercy
        return Played(endings, rounds, fallen, fallen & (defeat | self.arms.fallen_are_dead))

    def _beaten(self, fights: Ints, most_rounds: int) -> tuple[Flags, Flags]:
        """The party, and the foes: none stand, or all who do are helpless beyond the last round."""
        party, foes = self.front.count[fights] == 0, self.quarry.who[fights] == NOBODY
        if self.wakes_after.max() < most_rounds:
            return party, foes
        hope = self.by_fight(self.wakes_after)[fights] < most_rounds
        hope &= self.by_fight(self.state)[fights] < OUT
        ours, theirs = hope[:, : self.party].any(axis=1), hope[:, self.party :].any(axis=1)
        return party | (theirs & ~ours), foes | (ours & ~theirs)

    def _round(self, round: int, fights: Ints) -> None:
        order, first = self.order, fights * self.size
        self._wake(round)
        standing = self.by_fight(self.state)[fights].min(axis=0) < OUT
        moments, self.tied[fights] = order.of_round(round, fights, standing)
        if (tied := fights[self.tied[fights]]).size:
            for group in range(len(self.fight.groups)):
                self._check_morale(tied, np.full(len(tied), group))
        np.equal(self.state, ABLE, out=self.ready)
        if round == 1:
            self.by_fight(self.ready)[:, [o.turn is Turn.OVER for o in self.fight.everyone]] = False
        begins = order.begins(round)
        for moment in moments:
            steps = moment.astype(np.intp)
            deeds, who = order.deed[steps], order.who[steps]
            cells = first + who
            self.arms.begin_turn(cells, who, begins[steps])
            ready = self.ready[cells]
            if (at := where(deeds == Deed.GROUP_BEGINS.value)).size:
                self.front.begin_lap(fights[at])
                at = at[~self.tied[fights[at]]]
                self._check_morale(fights[at], order.group[steps[at]])
            if (at := where(ready & (deeds == Deed.CHARACTER_STRIKES.value))).size:
                self._characters_strike(round, fights[at], steps[at])
            if (at := where(ready & (deeds == Deed.FOE_STRIKES.value))).size:
                self._foes_strike(round, fights[at], who[at])

    def _wake(self, round: int) -> None:
        helpless = where(self.state == HELPLESS)
        waking = helpless[self.wakes_after[helpless] < round]
        self.state[waking] = ABLE
        fights = np.unique(waking // self.size)
        self.front.look(fights)
        self.quarry.look(fights)

    def _characters_strike(self, round: int, fights: Ints, steps: Ints) -> None:
        behind, whom = self.front.is_behind(fights, self.order.rank[steps]), self.quarry.who[fights]
        at = where(self.order.armed[2 * steps + behind] & (whom != NOBODY))
        dropped = self._strike(round, fights[at], self.order.who[steps[at]], behind[at], whom[at])
        self.quarry.look(dropped)

    def _foes_strike(self, round: int, fights: Ints, who: Ints) -> None:
        if not (opposed := self.front.count[fights] > 0).all():
            fights, who = fights[opposed], who[opposed]
        self.front.drop(self._strike(round, fights, who, False, self.front.pick(fights)))

    def _strike(
        self, round: int, fights: Ints, who: Ints, behind: Flags | bool, whom: Ints
    ) -> Ints:
        """Returns the fights in which the target fell, or became helpless."""
        first = fights * self.size
        cells = first + whom
        hp, lasts = self.arms.strike(Some(first + who, who), behind, Some(cells, whom))
        if not (at := where((hp == 0) | (lasts > 0))).size:
            return at
        fights, cells, state = fights[at], cells[at], np.where(hp[at], HELPLESS, OUT)
        if lasts.any():
            until = np.minimum(lasts[at], _LONG) + round - 1
            self.wakes_after[cells] = np.maximum(self.wakes_after[cells], until)
        changed = self.state[cells] != state
        self.state[cells] = state
        # When sides act at once, whoever could act as the round began still does.
        self.ready[cells] &= self.tied[fights]
        dropped: Ints = fights[changed]
        return dropped

    def _check_morale(self, fights: Ints, groups: Ints) -> None:
        if self.nerves.matter:
            self._flee(*self.nerves.breaks(fights, groups, self.foes, self.foes_hp))

    def _flee(self, fights: Ints, groups: Ints) -> None:
        going = self.members[groups] & (self.foes[fights] < OUT)
        self.routed[fights] |= going.any(axis=1)
        self.foes[fights] = np.where(going, OUT, self.foes[fights])
        self.by_fight(self.ready)[fights, self.party :] &= ~going
        self.quarry.look(fights)


def _arms(fight: Fight[Any], fights: int, random: np.random.Generator) -> Arms:
    game = NineStatArms if isinstance(fight.party[0].figures, NineStat) else ThreeStatArms
    return game(fight, fights, random)
