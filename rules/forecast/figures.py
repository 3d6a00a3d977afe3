"""A fighter's numbers in each game, as values that can be a cache's key."""

from dataclasses import dataclass, replace
from typing import Self

from rules.nine_stat import creature
from rules.nine_stat.creature import Ability, Edge, Stance, StateOfMind, Vitals, Weapon
from rules.three_stat import volley
from rules.three_stat.profile import Figure, Profile
from rules.three_stat.volley import Rider


@dataclass(frozen=True)
class ThreeStat:
    """`ranged` is whether they have a ranged weapon."""

    hp: int
    max_hp: int
    armour: int
    attack: int
    save: int
    power: int
    attacks: int = 1
    rider: Rider | None = None
    ranged: bool = False

    @classmethod
    def of(cls, fighter: volley.Fighter, *, ranged: bool = False) -> Self:
        own = fighter.profile
        most, armour, attack, save, power = (
            figure.value for figure in (own.max_hp, own.armour, own.attack, own.save, own.power)
        )
        return cls(
            fighter.hp, most, armour, attack, save, power, fighter.attacks, fighter.rider, ranged
        )

    def fighter(self, key: str) -> volley.Fighter:
        values = (self.max_hp, self.armour, self.attack, self.save, self.power)
        profile = Profile(*(Figure(value, "") for value in values))
        return volley.Fighter(key, key, self.hp, profile, self.attacks, self.rider)

    @property
    def dead(self) -> bool:
        return not self.hp

    def unhurt(self) -> Self:
        return replace(self, hp=self.max_hp)

    def blows(self, *, behind: bool) -> int:
        """How many attacks they roll in a turn, from the front rank or from behind it."""
        return int(self.ranged or not behind)


@dataclass(frozen=True)
class NineStat:
    """`weapon` is used in the front rank, and `bow`, any ranged weapon, from behind it."""

    stats: tuple[tuple[str, int], ...]
    vitals: Vitals
    weapon: Weapon
    bow: Weapon | None = None
    shield: bool = False
    in_melee: bool = False
    bonuses: tuple[tuple[Ability, int], ...] = ()
    edges: tuple[tuple[Ability, Edge], ...] = ()

    @classmethod
    def of(cls, fighter: creature.Fighter, *spares: Weapon) -> Self:
        return cls(
            tuple(sorted(fighter.stats.items())),
            fighter.vitals,
            fighter.weapon,
            next((weapon for weapon in (fighter.weapon, *spares) if weapon.ranged), None),
            fighter.shield,
            fighter.stance is Stance.MELEE,
            tuple(sorted(fighter.mind.bonuses.items())),
            tuple(sorted(fighter.mind.edges.items())),
        )

    def fighter(self, key: str) -> creature.Fighter:
        stance = Stance.MELEE if self.in_melee else Stance.RANGED
        mind = StateOfMind("", dict(self.bonuses), dict(self.edges))
        return creature.Fighter(
            key, key, dict(self.stats), self.vitals, self.weapon, self.shield, stance, mind=mind
        )

    @property
    def hp(self) -> int:
        return self.vitals.hp

    @property
    def dead(self) -> bool:
        return self.vitals.dead

    def unhurt(self) -> Self:
        stats = dict(self.stats)
        return replace(self, vitals=Vitals(stats["stability"], stats["vitality"]))

    def wields(self, *, behind: bool) -> Weapon | None:
        return self.bow if behind else self.weapon

    def blows(self, *, behind: bool) -> int:
        """A light weapon strikes again with the bonus action."""
        weapon = self.wields(behind=behind)
        return 1 + weapon.light if weapon else 0
