"""Attack beside charge beside sneak attack, by one or in a volley."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from campaigns.errors import Refusal
from combat.field import Combatant
from combat.nine_stat.attacks import attackers_among, in_reach, unhidden
from combat.nine_stat.field import NineStatField
from combat.odds.answers import (
    UNSHARED,
    Asker,
    Odds,
    Row,
    Table,
    amount,
    average,
    chance_row,
    dotted,
    names_of,
)
from combat.odds.volleys import expected, falls_table, margins
from rules.nine_stat.blows import Outcome
from rules.nine_stat.checks import Luck
from rules.nine_stat.creature import Edge, Fighter
from rules.nine_stat.strike import Manoeuvre, Plan
from rules.odds.chances import mean, percent
from rules.odds.nine_stat import ordinary, strike_odds

ORDINARY = f"An ordinary foe has no bonuses. {UNSHARED}"


class Weighed(NamedTuple):
    """One manoeuvre. `figures` are those that it is compared with the others by."""

    line: str
    brief: str
    figures: dict[str, str]
    table: Table | None = None
    note: str = ""


def attack(
    asker: Asker[NineStatField],
    *,
    who: Sequence[str],
    whom: Sequence[str],
    manoeuvre: str,
    edge: int,
    extra: int,
    combine: str,
    stealth: int,
    charge_dc: int,
    spread: bool | None,
) -> Odds:
    field, chosen = asker.field, asker.rollers(who)
    line, spreads = field.line_up(chosen, unhidden(field, in_reach(asker.pick(whom))), spread)
    if len(chosen) == 1 and not (line := [one for one in line if one != chosen[0]][:1]):
        raise Refusal("Choose a target other than the attacker.")
    plan = Plan(Manoeuvre(manoeuvre), Luck(extra, Edge(edge)), charge_dc, Edge(stealth))

    def weigh(move: Manoeuvre) -> tuple[str, Weighed, str | None]:
        ready = attackers_among(field, chosen, move, combine)
        ours, planned = [fighter for fighter, _ in ready], replace(plan, manoeuvre=move)
        if not asker.knows(*line):
            weighed = _own_dice(ours, planned)
        elif len(chosen) == 1:
            weighed = _strike(ours[0], field.fighter(line[0]), planned)
        else:
            weighed = _volley(field, ours, line, planned, spreads)
        return names_of([field.by_key[one.key] for one in ours]), weighed, ready[0][1].why_not

    names, weighed, why_not = weigh(plan.manoeuvre)

    def tables() -> Iterator[Table]:
        if plan.manoeuvre is Manoeuvre.ATTACK:
            yield _side_by_side([weigh(move)[1:] for move in Manoeuvre])
        if weighed.table:
            yield weighed.table

    title = f"{manoeuvre.capitalize()}: {names} → {names_of(line)}"
    named = "" if plan.manoeuvre is Manoeuvre.ATTACK else f"{manoeuvre}: "
    note = f"{why_not or ''} {weighed.note}".strip()
    return Odds(title, named + weighed.line, weighed.brief, tables(), note)


def _side_by_side(moves: list[tuple[Weighed, str | None]]) -> Table:
    each = [{"Allowed now": "no" if why_not else "yes"} | one.figures for one, why_not in moves]
    labels = dict.fromkeys(label for figures in each for label in figures)
    rows = [Row(label, [figures.get(label, "–") for figures in each]) for label in labels]
    return Table(("Side by side", *(move.capitalize() for move in Manoeuvre)), rows)


def _own_dice(ours: list[Fighter], plan: Plan) -> Weighed:
    each = [strike_odds(one, ordinary(), plan) for one in ours]
    hits, damage = [odds.hit for odds in each], amount(sum(mean(odds.damage) for odds in each))
    chance = percent(hits[0]) if len(ours) == 1 else f"expect {amount(sum(hits))} of {len(ours)}"
    line = dotted(f"{chance} to hit an ordinary foe", f"{damage} damage")
    figures = {"Hits": average(hits), "Damage rolled": damage}
    return Weighed(line, f"~{average(hits)}", figures, note=ORDINARY)


def _strike(attacker: Fighter, target: Fighter, plan: Plan) -> Weighed:
    odds = strike_odds(attacker, target, plan)
    verb, falls = ("kill", odds.kill) if target.vitals.at_gate else ("fell", odds.gate)
    line = dotted(
        f"{percent(odds.hit)} to hit",
        f"{amount(odds.lost)} damage",
        falls and f"{percent(falls)} to {verb}",
    )
    figures = {
        "Hits": percent(odds.hit),
        "Damage": amount(odds.lost),
        f"{verb.capitalize()}s": percent(falls),
    }
    if odds.hide is not None:
        figures["Hides again"] = percent(odds.hide)
    rows = [chance_row(o.capitalize(), odds.outcomes[o]) for o in Outcome if o in odds.outcomes]
    return Weighed(line, percent(odds.hit), figures, Table(("Blow", "Chance"), rows))


def _volley(
    field: NineStatField, ours: list[Fighter], line: list[Combatant], plan: Plan, spread: bool
) -> Weighed:
    from rules.odds.volleys import nine_stat_volley  # NumPy is loaded only when it is needed

    odds = nine_stat_volley(ours, list(map(field.fighter, line)), plan, spread=spread)
    figures = {
        "Attackers": str(len(ours)),
        "Damage": amount(odds.damage),
        "Fall": amount(odds.falls),
    }
    return Weighed(expected(odds), "", figures, falls_table(odds, line), margins(odds))
