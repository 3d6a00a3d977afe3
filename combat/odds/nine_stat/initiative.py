"""Who acts first in a 9-stat fight."""

from collections.abc import Sequence

from combat.nine_stat.field import NineStatField
from combat.nine_stat.rounds import initiative_of
from combat.odds.answers import Asker, Odds
from combat.odds.initiative import before_the_foes
from combat.order import Turn
from rules.odds.chances import Chances, Ones
from rules.odds.d20 import Throw


def start(
    asker: Asker[NineStatField], *, encounter_id: int, surprised: Sequence[str], **_: object
) -> Odds:
    field = asker.field_of(encounter_id)

    def totals(turn: Turn) -> Chances[int]:
        throw = Throw.like(initiative_of(Ones(), field, turn, surprised))
        return throw.odds(lambda roll: roll.total)

    return before_the_foes(field, totals)
