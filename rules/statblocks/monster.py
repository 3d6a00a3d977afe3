"""What a stat block is read into."""

from dataclasses import dataclass
from typing import Literal

from rules.three_stat.effects import Saving

Field = Literal["name", "count", "hd", "ac", "attacks", "morale", "rider", "class_name"]


@dataclass(frozen=True)
class Doubt:
    field: Field
    message: str


@dataclass(frozen=True)
class Ability:
    """`points` are its `dice` converted, and `save` is the book's own phrase for `saving`."""

    name: str
    text: str
    dice: str = ""
    points: int | None = None
    save: str = ""
    saving: Saving = Saving.NONE

    @property
    def line(self) -> str:
        """As `read_abilities` reads it again."""
        opens_with_it = self.text.lower().lstrip("0123456789×x ").startswith(self.name.lower())
        return self.text if opens_with_it else f"{self.name}: {self.text}"

    @property
    def usable(self) -> bool:
        """Whether there is anything in it for the dice to settle."""
        return bool(self.points) or self.saving is not Saving.NONE

    @property
    def summary(self) -> str:
        """The line, with what its dice come to."""
        return (
            self.line.replace(self.dice, f"{self.dice} → {self.points}", 1)
            if self.points
            else self.line
        )


@dataclass(frozen=True)
class Monster:
    """`count` is a dice formula, if only "6". `printed_hd` and `printed_attacks` convert to
    `hd` and `attacks` by themselves, so they can be stored and edited in their place."""

    name: str
    printed_hd: str
    hd: int
    printed_ac: str
    ac: int
    printed_attacks: str
    attacks: int
    count: str = "1"
    damage: str = ""
    morale: int | None = None
    movement: str = ""
    xp: int | None = None
    abilities: tuple[Ability, ...] = ()
    rider: str = ""
    rider_lasts: str = ""
    class_name: str = ""
    level: int | None = None
    original: str = ""
    warnings: tuple[Doubt, ...] = ()


@dataclass(frozen=True)
class Unread:
    """Text that looks like a stat block, and the field that stops it from being one."""

    name: str
    field: Field
    message: str
    original: str


@dataclass(frozen=True)
class Reading:
    monsters: tuple[Monster, ...]
    unread: tuple[Unread, ...]
