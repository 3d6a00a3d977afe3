"""A 3-stat encounter, as the fights that its forecast plays."""

from combat.field import Combatant
from combat.models import Group
from combat.odds.fights import fight_of
from combat.three_stat.field import ThreeStatField
from combat.three_stat.quivers import Quivers
from rules.forecast.fight import Fight, Morale
from rules.forecast.figures import ThreeStat
from rules.three_stat.initiative import Side
from rules.three_stat.morale import NEVER_FIGHTS, Trigger


def fights(field: ThreeStatField) -> tuple[Fight[ThreeStat], ...]:
    unarmed = set(Quivers(field).cannot_shoot(field.party))
    weathered = field.encounter.weathered if field.encounter else []
    checked = frozenset(why for why in Trigger if f"{Side.FOES}: {why}" in weathered)

    def figures(one: Combatant) -> ThreeStat:
        return ThreeStat.of(field.fighter(one), ranged=one not in unarmed)

    def morale(group: Group) -> Morale:
        monster = group.three_stat
        score = NEVER_FIGHTS if monster.broken else monster.morale
        return Morale(score, monster.morale_passes, checked)

    return (fight_of(field, figures, morale),)
