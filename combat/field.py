"""Everyone who is in the scene: the party, and the foes of one encounter."""

from collections.abc import Iterable
from functools import cached_property

from campaigns.errors import Forbidden, Missing
from campaigns.journal.action import Action
from campaigns.models import Campaign, Member
from campaigns.sight import Sight, secret
from characters.models import Character
from characters.services.access import require_control
from combat.models import Encounter, Foe, Group, State

Combatant = Character | Foe


def running(campaign: Campaign) -> Encounter | None:
    return campaign.encounters.filter(state=State.RUNNING).first()


def is_hidden(combatant: Combatant | Group) -> bool:
    group = combatant.group if isinstance(combatant, Foe) else combatant
    return isinstance(group, Group) and (group.hidden or not group.encounter.running)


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
    """Loads each kind of row once, when first wanted, so size costs no further queries."""

    def __init__(self, campaign: Campaign, encounter: Encounter | None) -> None:
        self.campaign, self.encounter = campaign, encounter

    @cached_property
    def party(self) -> list[Character]:
        return list(self.campaign.characters.filter(retired=False))

    @cached_property
    def groups(self) -> dict[Group, list[Foe]]:
        if self.encounter is None:
            return {}
        groups = {group.pk: group for group in self.load_groups(self.encounter)}
        members: dict[Group, list[Foe]] = {group: [] for group in groups.values()}
        for foe in Foe.objects.filter(group_id__in=groups):
            foe.group = groups[foe.group_id]
            members[foe.group].append(foe)
        return members

    def load_groups(self, encounter: Encounter) -> Iterable[Group]:
        return encounter.groups.all()

    @property
    def foes(self) -> list[Foe]:
        return [foe for foes in self.groups.values() for foe in foes]

    @property
    def everyone(self) -> list[Combatant]:
        return [*self.party, *self.foes]

    def can_act(self, combatant: Combatant) -> bool:
        owed = self.encounter is not None and combatant.key in self.encounter.owed
        return combatant.can_act(self.campaign.clock, owed=owed)

    def has_acted(self, combatant: Combatant) -> bool:
        return combatant.acted_at == self.campaign.clock

    def pick(self, member: Member, keys: Iterable[str]) -> list[Combatant]:
        """Those whom the keys name. To a player, a hidden foe is as absent as one never made."""
        named: dict[str, list[Combatant]] = {one.key: [one] for one in self.everyone}
        named |= {group.key: list(foes) for group, foes in self.groups.items()}
        sight = Sight(member)
        picked: dict[str, Combatant] = {}
        for key in keys:
            found = named.get(key)
            if not found or not sight.of(secret(True, unless=not is_hidden(found[0]))):
                raise Missing("Someone you chose is no longer here. Choose again.")
            picked |= {one.key: one for one in found}
        return list(picked.values())

    def mark_acted(self, action: Action, combatants: Iterable[Combatant]) -> None:
        for combatant in combatants if self.encounter else ():
            action.write(combatant, acted_at=self.campaign.clock)
