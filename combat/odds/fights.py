"""An encounter as it stands, put as the Fight that a forecast plays."""

from collections.abc import Callable
from dataclasses import replace

from characters.models import Character
from combat.field import Combatant, Field
from combat.models import Group
from combat.nine_stat.field import NineStatField
from combat.order import acting_place, order_of
from combat.three_stat.field import ThreeStatField
from combat.three_stat.quivers import Quivers
from combat.three_stat.rounds import sides_to_come
from rules.forecast import fight
from rules.forecast.fight import Fight, Figures, Morale, Turn, rounds_helpless
from rules.forecast.figures import NineStat, ThreeStat
from rules.three_stat.initiative import Side, Sides
from rules.three_stat.morale import NEVER_FIGHTS, Trigger


def three_stat(field: ThreeStatField) -> tuple[Fight[ThreeStat], ...]:
    unarmed = set(Quivers(field).cannot_shoot(field.party))
    weathered = field.encounter.weathered if field.encounter else []
    checked = frozenset(why for why in Trigger if f"{Side.FOES}: {why}" in weathered)

    def figures(one: Combatant) -> ThreeStat:
        return ThreeStat.of(field.fighter(one), ranged=one not in unarmed)

    def morale(group: Group) -> Morale:
        monster = group.three_stat
        score = NEVER_FIGHTS if monster.broken else monster.morale
        return Morale(score, monster.morale_passes, checked)

    return (_fight(field, figures, morale),)


def nine_stat(field: NineStatField) -> tuple[Fight[NineStat], ...]:
    """Both ways, since so much in this game hangs on whether foes gang up."""

    def figures(one: Combatant) -> NineStat:
        return NineStat.of(field.fighter(one), *field.weapons(one)[1:])

    spread = _fight(field, figures, lambda group: None)
    return spread, replace(spread, foes_gang_up=True)


def _fight(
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
