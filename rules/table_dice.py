"""The dice of one action at the table: what people typed from real dice, then chance."""

import re
from collections import deque
from collections.abc import Iterable

from rules.dice import Dice, Roll
from rules.errors import Unreadable

_SUCCESSES = re.compile(r"([0-9]{1,3}) ?(?:success(?:es)?|hits?|s)\b")
_TOKEN = re.compile(r"[0-9]{1,3}s|[0-9]{1,100}")


class DiceNeeded(Exception):
    """The typed dice ran out. Ask for this roll, and resolve the action again from the start."""

    def __init__(self, label: str, count: int, sides: int, *, pool: bool) -> None:
        super().__init__(f"{label} needs {count}d{sides}")
        self.label, self.count, self.sides, self.pool = label, count, sides, pool


class TableDice(Dice):
    """`typed` holds faces ("1 2 4 6", "1246") and whole pools ("2s"), in the order they are needed.

    When it runs out, `ask` decides between raising DiceNeeded and rolling the rest by chance.
    """

    def __init__(self, chance: Dice, typed: str = "", *, ask: bool = False) -> None:
        self._chance = chance
        self._typed = deque(_tokens(typed))
        self._ask = ask
        self._behind_screen: set[str] = set()
        self._script: deque[Roll | None] = deque()
        self.rolls: list[Roll] = []
        self.real = False

    def keep_behind_screen(self, rollers: Iterable[str]) -> None:
        """Never ask for these combatants' dice: the question would tell the size of their pools."""
        self._behind_screen.update(rollers)

    def replay(self, rolls: Iterable[Roll | None]) -> None:
        """Show these faces again while the same rolls are called for. A None is rolled anew."""
        self._script = deque(rolls)

    def of(self, roller: str) -> Dice:
        if roller not in self._behind_screen:
            return self
        screened = TableDice(self._chance)
        screened.rolls = self.rolls
        return screened

    def successes(self, size: int, label: str) -> int | None:
        if not self._typed and self._ask:
            raise DiceNeeded(label, size, 6, pool=True)
        if not self._typed or not self._typed[0].endswith("s"):
            return None
        told = int(self._typed.popleft()[:-1])
        if told > size:
            raise Unreadable(f"{label}: {size}d6 cannot give {told} successes.")
        self.real = True
        return told

    def roll(self, count: int, sides: int, label: str) -> tuple[int, ...]:
        again = self._script.popleft() if self._script else None
        if again and (again.label, again.sides, len(again.faces)) != (label, sides, count):
            self._script.clear()
            again = None
        if again:
            faces = again.faces
        elif self._typed:
            faces = tuple(self._face(count, sides, label, taken) for taken in range(count))
            self.real = True
        elif self._ask:
            raise DiceNeeded(label, count, sides, pool=False)
        else:
            faces = self._chance.roll(count, sides, label)
        self.rolls.append(Roll(label, sides, faces))
        return faces

    def finish(self) -> None:
        if self._typed:
            raise Unreadable(f"More dice were typed than this roll needs: {' '.join(self._typed)}.")

    def _face(self, count: int, sides: int, label: str, taken: int) -> int:
        if not self._typed or self._typed[0].endswith("s"):
            raise Unreadable(f"{label}: {count}d{sides} needs {count} faces, not {taken}.")
        token = self._typed.popleft()
        if sides < 10 and len(token) > 1:
            self._typed.appendleft(token[1:])
            token = token[0]
        if not 1 <= int(token) <= sides:
            raise Unreadable(f"{label}: a d{sides} has no {token}.")
        return int(token)


def _tokens(typed: str) -> list[str]:
    tokens = re.sub(r"[,;./]", " ", _SUCCESSES.sub(r"\1s", typed.lower())).split()
    for token in tokens:
        if not _TOKEN.fullmatch(token):
            raise Unreadable(
                f"“{token}” is not a die. Type faces, like 1 2 4 6, or successes, like 2s."
            )
    return tokens
