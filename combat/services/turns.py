"""Rounds, and turns taken one by one."""

from campaigns.errors import Missing, Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import Span, bold
from campaigns.sight import secret
from characters.models import Character
from characters.services.access import require_control
from combat.field import Field, is_hidden, running
from combat.models import Encounter
from combat.naming import about
from combat.order import acting_place, order_of, seeming_turn, stored, turn_at
from rules.clock import ROUND
from rules.turn_order import Place, next_place


def fight(action: Action) -> Encounter:
    if encounter := running(action.campaign):
        return encounter
    raise Refusal("No fight is running.")


def pass_round(action: Action, field: Field) -> None:
    """Move the clock on, and say what wears off."""
    before = action.campaign.clock
    action.write(action.campaign, clock=before + ROUND)
    for combatant in field.everyone:
        lasting = combatant.conditions_at(action.campaign.clock)
        for ended in combatant.conditions_at(before):
            if ended not in lasting and combatant.hp:
                action.mention([combatant])
                action.lines.append(about(combatant, f"{combatant.name} is no longer {ended.name}"))


def pass_turn(action: Action, field: Field, encounter: Encounter) -> Span:
    """Give the turn to the next who can act, and return the words for it."""
    order, was = order_of(field), acting_place(encounter)
    place = next_place((turn.place for turn in order if turn.able), was)
    heading = None
    if place is None and any(turn.standing for turn in order):
        pass_round(action, field)
        action.write(encounter, round=encounter.round + 1)
        heading = [bold(f"Round {encounter.round}"), " · "]
        place = next_place((turn.place for turn in order_of(field) if turn.able), None)
    return [heading, give_turn(action, field, encounter, place)]


def give_turn(action: Action, field: Field, encounter: Encounter, place: Place | None) -> Span:
    order = order_of(field)
    action.write(encounter, turn=stored(place))
    real, seeming = turn_at(order, place), seeming_turn(order, place)
    action.mention([real.row] if real else [])
    words = [[bold(turn.name), " to act"] if turn else "nobody can act" for turn in (real, seeming)]
    return secret(*words, unless=real == seeming)


def next_turn(action: Action, field: Field, encounter: Encounter) -> None:
    def seen() -> object:
        turn = seeming_turn(order_of(field), acting_place(encounter))
        return encounter.round, turn and turn.place

    before = seen()
    action.tell(pass_turn(action, field, encounter))
    # To players, a step onto or off a hidden foe is no step at all.
    action.secret = seen() == before


def keep_turn_moving(action: Action) -> None:
    """If the one whose turn it is has fallen or left, the next in order acts."""
    if not action.changes.written or not (encounter := running(action.campaign)):
        return
    if encounter.individual and (place := acting_place(encounter)):
        field = Field(action.campaign, encounter)
        turn = turn_at(order_of(field), place)
        if turn is None or not turn.standing:
            action.lines.append(pass_turn(action, field, encounter))


@journalled
def set_initiative(action: Action, *, key: str, value: int) -> None:
    encounter = fight(action)
    if not encounter.individual:
        raise Refusal("This fight uses side initiative.")
    field = Field(action.campaign, encounter)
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
    action.write(encounter, turn=stored(acting))
    action.secret = is_hidden(turn.row)
    action.tell(bold(turn.name), f": initiative {value}")
