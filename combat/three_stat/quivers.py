"""Who can shoot, and what it costs them. Foes' missiles are not counted."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from campaigns.journal.action import Action
from campaigns.journal.story import tag
from characters.models import Character
from characters.three_stat.supplies import Supplies
from combat.field import Combatant
from combat.three_stat.field import ThreeStatField
from rules.encumbrance import Kind
from rules.three_stat.delving import ammunition_for
from rules.words import listed


class Quivers:
    def __init__(self, field: ThreeStatField) -> None:
        self.field = field

    @cached_property
    def supplies(self) -> Supplies:
        return Supplies(self.field.sheets.values())

    def cannot_shoot(self, attackers: Sequence[Combatant]) -> list[Combatant]:
        return [one for one in attackers if isinstance(one, Character) and self._shot(one) is None]

    def loose(self, action: Action, shooters: Sequence[Combatant]) -> None:
        spent, out = Counter[str](), []
        for one in shooters:
            if isinstance(one, Character) and (shot := self._shot(one)):
                self.supplies.spend(action, shot, [one])
                spent[shot] += 1
                out += [] if self.supplies.count(shot, one) else [one.name]
        if spent:
            action.lines.append(listed([f"{name} −{count}" for name, count in spent.items()]))
        if out:
            action.lines.append([tag("out of ammunition", "warning"), f" {listed(out)}"])

    def _shot(self, one: Character) -> str | None:
        """The ammunition to spend: empty for a thrown weapon, None if they cannot shoot."""
        weapons = (item for item in self.field.sheets[one.key].items if item.kind == Kind.RANGED)
        needs = sorted((ammunition_for(weapon.name) for weapon in weapons), reverse=True)
        return next((name for name in needs if not name or self.supplies.count(name, one)), None)
