"""Nerve: the foes' morale, and the loyalty of retainers."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.errors import Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import Span, bold, faces, tag
from campaigns.sight import secret
from characters.models import Character
from combat.field import Combatant, is_hidden, require_command
from combat.models import Foe, Group
from combat.naming import about, describe, file_lines, verb
from combat.services.conditions import afflict
from combat.services.groups import open_group
from combat.services.turns import fight
from combat.three_stat.field import ThreeStatField
from rules.conditions import FLED, QUITTING, SURRENDERED, Inflicted, affliction
from rules.three_stat.initiative import Side
from rules.three_stat.morale import (
    NEVER_CHECKS,
    PASSES_NEEDED,
    Nerve,
    Trigger,
    check_loyalty,
    check_morale,
    triggers,
)

WAYS_OUT = {"flee": FLED, "surrender": SURRENDERED, "fight": ""}


class Prompt(NamedTuple):
    side: Side
    why: Trigger


def suffered(field: ThreeStatField, side: Side) -> list[Trigger]:
    """What the side has been through and not yet checked for. Foes in hiding are not counted."""
    if field.encounter is None or not field.encounter.running:
        return []
    members: list[Combatant] = [foe for foe in field.foes if not is_hidden(foe)]
    if side is Side.PARTY:
        members = [one for one in field.party if one.key in field.encounter.entered]
    down = sum(one.is_beaten(field.campaign.clock) for one in members)
    reached = triggers(size=len(members), dead=sum(not one.hp for one in members), down=down)
    return [why for why in reached if f"{side}: {why}" not in field.encounter.weathered]


def prompts(field: ThreeStatField) -> list[Prompt]:
    checkers = {Side.FOES: _shakeable(field), Side.PARTY: _retainers_in_peril(field)}
    return [
        Prompt(side, why[-1])
        for side, anyone in checkers.items()
        if anyone and (why := suffered(field, side))
    ]


@journalled
def roll_morale(action: Action, *, whom: Sequence[str] = (), modifier: int = 0) -> None:
    """For the groups of `whom`; with nobody chosen, for every group that could still break."""
    action.require_referee("check morale")
    fight(action)
    field = ThreeStatField.for_action(action)
    chosen = [one.group for one in field.pick(action.member, whom) if isinstance(one, Foe)]
    groups = groups_to_check(field, chosen)
    if not chosen:
        _weather(action, field, Side.FOES)
    for group in groups:
        monster = group.three_stat
        nerve = check_morale(
            action.dice, monster.morale, modifier=modifier, label=f"Morale of {group.title}"
        )
        action.write(
            monster, broken=not nerve.holds, morale_passes=monster.morale_passes + nerve.holds
        )
        result = bold("holds") if nerve.holds else tag("breaks", "danger")
        working = secret(_working(nerve), unless=group.shared)
        action.lines.append(about(group, f"{group.title}", working, " → ", result))
    action.secret = all(map(is_hidden, groups))
    action.tell(bold("Morale"))


@journalled
def let_it_pass(action: Action, *, side: str) -> None:
    action.require_referee("waive a check")
    if _weather(action, ThreeStatField.for_action(action), Side(side)):
        action.secret = True
        action.tell("No check for the ", bold(side), " this time")


@journalled
def give_way(action: Action, *, group_id: int, way: str) -> None:
    """Any group can, whether or not it has failed a check."""
    field = ThreeStatField.for_action(action)
    wanted = open_group(action, group_id)
    group = next((group for group in field.groups if group == wanted), None)
    if group is None:
        raise Refusal("Those foes are not in the running fight.")
    foes = [foe for foe in field.groups[group] if field.is_fighting(foe) and field.can_act(foe)]
    if not foes and WAYS_OUT[way]:
        raise Refusal(f"{group.title}: none is able to {way}.")
    action.write(group.three_stat, broken=False)
    for foe in foes if WAYS_OUT[way] else ():
        afflict(action, foe, Inflicted(affliction(WAYS_OUT[way]), None))
    on = "" if WAYS_OUT[way] else " on"
    action.secret = is_hidden(group)
    action.tell(
        describe(foes) if foes else bold(group.title), verb(foes, f" {way}s", f" {way}"), on
    )


@journalled
def roll_loyalty(action: Action, *, whom: Sequence[str] = (), modifier: int = 0) -> None:
    """In a fight, those who fail flee to camp. With nobody chosen, all who march check."""
    field = ThreeStatField.for_action(action)
    chosen = field.pick(action.member, whom)
    if not whom:
        action.require_referee("check every retainer’s loyalty")
        _weather(action, field, Side.PARTY)
    require_command(action, chosen)
    retainers = retainers_to_check(field, chosen)
    full: list[Span] = []
    failed = []
    for one in retainers:
        nerve = check_loyalty(
            action.dice, one.three_stat.loyalty, modifier=modifier, label=f"{one.name}’s loyalty"
        )
        fleeing = field.encounter is not None and not field.sits_out(one)
        result = "stays" if nerve.holds else "flees" if fleeing else QUITTING
        full.append([one.name, _working(nerve), " → ", bold(result)])
        if not nerve.holds:
            failed.append(f"{one.name} {result}")
            afflict(action, one, Inflicted(affliction(FLED if fleeing else QUITTING), None))
            action.write(one, in_camp=one.in_camp or fleeing)
    action.mention(retainers)
    action.tell(bold("Loyalty"), " of ", describe(retainers))
    file_lines(action, full, " · ".join(failed) or "All stay.", hidden=False)


def groups_to_check(field: ThreeStatField, chosen: Sequence[Group]) -> list[Group]:
    if groups := list(dict.fromkeys(chosen)) or _shakeable(field):
        return groups
    raise Refusal("No group has morale to check: they are beaten, fearless, or have held twice.")


def retainers_to_check(field: ThreeStatField, chosen: Sequence[Combatant]) -> list[Character]:
    retainers = [one for one in chosen if isinstance(one, Character) and one.employer_id and one.hp]
    if retainers := retainers if chosen else _retainers_in_peril(field):
        return retainers
    raise Refusal("There is no retainer to check.")


def _shakeable(field: ThreeStatField) -> list[Group]:
    return [
        group
        for group, foes in field.groups.items()
        if not is_hidden(group)
        and any(map(field.can_act, foes))
        and group.three_stat.morale < NEVER_CHECKS
        and group.three_stat.morale_passes < PASSES_NEEDED
        and not group.three_stat.broken
    ]


def _retainers_in_peril(field: ThreeStatField) -> list[Character]:
    return [
        one for one in field.party if one.employer_id and not one.in_camp and field.can_act(one)
    ]


def _weather(action: Action, field: ThreeStatField, side: Side) -> bool:
    if not (field.encounter and (due := suffered(field, side))):
        return False
    weathered = [*field.encounter.weathered, *(f"{side}: {why}" for why in due)]
    action.write(field.encounter, weathered=weathered)
    return True


def _working(nerve: Nerve) -> Span:
    return [" ", faces(nerve.faces), f" v {nerve.score}"] if nerve.faces else f" at {nerve.score}"
