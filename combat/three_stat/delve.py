"""Dungeon turns, and days. Whatever ends by the clock ends by itself; this does the rest."""

from campaigns.journal.action import Action, journalled
from campaigns.journal.edits import Edit, apply_edit
from campaigns.journal.story import Span, bold, faces, tag
from campaigns.sight import secret
from characters.models import BookSpell, Character, Delve
from characters.services.holders import with_items
from characters.three_stat.retainers import pay_wages
from characters.three_stat.supplies import Supplies
from combat.field import running
from combat.services.turns import pass_time
from combat.three_stat.field import ThreeStatField
from rules.carriers import Sort
from rules.clock import TURN, day_and_hour, until_dawn
from rules.three_stat.delving import (
    DAYS_BETWEEN_RESTS,
    HEALED_IN_A_DAY,
    RATIONS,
    TURNS_BETWEEN_RESTS,
    Day,
)
from rules.three_stat.meeting import roll_chance, roll_distance
from rules.three_stat.profile import changed_hp
from rules.words import counted, roll_call

MOST_NAMED = 6


def rest_due(unrested: int, limit: int) -> str:
    return "" if unrested < limit else "a rest is due" if unrested == limit else "a rest is overdue"


@journalled
def next_turn(action: Action, *, resting: bool = False) -> None:
    field = _between_fights(action)
    delve = field.delve
    unrested = 0 if resting else delve.turns_unrested + 1
    action.write(delve, turn=delve.turn + 1, turns_unrested=unrested)
    action.tell(bold(f"Turn {delve.turn}"), ", spent resting" if resting else None)
    pass_time(action, field, TURN)
    if delve.checks_on(delve.turn):
        action.lines.append(secret(_wandering(action, delve.wandering_chance, underground=True)))
    if due := rest_due(unrested, TURNS_BETWEEN_RESTS):
        action.lines.append(tag(due, "warning"))


@journalled
def next_day(action: Action, *, manner: str, days: int = 1) -> None:
    """On to dawn: everyone eats and is paid, spells come back, and a day of rest heals."""
    field, day = _between_fights(action), Day(manner)
    delve, party = field.delve, [one for one in field.party if one.hp]
    unrested = 0 if day.heals else delve.days_unrested + days
    action.write(delve, turn=0, turns_unrested=0, days_unrested=unrested)
    pass_time(action, field, until_dawn(action.campaign.clock, days))
    spent = {Day.TRAVEL: "on the move", Day.REST: "of rest", Day.TOWN: "in town"}[day]
    action.tell(
        bold(day_and_hour(action.campaign.clock)), f", after {counted(days, 'day')} {spent}"
    )
    if day.in_the_wild:
        action.lines += _eat(action, field, party, days)
    action.lines += pay_wages(action, party, days)
    resting = party if day.heals else [one for one in party if one.in_camp]
    action.lines += [_heal(action, field, resting, days), _regain_spells(action, party)]
    for number in range(1, days + 1) if day.in_the_wild and delve.daily_chance else ():
        check = _wandering(action, delve.daily_chance, underground=False)
        action.lines.append(secret([f"Day {number} of {days}. " if days > 1 else None, check]))
    if due := rest_due(unrested, DAYS_BETWEEN_RESTS):
        action.lines.append(tag(due.replace("a rest", "a day of rest"), "warning"))


@journalled
def edit_delve(action: Action, *, edit: Edit) -> None:
    action.require_referee("run the delve")
    delve = Delve.of(action.campaign)
    if words := apply_edit(action, delve, edit):
        action.secret = edit.field != "place"
        arrival = not action.secret and delve.place
        action.tell(
            *("The party is at ", bold(delve.place)) if arrival else (bold("Delve"), ": ", words)
        )


def _between_fights(action: Action) -> ThreeStatField:
    action.require_referee("move the clock")
    if encounter := running(action.campaign):
        action.warn("A fight is still running.")
    return ThreeStatField(action.campaign, encounter)


def _wandering(action: Action, chance: int, *, underground: bool) -> Span:
    check = roll_chance(action.dice, chance, "Wandering monsters")
    line: list[Span] = ["Wandering check ", faces([check.face]), f" v {chance} in 6 → "]
    if not check.happens:
        return [*line, "nothing ", tag("secret")]
    line.append(tag("something comes", "danger"))
    if underground:
        dice, feet = roll_distance(action.dice)
        line += [" at ", faces(dice), " ", bold(f"{feet}′")]
    return [*line, " ", tag("secret")]


def _eat(action: Action, field: ThreeStatField, party: list[Character], days: int) -> list[Span]:
    """One's own food first, then the carriers', then that of whoever has the most."""
    larders = [c for c in action.campaign.carriers.all() if c.sort not in (Sort.HOARD, Sort.STORE)]
    supplies = Supplies([field.sheets[one.key] for one in party], with_items(larders))
    eaten, hungry = 0, dict[str, str]()
    for _ in range(days):
        without = [one for one in party if not supplies.spend(action, RATIONS, [one])]
        for one in without:
            if not supplies.spend(action, RATIONS, supplies.best_stocked(RATIONS)):
                hungry[one.key] = one.name
                eaten -= 1
        eaten += len(party)
    names = roll_call(list(hungry.values()), MOST_NAMED)
    return [
        f"Rations eaten: {eaten:,}, leaving {supplies.count(RATIONS):,}" if party else None,
        [tag("hungry", "warning"), f" {names}"] if hungry else None,
    ]


def _heal(action: Action, field: ThreeStatField, party: list[Character], days: int) -> Span:
    healed = []
    for one in party:
        hp = changed_hp(one.hp, HEALED_IN_A_DAY * days, field.profile(one).max_hp.value)
        if hp > one.hp:
            healed.append(f"{one.name} +{hp - one.hp}")
            action.write(one, hp=hp)
    return f"Healed: {', '.join(healed)}" if healed else None


def _regain_spells(action: Action, party: list[Character]) -> Span:
    spent = list(BookSpell.objects.filter(character__in=party, cast__gt=0))
    regained = sum(known.cast for known in spent)
    for known in spent:
        action.write(known, cast=0)
    return f"{counted(regained, 'spell')} regained" if regained else None
