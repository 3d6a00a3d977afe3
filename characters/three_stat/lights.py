"""Torches and lanterns. A flame ends by the game clock, so time passing rewrites no sheet."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from campaigns.errors import Missing, Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import bold, tag
from characters.models import Character
from characters.services.access import controlled, find, require_control
from characters.services.holders import Holder, marchers
from characters.services.moving import moving
from characters.three_stat.sheets import load_sheets
from characters.three_stat.supplies import Supplies
from rules.catalogue import plain_name
from rules.clock import DAY, TURN, time_left
from rules.three_stat.delving import FLAMES, LAST_LIGHT_WARNING, MAGIC_LIGHTS, Flame


class Light(NamedTuple):
    """`left` is in seconds, and None for a light that never fails."""

    bearer: Character
    name: str
    left: int | None


def lights_of(character: Character, now: int) -> list[Light]:
    stats = character.three_stat
    lights = [
        Light(character, held.name, held.ends_at and held.ends_at - now)
        for held in character.conditions_at(now)
        if held.name in MAGIC_LIGHTS
    ]
    return (
        [Light(character, stats.flame, stats.burns_for(now)), *lights]
        if stats.burns_for(now)
        else lights
    )


def lights(party: Iterable[Character], now: int) -> list[Light]:
    return [light for one in party for light in lights_of(one, now)]


def is_failing(lit: Sequence[Light]) -> bool:
    return bool(lit) and all(one.left is not None and one.left <= LAST_LIGHT_WARNING for one in lit)


@journalled
def kindle(action: Action, *, flame: str, who: Sequence[str] = ()) -> None:
    """Each of `who` lights one. With nobody named, whoever is best placed to."""
    sheets = load_sheets(marchers(action.campaign))
    supplies, party = Supplies.at_hand(action.campaign, sheets), [s.character for s in sheets]
    bearers = [one for one in party if one.key in who]
    if len(bearers) < len(who):
        raise Missing("Only someone alive and marching can carry a light.")
    bearers = bearers or [_volunteer(action, party, supplies, flame)]
    for bearer in bearers:
        require_control(action, bearer)
        _kindle(action, bearer, flame, supplies)
    fuel = FLAMES[flame].fuel
    if len(bearers) == 1:
        action.tell(bold(bearers[0].name), f" lights a {flame}")
    else:
        action.tell(bold(f"{len(bearers)} of the party"), f" light a {flame} each")
    action.lines.append(f"{fuel} left in the party: {supplies.count(fuel):,}")


@journalled
def douse(action: Action, *, character_id: int) -> None:
    bearer = controlled(action, character_id)
    stats, left = bearer.three_stat, _burning(action, bearer)
    action.write(stats, burns_until=None, fuel_left=left)
    action.tell(bold(bearer.name), f" puts out the {stats.flame}, with {time_left(left)} in it")


@journalled
def hand_over(action: Action, *, character_id: int, to: int) -> None:
    """The dead can be relieved of a flame too. A lantern goes along with its own."""
    bearer, taker = controlled(action, character_id), find(action.campaign, to)
    ours, theirs = bearer.three_stat, taker.three_stat
    _burning(action, bearer)
    if theirs.burns_for(action.campaign.clock) or not taker.hp:
        raise Refusal(f"{taker.name} {'has a light already' if taker.hp else 'is dead'}.")
    action.write(theirs, flame=ours.flame, burns_until=ours.burns_until, fuel_left=0)
    action.write(ours, burns_until=None)
    needs = FLAMES[ours.flame].needs
    if needs and (
        vessel := next((i for i in bearer.items.all() if plain_name(i.name) == needs), None)
    ):
        with moving(action) as move:
            move.item(vessel, taker, 1)
    action.tell(bold(taker.name), f" takes the {ours.flame} from ", bold(bearer.name))


def watch_the_lights(action: Action) -> None:
    """Whenever the clock has moved: say what has gone out, and warn before the last one does."""
    before, now = action.changes.was(action.campaign, "clock"), action.campaign.clock
    if now <= before or not now % DAY:  # nobody needs telling at dawn
        return
    party = list(marchers(action.campaign).select_related("three_stat"))
    were, are = lights(party, before), lights(party, now)
    for light in were:
        if light.name in FLAMES and not light.bearer.three_stat.burns_for(now):
            action.mention([light.bearer])
            action.consequences.append(f"{light.bearer.name}’s {light.name} burns out")
    if were and not are:
        action.consequences.append(tag("the party is in the dark", "danger"))
    elif is_failing(are) and not is_failing(were):
        left = time_left(max(light.left or 0 for light in are))
        action.consequences.append(tag(f"the last light dies in {left}", "warning"))


def _volunteer(action: Action, party: list[Character], supplies: Supplies, flame: str) -> Character:
    """Free hands first: whoever carried one last, then a henchman from behind the front."""
    now, needs = action.campaign.clock, FLAMES[flame].needs
    able = [one for one in party if one.is_played_by(action.member) and one.can_act(now)]
    able = [one for one in able if not needs or supplies.count(needs, one)]
    if not able:
        raise Refusal(f"Nobody of yours {f'has a {flame}' if needs else 'can hold a torch'}.")
    return min(
        able,
        key=lambda one: (
            one.three_stat.burns_for(now) > LAST_LIGHT_WARNING,
            one.three_stat.flame != flame,
            not one.employer_id,
            one.level,
            abs(one.rank - 2),
            not supplies.count(FLAMES[flame].fuel, one),
        ),
    )


def _kindle(action: Action, bearer: Character, flame: str, supplies: Supplies) -> None:
    stats, kind = bearer.three_stat, FLAMES[flame]
    if kind.needs and not supplies.count(kind.needs, bearer):
        raise Refusal(f"{bearer.name} has no {flame}.")
    seconds = stats.fuel_left if stats.flame == flame else 0
    if not seconds:
        _take_fuel(action, bearer, kind, supplies)
        seconds = kind.turns * TURN
    action.builds_on(action.campaign, "clock")
    action.write(stats, flame=flame, burns_until=action.campaign.clock + seconds, fuel_left=0)


def _take_fuel(action: Action, bearer: Character, kind: Flame, supplies: Supplies) -> None:
    def may_use(holder: Holder) -> bool:
        return not isinstance(holder, Character) or holder.is_played_by(action.member)

    giver = supplies.spend(
        action, kind.fuel, [bearer, *filter(may_use, supplies.best_stocked(kind.fuel))]
    )
    if giver is None:
        whose = "yours has" if supplies.count(kind.fuel) else "the party has"
        raise Refusal(f"{kind.fuel}: none of {whose} any left.")
    if giver != bearer:
        action.lines.append(f"{kind.fuel}: one from {giver.name}")


def _burning(action: Action, bearer: Character) -> int:
    action.builds_on(action.campaign, "clock")
    if left := bearer.three_stat.burns_for(action.campaign.clock):
        return left
    raise Refusal(f"{bearer.name} has nothing alight.")
