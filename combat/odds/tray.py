"""A free roll from the dice tray, in either game."""

from collections.abc import Iterator
from typing import Any

from campaigns.services.talk import free_dice
from combat.odds.answers import Asker, Odds, Table, amount, chance_row
from rules.odds.chances import Chances, chance_that, mean, percent
from rules.odds.formulas import formula_odds
from rules.odds.three_stat import ability_chance, pool_odds

MOST_ROWS = 20


def free_roll(_asker: Asker[Any], *, text: str, extra: int, **_: object) -> Odds:
    dice = free_dice(text, extra)
    if isinstance(dice, int):
        successes = pool_odds(dice)
        line = f"{percent(ability_chance(dice))} for a success · expect {amount(mean(successes))}"
        return Odds(f"A pool of {max(dice, 0)}", line, tables=_at_least("Successes", successes))
    totals = formula_odds(dice)
    line = f"{min(totals):,} to {max(totals):,} · {float(mean(totals)):,.1f} on average"
    return Odds(dice.text, line, tables=_at_least("Total", totals))


def _at_least(head: str, chances: Chances[int]) -> Iterator[Table]:
    marks = sorted(chances)[:: -(-len(chances) // MOST_ROWS)]
    rows = [chance_row(f"{mark:,} or more", chance_that(chances, mark.__le__)) for mark in marks]
    yield Table((head, "Chance"), rows)
