"""Who acts first in a 3-stat fight."""

from combat.odds.answers import Asker, Odds, dotted, spread_of
from combat.odds.initiative import before_the_foes
from combat.odds.three_stat import meeting
from combat.three_stat.field import ThreeStatField
from rules.odds.chances import percent
from rules.odds.initiative import die_odds, sides_odds
from rules.three_stat.initiative import Side

FIRST = {Side.PARTY: "party first", Side.BOTH: "at once", Side.FOES: "foes first"}


def start(
    asker: Asker[ThreeStatField],
    *,
    encounter_id: int,
    individual: bool,
    surprises: bool,
    **_: object,
) -> Odds:
    odds = _initiative(asker.field_of(encounter_id), individual)
    if not surprises:
        return odds
    surprise = meeting.surprise(asker)
    line = dotted(f"{surprise.brief} one side is surprised", odds.line.partition(" · ")[0])
    return Odds("Surprise, then initiative", line, tables=[*surprise.tables, *odds.tables])


def reroll(asker: Asker[ThreeStatField], *, individual: bool) -> Odds:
    asker.require_referee()
    return _initiative(asker.field, individual)


def _initiative(field: ThreeStatField, individual: bool) -> Odds:
    if individual:
        return before_the_foes(field, lambda _turn: die_odds())
    sides = sides_odds()
    chances = {words: sides[side] for side, words in FIRST.items()}
    line = dotted(*(f"{percent(chance)} {words}" for words, chance in chances.items()))
    return Odds("Side initiative", line, tables=[spread_of("Each round", chances)])
