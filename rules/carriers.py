"""Where things are kept when no character has them."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from rules.encumbrance import Gear, weigh


class Sort(StrEnum):
    PILE = "pile"
    MULE = "mule"
    CART = "cart"
    STORE = "store"
    HOARD = "hoard"


@dataclass(frozen=True)
class Build:
    """A limit of None is no limit. What has no speed does not march."""

    name: str
    slots: int | None = None
    weight: int | None = None
    speed: int | None = None
    price: int = 0


BUILDS = {
    Sort.PILE: Build("Party pile"),
    Sort.MULE: Build("Mule", slots=12, weight=2000, speed=120, price=30),
    Sort.CART: Build("Cart", slots=24, weight=4000, speed=60, price=100),
    Sort.STORE: Build("Store in town"),
    Sort.HOARD: Build("Hoard"),
}


@dataclass(frozen=True)
class Cargo:
    build: Build
    slots: int
    weight: int

    @property
    def excess(self) -> list[str]:
        limits = (
            (self.slots, self.build.slots, "slots"),
            (self.weight, self.build.weight, "coins’ weight"),
        )
        return [
            f"{used:,} {what}, limit {most:,}"
            for used, most, what in limits
            if most is not None and used > most
        ]

    @property
    def speed(self) -> int | None:
        speed = self.build.speed
        return speed // 2 if speed and self.excess else speed


def cargo(build: Build, gear: Iterable[Gear], coins: int) -> Cargo:
    """A carrier's slots take a thing of any kind."""
    load = weigh(gear, coins)
    return Cargo(build, sum(load.slots.values()), load.weight)
