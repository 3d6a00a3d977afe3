"""Who acts first, when everyone has an initiative of their own."""

from collections.abc import Callable

from campaigns.errors import Refusal
from characters.models import Character
from combat.field import Field
from combat.odds.answers import Odds, each_passes
from combat.order import Turn, order_of
from rules.odds.chances import Chances
from rules.odds.initiative import ahead_of


def before_the_foes(field: Field, totals: Callable[[Turn], Chances[int]]) -> Odds:
    able = sorted((turn for turn in order_of(field) if turn.able), key=lambda t: t.place.tiebreak)
    party = [turn for turn in able if isinstance(turn.row, Character)]
    groups = [turn for turn in able if not isinstance(turn.row, Character)]
    if not (party and groups):
        raise Refusal("Initiative has odds once both sides have someone who can act.")
    chances = ahead_of(list(map(totals, party)), list(map(totals, groups)))
    named = [(turn.name, chance) for turn, chance in zip(party, chances, strict=True)]
    return each_passes("Individual initiative", "act before any foe", named)
