"""The order of play under individual initiative: each character, and each group as one."""

from collections.abc import Sequence
from dataclasses import dataclass

from characters.models import Character
from combat.field import Combatant, Field, is_hidden
from combat.models import Encounter, Group
from rules.turn_order import Place, seems_to_act


@dataclass(frozen=True)
class Turn:
    place: Place
    row: Character | Group
    name: str
    members: Sequence[Combatant]
    standing: bool
    able: bool

    @property
    def hidden(self) -> bool:
        return all(map(is_hidden, [one for one in self.members if one.hp] or self.members))


def order_of(field: Field) -> list[Turn]:
    def turn(row: Character | Group, name: str, members: Sequence[Combatant]) -> Turn:
        place = Place(row.initiative or 0, field.tiebreak(row))
        standing, able = any(one.hp for one in members), any(map(field.takes_turn, members))
        return Turn(place, row, name, members, standing, able)

    turns = [turn(one, one.name, [one]) for one in field.party if not field.sits_out(one)]
    turns += [turn(group, group.title, foes) for group, foes in field.groups.items()]
    return sorted(turns, key=lambda turn: turn.place)


def acting_place(encounter: Encounter) -> Place | None:
    return Place(encounter.turn[0], tuple(encounter.turn[1:])) if encounter.turn else None


def stored(place: Place | None) -> list[int] | None:
    return [place.initiative, *place.tiebreak] if place else None


def turn_at(order: list[Turn], place: Place | None) -> Turn | None:
    return next((turn for turn in order if turn.place == place), None)


def seeming_turn(order: list[Turn], encounter: Encounter) -> tuple[Turn | None, int]:
    """Whose turn players take it to be, and in which round."""
    if (place := acting_place(encounter)) is None:
        return None, encounter.round
    visible = (t.place for t in order if not t.hidden and (t.able or t.place == place))
    seeming, round = seems_to_act(visible, place, encounter.round)
    return turn_at(order, seeming), round
