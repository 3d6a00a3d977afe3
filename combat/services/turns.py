"""Rounds, and turns taken one by one."""

from collections.abc import Sequence

from campaigns.errors import Conflict, Missing, Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import Span, bold
from campaigns.sight import secret
from characters.models import Character
from characters.services.access import require_control
from combat.field import Combatant, Field, is_hidden, require_command, running
from combat.models import Encounter
from combat.naming import describe, verb
from combat.order import acting_place, order_of, seeming_turn, stored, turn_at
from rules.clock import DAY, ROUND, Duration, roll_duration
from rules.turn_order import Place, next_place
from rules.words import counted

MOST_DAYS = 3650


def fight(action: Action) -> Encounter:
    if encounter := running(action.campaign):
        return encounter
    raise Refusal("No fight is running.")


def pass_time(action: Action, field: Field, seconds: int = ROUND) -> None:
    """Move the clock on, and say what wears off."""
    before, action.ends_offers = action.campaign.clock, True
    action.write(action.campaign, clock=before + seconds)
    freed: dict[str, list[Combatant]] = {}
    for combatant in field.everyone:
        lasting = combatant.conditions_at(action.campaign.clock)
        for ended in combatant.conditions_at(before):
            if ended not in lasting and combatant.hp:
                freed.setdefault(ended.name, []).append(combatant)
    for name, theirs in freed.items():
        action.mention(theirs)
        line = [describe(theirs), verb(theirs, " is", " are"), f" no longer {name}"]
        action.lines.append(secret(line, unless=not all(map(is_hidden, theirs))))


@journalled
def let_time_pass(action: Action, *, duration: Duration) -> None:
    action.require_referee("move the clock")
    rolled = roll_duration(action.dice, duration, "Time passes")
    if rolled.seconds > MOST_DAYS * DAY:
        raise Refusal(f"The clock moves at most {MOST_DAYS:,} days at a time.")
    pass_time(action, Field(action.campaign, running(action.campaign)), rolled.seconds)
    action.tell("Time passes: ", bold(counted(max(1, rolled.amount.total), rolled.unit)))


def pass_turn(action: Action, field: Field, encounter: Encounter) -> Span:
    """Give the turn to the next who can act, and return the words for it."""
    order = order_of(field)
    before = seeming_turn(order, encounter)
    place = next_place((turn.place for turn in order if turn.able), acting_place(encounter))
    new_round = place is None and any(turn.standing for turn in order)
    if new_round:
        pass_time(action, field)
        action.write(encounter, round=encounter.round + 1)
        place = next_place((turn.place for turn in order_of(field) if turn.able), None)
    words = give_turn(action, field, encounter, place)
    _, round = seeming_turn(order_of(field), encounter)
    heading: Span = [bold(f"Round {encounter.round}"), " · "]
    return [secret(heading if new_round else None, heading if round > before[1] else None), words]


def give_turn(action: Action, field: Field, encounter: Encounter, place: Place | None) -> Span:
    order = order_of(field)
    action.ends_offers |= encounter.turn != stored(place)
    action.write(encounter, turn=stored(place))
    real, (seeming, _) = turn_at(order, place), seeming_turn(order, encounter)
    if real:
        action.mention([real.row])
        field.begin_turn(action, real.members)
    words = [[bold(turn.name), " to act"] if turn else "nobody can act" for turn in (real, seeming)]
    return secret(*words, unless=real == seeming)


def next_turn(action: Action, field: Field, encounter: Encounter) -> None:
    before = _seen(field, encounter)
    action.tell(pass_turn(action, field, encounter))
    # To players, a step onto a hidden foe is no step at all.
    action.secret = _seen(field, encounter) == before


@journalled
def end_turn(action: Action, kind: type[Field], *, who: Sequence[str], round: int) -> None:
    """It names the turn that it ends, so a second tap or a stale page cannot end another."""
    encounter, field = fight(action), kind.for_action(action)
    if not encounter.individual:
        raise Refusal("This fight uses side initiative, so the referee moves it on.")
    one = field.pick_one(action.member, who, "to end their turn")
    require_command(action, [one])
    order = order_of(field)
    seeming, seeming_round = seeming_turn(order, encounter)
    if not seeming or one not in seeming.members or round != seeming_round:
        raise Conflict(f"That turn is over, or is not {one.name}’s.")
    action.tell(bold(seeming.name), " is done")
    if seeming != turn_at(order, acting_place(encounter)):
        # a hidden foe is acting, which players must not be told
        return
    action.dice.keep_behind_screen(c.key for c in field.party if not c.is_played_by(action.member))
    before, told = _seen(field, encounter), len(action.lines)
    words = pass_turn(action, field, encounter)
    moved = _seen(field, encounter) != before
    action.lines[told:] = [secret(line, unless=moved) for line in action.lines[told:]]
    action.tell(action.title, secret([" · ", words], unless=moved))


def _seen(field: Field, encounter: Encounter) -> object:
    turn, round = seeming_turn(order_of(field), encounter)
    return round, turn and turn.place


def keep_turn_moving(kind: type[Field], action: Action) -> None:
    """If the one whose turn it is has fallen or left, the next in order acts."""
    if not action.changes.written or not (encounter := running(action.campaign)):
        return
    if encounter.individual and (place := acting_place(encounter)):
        field = kind(action.campaign, encounter)
        turn = turn_at(order_of(field), place)
        if turn is None or not turn.standing:
            field.screen_dice(action)
            told = len(action.lines)
            action.lines.insert(told, pass_turn(action, field, encounter))


@journalled
def set_initiative(action: Action, kind: type[Field], *, key: str, value: int) -> None:
    encounter = fight(action)
    if not encounter.individual:
        raise Refusal("This fight uses side initiative.")
    field = kind(action.campaign, encounter)
    order, acting = order_of(field), acting_place(encounter)
    if not key.startswith("c"):
        action.require_referee("set a foe’s initiative")
    turn = next((turn for turn in order if turn.row.key == key), None)
    if turn is None:
        raise Missing("They are not in this fight.")
    if isinstance(turn.row, Character):
        require_control(action, turn.row)
    if turn.row.initiative == value:
        return
    first = next_place((one.place for one in order if one.able), None)
    fresh = (
        encounter.round == 1 and acting == first and not any(map(field.has_acted, field.everyone))
    )
    action.write(turn.row, initiative=value)
    if fresh:  # people are still typing their dice in, so the turn goes to whoever is now first
        acting = next_place((one.place for one in order_of(field) if one.able), None)
    elif turn.place == acting:
        acting = Place(value, turn.place.tiebreak)
    give_turn(action, field, encounter, acting)
    action.secret = turn.hidden
    action.tell(bold(turn.name), f": initiative {value}")
