"""Initiative, rolled once a fight, and moving the turn on."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.errors import Missing, Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import bold
from characters.models import Character
from characters.services.access import require_control
from combat.field import is_hidden, running
from combat.naming import about, describe
from combat.nine_stat import narration
from combat.nine_stat.field import NineStatField, poise_of, stats_of
from combat.nine_stat.might import rerollable
from combat.order import Turn, acting_place, order_of
from combat.services.encounters import ONE_FIGHT, begin
from combat.services.turns import fight, give_turn, next_turn
from rules.dice import Dice
from rules.nine_stat.checks import D20
from rules.nine_stat.creature import Stance
from rules.nine_stat.turn import roll_initiative
from rules.turn_order import next_place

PARTY, FOES = "party", "foes"


@journalled
@rerollable("start", apart=True)
def start(
    action: Action, *, encounter_id: int, surprised: Sequence[str] = (), reveal: bool = False
) -> None:
    """With nobody `surprised` it is a frontal attack. That takes keys, "party" and "foes"."""
    encounter = begin(action, encounter_id, reveal=reveal)
    action.write(encounter, individual=True)
    field = NineStatField(action.campaign, encounter)
    action.write(encounter, entered=[one.key for one in field.party if field.is_fighting(one)])
    for one in field.everyone:
        action.write(poise_of(one), spent=[], trigger="", parrying=False, turn_began=None)
    for one in field.party:
        action.write(one.nine_stat, rested=False)

    rolls = {}
    for turn in sorted(order_of(field), key=lambda turn: (turn.place.tiebreak[0], turn.row.pk)):
        roll = rolls[turn.row.key] = initiative_of(action.dice, field, turn, surprised)
        action.write(turn.row, initiative=roll.total)
    order = order_of(field)
    for turn in order:
        said = narration.rolled(field, rolls[turn.row.key])
        action.details.append(about(turn.row, f"{turn.name} ", said))
    if seen := [foe for foe in field.foes if not is_hidden(foe)]:
        action.lines.append(["Against ", describe(seen)])
    first = give_turn(
        action, field, encounter, next_place((t.place for t in order if t.able), None)
    )
    action.tell(bold("Surprise!" if surprised else "The fight begins"), " · ", first)


def initiative_of(dice: Dice, field: NineStatField, turn: Turn, surprised: Sequence[str]) -> D20:
    side = PARTY if isinstance(turn.row, Character) else FOES
    together = replace(field.fighter(turn.members[0]), name=turn.name)
    caught = side in surprised or turn.row.key in surprised
    return roll_initiative(dice, together, surprise=bool(surprised), surprised=caught)


@journalled
@rerollable("next", apart=True)
def advance(action: Action) -> None:
    action.require_referee("move the fight on")
    encounter = fight(action)
    next_turn(action, NineStatField(action.campaign, encounter), encounter)


def stand_down(action: Action) -> None:
    """When a fight ends nobody is in melee any more, or waiting to react."""
    if action.has_claimed(ONE_FIGHT) and not running(action.campaign):
        for one in NineStatField(action.campaign, None).party:
            action.write(one.nine_stat, spent=[], trigger="", parrying=False)
            if one.nine_stat.stance == Stance.MELEE:
                action.write(one.nine_stat, stance=Stance.RANGED.value)


@journalled
def swap(action: Action, *, key: str) -> None:
    """Go before the one ahead, where the rules leave a tie to be agreed."""
    encounter = fight(action)
    field = NineStatField.for_action(action)
    if not key.startswith("c"):
        action.require_referee("order the foes")
    order = [turn for turn in order_of(field) if turn.standing]
    at = next((place for place, turn in enumerate(order) if turn.row.key == key), None)
    if at is None:
        raise Missing("They are not in this fight.")
    pair = order[max(at - 1, 0)], order[at]
    if isinstance(pair[1].row, Character) and not pair[0].row.key.startswith("g"):
        mine = [
            t.row
            for t in pair
            if isinstance(t.row, Character) and t.row.is_played_by(action.member)
        ]
        require_control(action, mine[0] if mine else pair[1].row)
    if not at or not pair[0].place.ties_with(pair[1].place):
        raise Refusal(f"{pair[1].name} is not tied with the one ahead.")
    for turn, other in (pair, pair[::-1]):
        action.write(stats_of(turn.row), seat=other.place.tiebreak[-1])
    give_turn(action, field, encounter, acting_place(encounter))
    action.secret = any(turn.hidden for turn in pair)
    action.tell(bold(pair[1].name), " goes before ", bold(pair[0].name))
