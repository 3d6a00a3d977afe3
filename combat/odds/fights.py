"""An encounter as it stands, put as the Fight that a forecast plays."""

from collections.abc import Callable
from dataclasses import replace

from characters.models import Character
from combat.field import Combatant, Field
from combat.models import Group
from combat.order import acting_place, order_of
from combat.three_stat.rounds import sides_to_come
from rules.forecast import fight
from rules.forecast.fight import Fight, Figures, Morale, Turn, rounds_helpless
from rules.three_stat.initiative import Side, Sides


def fight_of(
    field: Field,
    figures: Callable[[Combatant], Figures],
    morale: Callable[[Group], Morale | None],
) -> Fight[Figures]:
    now, turns = field.campaign.clock, _turns(field)
    running = field.encounter if field.encounter and field.encounter.running else None
    ordered = running is not None and running.individual

    def combatant(one: Combatant) -> fight.Combatant[Figures]:
        plain = fight.Combatant(
            one.key,
            figures(one),
            helpless_for=rounds_helpless(one.conditions_at(now), now),
            fled=one.hp > 0 and not one.is_fighting(now),
            turn=turns.get(one.key, Turn.TO_COME),
        )
        if isinstance(one, Character):
            return replace(plain, rank=one.rank, initiative=initiative(one))
        return plain

    def initiative(row: Character | Group) -> int | None:
        return row.initiative or 0 if ordered else None

    present = (combatant(one) for one in field.party if not field.sits_out(one))
    return Fight(
        party=tuple(one for one in present if not (one.figures.dead or one.fled)),
        groups=tuple(
            fight.Group(group.key, tuple(map(combatant, foes)), morale(group), initiative(group))
            for group, foes in field.groups.items()
        ),
        individual=ordered,
        sides=Sides(running.party_die, running.foes_die) if running and not ordered else None,
    )


def _turns(field: Field) -> dict[str, Turn]:
    """Of those whose turn in this round is not still to come."""
    encounter = field.encounter
    if encounter is None or not encounter.running:
        return {}
    turns: dict[str, Turn] = {}
    if not encounter.individual:
        left = sides_to_come(encounter)
        for side, members in ((Side.PARTY, field.party), (Side.FOES, field.foes)):
            if side not in left and Side.BOTH not in left:
                turns |= {one.key: Turn.OVER for one in members}
    elif acting := acting_place(encounter):
        for turn in order_of(field):
            if turn.place == acting or turn.place < acting:
                state = Turn.BEGUN if turn.place == acting else Turn.OVER
                turns |= {one.key: state for one in turn.members}
    return turns | {one.key: Turn.OVER for one in field.everyone if field.has_acted(one)}
