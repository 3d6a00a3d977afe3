"""Ability rolls, morale and loyalty."""

from collections.abc import Sequence

from combat.models import Foe
from combat.odds.answers import Asker, Odds, each_passes, named, names_of
from combat.three_stat.abilities import with_abilities
from combat.three_stat.field import ThreeStatField
from combat.three_stat.morale import groups_to_check, retainers_to_check
from rules.odds.three_stat import ability_chance, loyalty_chance, morale_chance


def ability(
    asker: Asker[ThreeStatField], *, who: Sequence[str], ability: str, extra: int, **_: object
) -> Odds:
    rollers = with_abilities(asker.rollers(who))
    chances = [
        (one.name, ability_chance(getattr(one.three_stat, ability) + extra)) for one in rollers
    ]
    odds = each_passes(f"{ability.upper()}: {names_of(rollers)}", "succeed", chances)
    return named(ability.upper(), odds)


def morale(asker: Asker[ThreeStatField], *, whom: Sequence[str], modifier: int) -> Odds:
    asker.require_referee()
    chosen = [one.group for one in asker.pick(whom) if isinstance(one, Foe)]
    chances = [
        (group.title, morale_chance(group.three_stat.morale, modifier=modifier))
        for group in groups_to_check(asker.field, chosen)
    ]
    return named("Morale", each_passes("Morale", "hold", chances))


def loyalty(asker: Asker[ThreeStatField], *, whom: Sequence[str], modifier: int) -> Odds:
    if not whom:
        asker.require_referee()
    chances = [
        (one.name, loyalty_chance(one.three_stat.loyalty, modifier=modifier))
        for one in retainers_to_check(asker.field, asker.rollers(whom))
    ]
    return named("Loyalty", each_passes("Loyalty", "stay", chances))
