"""Groups of foes: their numbering, and what players are told of them."""

from collections.abc import Callable, Iterable, Sequence

from campaigns.errors import Missing, Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import bold
from combat import limits
from combat.field import Field, is_hidden
from combat.models import Encounter, Foe, Group, State
from combat.naming import about, describe
from combat.services.encounters import open_encounter
from combat.services.room import require_room_for_foes, require_room_for_groups
from combat.services.turns import fight
from rules.words import one_and_many


def open_group(action: Action, group_id: int) -> Group:
    action.require_referee("change foes")
    groups = Group.objects.filter(encounter__campaign=action.campaign, encounter__deleted=False)
    live = groups.exclude(encounter__state=State.ENDED).select_related("encounter")
    if group := live.filter(pk=group_id).first():
        return group
    raise Missing("Those foes are no longer here.")


def group_for(
    encounter: Encounter, name: str, count: int, *, hidden: bool, alike: Callable[[Group], bool]
) -> Group:
    """The group that newcomers of this name join. If none is alike, a new and unsaved one."""
    name = name[:1].upper() + name[1:]
    one, many = one_and_many(name)
    kin = _kin(encounter.groups.all(), many)
    if same := next((group for group in kin if group.hidden == hidden and alike(group)), None):
        return same
    require_room_for_groups(encounter, 1)
    # A lone foe keeps its name as typed: "Silas" is not several of "Sila".
    one = name if count == 1 and not kin else one
    return Group(encounter=encounter, name=one, plural=many, highest=0, hidden=hidden)


def muster(action: Action, group: Group, count: int, *, hp: int) -> list[Foe]:
    """Add foes to a group. Numbers run on through every group of that name."""
    encounter = group.encounter
    require_room_for_foes(encounter, count)
    last = max(other.highest for other in _kin(encounter.groups.all(), group.plural))
    action.claim(f"numbers-{encounter.pk}")
    action.write(group, highest=last + count)
    foes = [Foe(group=group, number=last + n, hp=hp) for n in range(1, count + 1)]
    action.create(foes)
    announce(action, foes)
    return foes


def announce(action: Action, foes: Sequence[Foe]) -> None:
    """Of foes who arrive together, all hidden or all in sight."""
    group = foes[0].group
    action.secret = is_hidden(group)
    arrive = " joins the fight" if len(foes) == 1 else " join the fight"
    where = arrive if group.encounter.running else f" prepared for “{group.encounter.name}”"
    action.tell(describe(foes), where, ", hidden" if group.hidden else None)


def roll_in(
    action: Action, kind: type[Field], encounter: Encounter, groups: Sequence[Group]
) -> None:
    """Give late arrivals a place in the order, if the fight has one."""
    if groups and encounter.running and encounter.individual:
        action.changes.save()
        field = kind(action.campaign, encounter)
        for group in (group for group in field.groups if group in groups):
            field.roll_late_initiative(action, group)
            action.lines.append(about(group, f"Initiative {group.initiative}"))


@journalled
def send_in(action: Action, kind: type[Field], *, encounter_id: int) -> None:
    """A prepared encounter joins the running fight. Its foes' numbers run on from those there."""
    waiting, encounter = open_encounter(action, encounter_id), fight(action)
    if waiting == encounter:
        raise Refusal("That is the fight that is running.")
    here, arriving = Field(action.campaign, encounter), Field(action.campaign, waiting)
    if (
        len(here.foes + arriving.foes) > limits.FOES
        or len(here.groups | arriving.groups) > limits.GROUPS
    ):
        raise Refusal(f"An encounter has at most {limits.FOES} foes in {limits.GROUPS} groups.")
    action.claim(f"numbers-{encounter.pk}")
    for group, foes in arriving.groups.items():
        last = max((other.highest for other in _kin(here.groups, group.plural)), default=0)
        action.write(group, encounter_id=encounter.pk, highest=group.highest + last)
        group.encounter = encounter
        for foe in foes:
            action.write(foe, number=foe.number + last)
    action.remove(waiting)
    action.secret = all(map(is_hidden, arriving.groups))
    action.tell("Joining the fight: ", describe(arriving.foes))
    roll_in(action, kind, encounter, list(arriving.groups))


@journalled
def set_hidden(action: Action, *, group_id: int, hidden: bool) -> None:
    group = open_group(action, group_id)
    unseen = list(group.foes.filter(unseen=True))
    if group.hidden != hidden or unseen:
        action.write(group, hidden=hidden)
        for foe in unseen:
            action.write(foe, unseen=False)
        action.secret = is_hidden(group)
        action.tell("Hidden from players: " if hidden else "Revealed: ", bold(group.title))


@journalled
def set_shared(action: Action, *, group_id: int, shared: bool) -> None:
    group = open_group(action, group_id)
    if group.shared != shared:
        action.write(group, shared=shared)
        action.secret = is_hidden(group)
        action.tell(bold(group.title), ": numbers ", "shared" if shared else "no longer shared")


@journalled
def remove_foes(action: Action, *, encounter_id: int, keys: Sequence[str]) -> None:
    field = Field(action.campaign, open_encounter(action, encounter_id))
    leaving = [one for one in field.pick(action.member, keys) if isinstance(one, Foe)]
    if not leaving:
        raise Refusal("Choose the foes to remove first.")
    for foe in leaving:
        action.remove(foe)
    for group, foes in field.groups.items():
        if all(foe.deleted for foe in foes):
            action.remove(group)
    action.secret = all(map(is_hidden, leaving))
    action.tell("Removed: ", describe(leaving))


def _kin(groups: Iterable[Group], plural: str) -> list[Group]:
    return [group for group in groups if group.plural.casefold() == plural.casefold()]
