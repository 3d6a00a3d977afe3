"""Everyone who is in the scene: the party, and the foes of one encounter."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Self, TypeVar

from django.db.models import Model, QuerySet
from django.utils.functional import cached_property

from campaigns.errors import Forbidden, Missing, Refusal
from campaigns.journal.action import Action
from campaigns.live.shared import shared
from campaigns.models import Campaign, Member
from campaigns.queries import compiled, first
from campaigns.sight import Sight, secret
from characters.models import Character
from characters.services.access import require_control
from combat.models import Encounter, Foe, Group, State

Combatant = Character | Foe
Row = TypeVar("Row", bound=Model)


def running(campaign: Campaign) -> Encounter | None:
    return first(_running(campaign))


def running_on_show(campaign: Campaign) -> Encounter | None:
    return shared(running, campaign)


@compiled
def _running(campaign: Campaign) -> QuerySet[Encounter]:
    return campaign.encounters.filter(state=State.RUNNING)


def groups_with(*related: str) -> Callable[[Encounter], list[Group]]:
    return compiled(lambda encounter: _with(encounter.groups.all(), related))


def foes_with(*related: str) -> Callable[[Encounter], list[Foe]]:
    return compiled(lambda e: _with(Foe.objects.filter(group__encounter=e), related))


def is_hidden(combatant: Combatant | Group) -> bool:
    if isinstance(combatant, Foe):
        return combatant.unseen or is_hidden(combatant.group)
    return isinstance(combatant, Group) and (combatant.hidden or not combatant.encounter.running)


def is_open(combatant: Combatant) -> bool:
    """Whether players may see its numbers."""
    return isinstance(combatant, Character) or (combatant.group.shared and not is_hidden(combatant))


def require_command(action: Action, combatants: Iterable[Combatant]) -> None:
    for combatant in combatants:
        if isinstance(combatant, Character):
            require_control(action, combatant)
        else:
            action.require_referee("act for foes")


def require_may_harm(action: Action, targets: Iterable[Combatant]) -> None:
    for target in targets:
        if isinstance(target, Character) and not target.is_played_by(action.member):
            raise Forbidden(f"Only a referee can harm {target.name}, who is not yours.")


class Field:
    """Loads each kind of row once, when first wanted, so size costs no further queries.

    Each game's subclass adds its own numbers, and says how its turns go.
    """

    load_groups = staticmethod(groups_with())
    load_foes = staticmethod(foes_with())

    def __init__(self, campaign: Campaign, encounter: Encounter | None) -> None:
        self.campaign, self.encounter = campaign, encounter

    @classmethod
    def on_show(cls, campaign: Campaign, encounter: Encounter | None) -> Self:
        """For pages, which share it."""
        return shared(cls._loaded, campaign, encounter)

    @classmethod
    def _loaded(cls, campaign: Campaign, encounter: Encounter | None) -> Self:
        field = cls(campaign, encounter)
        field.by_key  # noqa: B018 (reads every row, while the other screens wait)
        return field

    @classmethod
    def for_action(cls, action: Action) -> Self:
        field = cls(action.campaign, running(action.campaign))
        field.screen_dice(action)
        if field.encounter:
            action.builds_on(field.encounter, "state")
        return field

    def screen_dice(self, action: Action) -> None:
        if not action.member.is_referee:
            closed = [foe for foe in self.foes if not is_open(foe)]
            action.dice.keep_behind_screen(key for f in closed for key in (f.key, f.group.key))

    @cached_property
    def party(self) -> list[Character]:
        return list(self.campaign.characters.filter(retired=False))

    @cached_property
    def groups(self) -> dict[Group, list[Foe]]:
        if self.encounter is None:
            return {}
        groups = {group.pk: group for group in self.load_groups(self.encounter)}
        members: dict[Group, list[Foe]] = {group: [] for group in groups.values()}
        for foe in self.load_foes(self.encounter):
            if group := groups.get(foe.group_id):
                foe.group = group
                members[group].append(foe)
        return members

    @property
    def foes(self) -> list[Foe]:
        return [foe for foes in self.groups.values() for foe in foes]

    @property
    def everyone(self) -> list[Combatant]:
        return [*self.party, *self.foes]

    @cached_property
    def by_key(self) -> dict[str, Combatant]:
        return {one.key: one for one in self.everyone}

    @cached_property
    def _foes_named(self) -> dict[str, list[Foe]]:
        alone = {foe.key: [foe] for foe in self.foes}
        return alone | {group.key: foes for group, foes in self.groups.items()}

    def _named(self, key: str) -> Sequence[Combatant]:
        """Foes first, so that wounding one need not read the party."""
        if key in self._foes_named:
            return self._foes_named[key]
        return [self.by_key[key]] if key in self.by_key else []

    def sits_out(self, combatant: Combatant) -> bool:
        """Those in camp are in no fight."""
        return self.encounter is not None and isinstance(combatant, Character) and combatant.in_camp

    def can_act(self, combatant: Combatant) -> bool:
        owed = self.encounter is not None and combatant.key in self.encounter.owed
        return combatant.can_act(self.campaign.clock, owed=owed) and not self.sits_out(combatant)

    def is_fighting(self, combatant: Combatant) -> bool:
        return combatant.is_fighting(self.campaign.clock) and not self.sits_out(combatant)

    def why_unable(self, combatant: Combatant) -> str | None:
        if self.can_act(combatant):
            return None
        if self.sits_out(combatant):
            return f"{combatant.name} is in camp."
        held = [one.name for one in combatant.conditions_at(self.campaign.clock) if one.helpless]
        return f"{combatant.name} is {held[0] if combatant.hp else 'down'} and cannot act."

    def takes_turn(self, combatant: Combatant) -> bool:
        return self.can_act(combatant)

    def tiebreak(self, row: Character | Group) -> tuple[int, ...]:
        """Characters go before foes, and the longer-serving first."""
        return (int(isinstance(row, Group)), row.pk)

    def roll_late_initiative(self, action: Action, group: Group) -> None:
        """For a group that joins a fight with individual initiative."""
        raise NotImplementedError

    def begin_turn(self, action: Action, combatants: Sequence[Combatant]) -> None:
        """What happens by itself when a turn comes."""

    def has_acted(self, combatant: Combatant) -> bool:
        return combatant.acted_at == self.campaign.clock

    def pick(self, member: Member, keys: Iterable[str]) -> list[Combatant]:
        """Those whom the keys name. To a player, a hidden foe is as absent as one never made."""
        sight = Sight(member)
        picked: dict[str, Combatant] = {}
        for key in keys:
            found = sight.of([secret(one, unless=not is_hidden(one)) for one in self._named(key)])
            if not found:
                raise Missing("Someone you chose is no longer here. Choose again.")
            picked |= {one.key: one for one in found}
        return list(picked.values())

    def pick_one(self, member: Member, keys: Iterable[str], purpose: str) -> Combatant:
        picked = self.pick(member, keys)
        if len(picked) != 1:
            raise Refusal(f"Choose just one {purpose}.")
        return picked[0]

    def line_up(
        self, attackers: Sequence[Combatant], targets: Sequence[Combatant], spread: bool | None
    ) -> tuple[list[Combatant], bool]:
        """The order that targets are attacked in, and whether attacks spread over them.

        Unless told, the party finishes one target before the next and foes pick theirs at random.
        The helpless come last, and foes pick them only when nobody else is offered.
        """
        now = self.campaign.clock
        if spread is not None or not isinstance(attackers[0], Foe):
            return sorted(targets, key=lambda one: one.is_beaten(now)), bool(spread)
        line = [one for one in targets if not one.is_beaten(now)] or list(targets)
        # Seeded, because real dice and might points resolve the same volley more than once.
        Random(f"{now} {attackers[0].name}").shuffle(line)
        return line, True

    def mark_acted(self, action: Action, combatants: Iterable[Combatant]) -> None:
        if self.encounter:
            action.builds_on(self.encounter, "round", "turn")
            for combatant in combatants:
                action.write(combatant, acted_at=self.campaign.clock)


def _with(rows: QuerySet[Row], related: tuple[str, ...]) -> QuerySet[Row]:
    return rows.select_related(*related) if related else rows
