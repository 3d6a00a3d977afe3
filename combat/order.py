"""The order of play under individual initiative: each character, and each group as one."""

from dataclasses import dataclass

from characters.models import Character
from combat.field import Field, is_hidden
from combat.models import Encounter, Group
from rules.turn_order import Place, seems_to_act


@dataclass(frozen=True)
class Turn:
    place: Place
    row: Character | Group
    name: str
    standing: bool
    able: bool


def order_of(field: Field) -> list[Turn]:
    """On a tie characters go before foes, and the longer-serving first."""
    turns = [
        Turn(Place(one.initiative or 0, (0, one.pk)), one, one.name, one.hp > 0, field.can_act(one))
        for one in field.party
    ]
    for group, foes in field.groups.items():
        place, standing = Place(group.initiative or 0, (1, group.pk)), any(foe.hp for foe in foes)
        turns.append(Turn(place, group, group.title, standing, any(map(field.can_act, foes))))
    return sorted(turns, key=lambda turn: turn.place)


def acting_place(encounter: Encounter) -> Place | None:
    return Place(encounter.turn[0], tuple(encounter.turn[1:])) if encounter.turn else None


def stored(place: Place | None) -> list[int] | None:
    return [place.initiative, *place.tiebreak] if place else None


def turn_at(order: list[Turn], place: Place | None) -> Turn | None:
    return next((turn for turn in order if turn.place == place), None)


def seeming_turn(order: list[Turn], place: Place | None) -> Turn | None:
    """Whose turn players take it to be."""
    visible = (t.place for t in order if not is_hidden(t.row) and (t.able or t.place == place))
    return turn_at(order, seems_to_act(visible, place)) if place else None
