"""A 9-stat encounter, as the fights that its forecast plays."""

from dataclasses import replace

from combat.field import Combatant
from combat.nine_stat.field import NineStatField
from combat.odds.fights import fight_of
from rules.forecast.fight import Fight
from rules.forecast.figures import NineStat


def fights(field: NineStatField) -> tuple[Fight[NineStat], ...]:
    """Both ways, since so much in this game hangs on whether foes gang up."""

    def figures(one: Combatant) -> NineStat:
        return NineStat.of(field.fighter(one), *field.weapons(one)[1:])

    spread = fight_of(field, figures, lambda group: None)
    return spread, replace(spread, foes_gang_up=True)
