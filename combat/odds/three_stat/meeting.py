"""Wandering checks, surprise, reactions and hiring."""

from collections.abc import Sequence

from campaigns.errors import Refusal
from combat.odds.answers import Asker, Odds, amount, dotted, spread_of
from combat.three_stat.field import ThreeStatField
from combat.three_stat.meeting import SURPRISES
from rules.odds.chances import NEVER, chance_that, mapped, percent
from rules.odds.meeting import answer_odds, hiring_chances, in_six, mood_odds, surprise_odds
from rules.three_stat.delving import Day
from rules.three_stat.meeting import KIND_MOODS, SURPRISE_CHANCE, UNKIND_MOODS
from rules.words import counted


def next_turn(asker: Asker[ThreeStatField], **_: object) -> Odds:
    asker.require_referee()
    delve = asker.field.delve
    return _wandering("Next turn", delve.wandering_chance, int(delve.checks_on(delve.turn + 1)))


def next_day(asker: Asker[ThreeStatField], *, manner: str, days: int) -> Odds:
    asker.require_referee()
    checks = days if Day(manner).in_the_wild else 0
    return _wandering(
        f"{counted(days, 'day')} outside town", asker.field.delve.daily_chance, checks
    )


def surprise(
    asker: Asker[ThreeStatField], *, party: int = SURPRISE_CHANCE, foes: int = SURPRISE_CHANCE
) -> Odds:
    asker.require_referee()
    caught = surprise_odds(party, foes)
    ours, theirs = (caught.get(alone, NEVER) for alone in ((True, False), (False, True)))
    table = spread_of("Surprise", mapped(caught, SURPRISES.__getitem__))
    line = f"{percent(ours)} only the party is surprised · {percent(theirs)} only the foes"
    return Odds("Surprise", line, percent(ours + theirs), [table])


def reaction(asker: Asker[ThreeStatField], *, modifier: int) -> Odds:
    asker.require_referee()
    moods = mood_odds(modifier)
    kind, unkind = (percent(chance_that(moods, m.__contains__)) for m in (KIND_MOODS, UNKIND_MOODS))
    line = f"{kind} may talk or better · {unkind} hostile or worse"
    return Odds("Reaction", line, f"{kind} talk", [spread_of("Reaction", moods)])


def hire(
    asker: Asker[ThreeStatField],
    *,
    count: int,
    names: Sequence[str],
    offer: int | None,
    **_: object,
) -> Odds:
    if offer is None:
        raise Refusal("No reaction is rolled.")
    ill_will = asker.field.delve.ill_will_here
    each = hiring_chances(max(count, len(names)), offer - ill_will)
    line = dotted(
        f"{percent(each[0])} {'the first accepts' if each[1:] else 'to accept'}",
        each[1:] and f"expect {amount(sum(each))} of {len(each)}",
        ill_will and f"−{ill_will} for offence given here",
    )
    table = spread_of("The first answer", answer_odds(offer - ill_will))
    note = "Each who takes offence makes it harder to hire the rest."
    return Odds("Hiring", line, tables=[table], note=note)


def _wandering(title: str, chance: int, checks: int) -> Odds:
    if not (chance and checks):
        raise Refusal("No wandering check this time.")
    comes = in_six(chance, checks=checks)
    table = spread_of("Wandering monsters", {"something comes": comes, "nothing": 1 - comes})
    return Odds(title, f"{percent(comes)} for wandering monsters", tables=[table])
