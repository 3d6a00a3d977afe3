"""Attacks and volleys."""

from collections.abc import Iterator, Sequence

from campaigns.errors import Refusal
from combat.field import Combatant
from combat.odds.answers import (
    UNSHARED,
    Asker,
    Odds,
    Table,
    amount,
    average,
    by_name,
    chance_row,
    dotted,
    names_of,
)
from combat.odds.volleys import expected, falls_table, margins
from combat.three_stat.attacks import archers, attackers_among, in_reach
from combat.three_stat.field import ThreeStatField
from combat.three_stat.quivers import Quivers
from rules.odds.chances import NEVER, Chances, percent
from rules.odds.three_stat import attack_odds, successes_odds
from rules.three_stat.volley import Fighter

RARE = 0.0005


def attack(
    asker: Asker[ThreeStatField],
    *,
    who: Sequence[str],
    whom: Sequence[str],
    extra: int,
    spread: bool | None,
    shoot: bool,
) -> Odds:
    field = asker.field
    attackers, why_not = attackers_among(field, asker.rollers(who))
    if shoot:
        attackers, _ = archers(Quivers(field), attackers)
    line, spread = field.line_up(attackers, in_reach(field, asker.pick(whom)), spread)
    if len(attackers) == 1:
        line = [one for one in line if one != attackers[0]][:1]
    if whom and not line:
        raise Refusal("None of those targets is standing.")

    ours, note = [field.fighter(one) for one in attackers], why_not or ""
    title = f"{'Shoot' if shoot else 'Attack'}: {names_of(attackers)}"
    title += f" → {names_of(line)}" if line else ""
    if not (line and asker.knows(*line)):
        return _own_dice(title, ours, extra, note or (UNSHARED if line else ""))
    if len(ours) == 1:
        return _blow(title, ours[0], field.fighter(line[0]), extra, note)
    return _volley(title, field, ours, line, extra, spread, note)


def _own_dice(title: str, ours: list[Fighter], extra: int, note: str) -> Odds:
    successes = [successes_odds(one, extra=extra) for one in ours]
    hits = [1 - odds.get(0, NEVER) for odds in successes]
    if len(ours) == 1:
        brief = percent(hits[0])
        return Odds(title, f"{brief} to hit", brief, _counts("Successes", successes[0]), note)

    def tables() -> Iterator[Table]:
        rows = (chance_row(one.name, hit) for one, hit in zip(ours, hits, strict=True))
        yield by_name(("Attacker", "Hits"), rows)

    line = f"expect {amount(sum(hits))} of {len(ours)} to hit"
    return Odds(title, line, average(hits), tables(), note)


def _blow(title: str, attacker: Fighter, target: Fighter, extra: int, note: str) -> Odds:
    odds = attack_odds(attacker, target, extra=extra)
    affliction = attacker.rider and attacker.rider.affliction
    line = dotted(
        f"{percent(odds.hit)} to hit",
        f"{percent(odds.kill)} to kill",
        affliction and f"{percent(odds.afflict)} {affliction.name}",
    )
    return Odds(title, line, percent(odds.hit), _counts("Damage", odds.damage), note)


def _volley(
    title: str,
    field: ThreeStatField,
    ours: list[Fighter],
    line: list[Combatant],
    extra: int,
    spread: bool,
    note: str,
) -> Odds:
    from rules.odds.volleys import three_stat_volley  # NumPy is loaded only when it is needed

    odds = three_stat_volley(ours, list(map(field.fighter, line)), extra=extra, spread=spread)
    own = _own_dice(title, ours, extra, note)

    def tables() -> Iterator[Table]:
        yield falls_table(odds, line)
        yield from own.tables

    return Odds(title, expected(odds), own.brief, tables(), note or margins(odds))


def _counts(what: str, chances: Chances[int]) -> Iterator[Table]:
    rows = [chance_row(str(n), chance) for n, chance in sorted(chances.items()) if chance > RARE]
    yield Table((what, "Chance"), rows)
