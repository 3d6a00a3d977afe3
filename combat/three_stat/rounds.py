"""Initiative, by side or by combatant, and moving the fight on."""

from campaigns.journal.action import Action, journalled
from campaigns.journal.story import Span, bold, faces
from combat.field import Field, is_hidden
from combat.models import Encounter
from combat.naming import about, describe
from combat.order import order_of
from combat.services.encounters import begin
from combat.services.turns import fight, give_turn, next_turn, pass_time
from combat.three_stat.meeting import surprise
from rules.three_stat.initiative import Side, Sides, roll_initiative, roll_sides
from rules.turn_order import next_place

ACTS = {Side.PARTY: "party acts", Side.FOES: "foes act", Side.BOTH: "both sides act at once"}
# Who acts in a tied round, by its phase.
_IN_A_TIE = (Side.BOTH, Side.FOES, Side.PARTY)


def sides_to_come(encounter: Encounter) -> tuple[Side, ...]:
    """The side that acts now, and the other if it has not yet."""
    phases = Sides(encounter.party_die, encounter.foes_die).phases
    if phases == (Side.BOTH,):
        return _IN_A_TIE[encounter.phase :][:1]
    return phases[encounter.phase :]


def side_left_out(field: Field, encounter: Encounter) -> Side | None:
    """The side that ending a tied round now would drop. Hidden foes must not decide it."""
    if sides_to_come(encounter) != (Side.BOTH,):
        return None
    seen = [foe for foe in field.foes if not is_hidden(foe)]
    waiting = any(field.can_act(foe) and not field.has_acted(foe) for foe in seen)
    if waiting or not any(map(field.has_acted, seen)):
        return Side.FOES
    return None if any(map(field.has_acted, field.party)) else Side.PARTY


@journalled
def start(
    action: Action,
    *,
    encounter_id: int,
    individual: bool = False,
    surprises: bool = False,
    reveal: bool = False,
) -> None:
    encounter = begin(action, encounter_id, reveal=reveal)
    field = Field(action.campaign, encounter)
    action.write(encounter, entered=[one.key for one in field.party if field.is_fighting(one)])
    if surprises:
        surprise(action, field)
    if seen := [foe for foe in field.foes if not is_hidden(foe)]:
        action.lines.append(["Against ", describe(seen)])
    action.tell(bold("The fight begins"), " · ", _roll(action, field, encounter, individual))


@journalled
def reroll(action: Action, *, individual: bool) -> None:
    """Begin this round's order again, in either style."""
    action.require_referee("roll initiative")
    encounter = fight(action)
    words = _roll(action, Field(action.campaign, encounter), encounter, individual)
    action.tell(bold("New initiative"), " · ", words)


@journalled
def advance(action: Action, *, each_side: bool = False) -> None:
    """With `each_side`, a tied round waits for a side that has not acted."""
    action.require_referee("move the fight on")
    encounter = fight(action)
    field = Field(action.campaign, encounter)
    if encounter.individual:
        next_turn(action, field, encounter)
    elif later := sides_to_come(encounter)[1:]:
        action.write(encounter, phase=encounter.phase + 1)
        action.tell(f"Round {encounter.round} · ", bold(ACTS[later[0]]))
    elif each_side and (side := side_left_out(field, encounter)):
        action.write(encounter, phase=_IN_A_TIE.index(side))
        action.tell(f"Round {encounter.round} · ", bold(ACTS[side]), ", in the same moment")
    else:
        pass_time(action, field)
        action.write(encounter, round=encounter.round + 1)
        action.tell(bold(f"Round {encounter.round}"), " · ", _roll(action, field, encounter, False))


def _roll(action: Action, field: Field, encounter: Encounter, individual: bool) -> Span:
    action.write(encounter, individual=individual, phase=0)
    if individual:
        return _roll_each(action, field, encounter)
    sides = roll_sides(action.dice)
    now, tied = action.campaign.clock, sides.phases == (Side.BOTH,)
    owed = [
        one.key for one in field.everyone if tied and one.can_act(now) and not field.sits_out(one)
    ]
    action.write(encounter, party_die=sides.party, foes_die=sides.foes, owed=owed, turn=None)
    dice = ["party ", faces([sides.party]), " foes ", faces([sides.foes])]
    return [*dice, f" → {ACTS[sides.phases[0]]}"]


def _roll_each(action: Action, field: Field, encounter: Encounter) -> Span:
    action.write(encounter, owed=[])
    for turn in sorted(order_of(field), key=lambda turn: turn.place.tiebreak):
        face = roll_initiative(action.dice, turn.name) if turn.standing else None
        action.write(turn.row, initiative=face)
    order = [turn for turn in order_of(field) if turn.standing]
    action.details += [about(t.row, faces([t.place.initiative]), f" {t.name}") for t in order]
    first = next_place((turn.place for turn in order if turn.able), None)
    return give_turn(action, field, encounter, first)
