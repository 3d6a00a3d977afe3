"""`retinue odds`: the exact chances of one roll."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from fractions import Fraction

from rules.dice import MOST_DICE
from rules.nine_stat.checks import Luck, net_edge
from rules.nine_stat.creature import STATS, Edge, Fighter, Vitals
from rules.nine_stat.strike import Outcome, Plan
from rules.odds.chances import NEVER, Chances, chance_that, gathered, mean, percent
from rules.odds.d20 import Throw
from rules.odds.nine_stat import Defence, Offence, outcome_odds
from rules.odds.three_stat import damage_odds, save_chance
from rules.three_stat.conversion import MOST_ATTACKS
from rules.three_stat.rolls import TRAP_DICE

MOST = 999
BAR = 40
MOST_ROWS = 16
# A long table puts the outcomes rarer than this together, at either end.
RARE = Fraction(1, 200)

Table = tuple[Chances[str], str]


def main(arguments: list[str]) -> int:
    try:
        given = _parser().parse_args(arguments)
    except SystemExit as stop:
        return int(stop.code or 0)
    chances, summary = given.table(given)
    if given.json:
        print(json.dumps({outcome: str(chance) for outcome, chance in chances.items()}))
    else:
        print(*_rows(_shortened(chances)), *([summary] if summary else []), sep="\n")
    return 0


def _attack(given: Namespace) -> Table:
    damage = damage_odds(given.dice, given.ac, given.attacks)
    hit = percent(chance_that(damage, bool), 1)
    summary = f"Damage: {hit} to hit, {float(mean(damage)):.2f} on average."
    return {str(points): chance for points, chance in damage.items()}, summary


def _save(given: Namespace) -> Table:
    return _either(save_chance(given.dice, given.against))


def _check(given: Namespace) -> Table:
    return _either(Throw(given.bonus, _edge(given)).reaches(given.dc))


def _strike(given: Namespace) -> Table:
    plan = Plan(luck=Luck(edge=_edge(given)))
    offence = Offence.of(_fighter(given.dex, given.str), plan, charged=given.charged)
    odds = outcome_odds(offence, Defence.of(_fighter(given.target_dex, given.target_str)))
    hit = percent(chance_that(odds, lambda outcome: outcome.hits), 1)
    return {one.value: odds[one] for one in Outcome if one in odds}, f"{hit} to hit."


def _either(success: Fraction) -> Table:
    return gathered([("success", success), ("failure", 1 - success)]), ""


def _edge(given: Namespace) -> Edge:
    return net_edge(given.edges or [])


def _fighter(dex: int, strength: int) -> Fighter:
    scores = {"dexterity": 10 + 2 * dex, "strength": 10 + 2 * strength}
    return Fighter("", "", dict.fromkeys(STATS, 10) | scores, Vitals(1, 1))


def _shortened(chances: Chances[str]) -> Chances[str]:
    if len(chances) <= MOST_ROWS:
        return chances
    names = list(chances)
    common = [at for at, name in enumerate(names) if chances[name] >= RARE]
    runs = [names[: common[0]], *([names[at]] for at in common), names[common[-1] + 1 :]]
    return {
        run[0] if len(run) == 1 else f"{run[0]}-{run[-1]}": sum((chances[n] for n in run), NEVER)
        for run in runs
        if run
    }


def _rows(chances: Chances[str]) -> list[str]:
    block, width, likeliest = _block(), max(map(len, chances)), max(chances.values())
    bars = {name: block * round(BAR * chance / likeliest) for name, chance in chances.items()}
    return [f"{n:>{width}}  {percent(chances[n], 1):>6}  {bar}".rstrip() for n, bar in bars.items()]


def _block() -> str:
    try:
        "█".encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return "#"
    return "█"


def _whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            number = int(text.replace("−", "-"))
        except ValueError:
            number = least - 1
        if not least <= number <= most:
            raise ArgumentTypeError(f"give a whole number from {least} to {most}, not {text!a}")
        return number

    return read


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="retinue odds", description="The exact chances of a roll.")
    rolls = parser.add_subparsers(dest="roll", required=True, metavar="attack|save|check|strike")
    pool, bonus = (0, MOST_DICE), (-MOST, MOST)

    def roll(name: str, table: Callable[[Namespace], Table], about: str) -> ArgumentParser:
        one = rolls.add_parser(name, help=about, description=about, allow_abbrev=False)
        one.add_argument("--json", action="store_true", help="print exact fractions")
        one.set_defaults(table=table)
        return one

    def number(
        one: ArgumentParser, name: str, within: tuple[int, int], default: int | None, about: str
    ) -> None:
        one.add_argument(
            name,
            type=_whole(*within),
            default=default,
            required=default is None,
            metavar="N",
            help=about if default is None else f"{about} (default {default})",
        )

    attack = roll("attack", _attack, "3-stat: the damage of an attack")
    number(attack, "--dice", pool, None, "the pool: PHY + CB, or HD")
    number(attack, "--attacks", (1, MOST_ATTACKS), 1, "each after the first re-rolls failures")
    number(attack, "--ac", pool, 0, "the target's armour: 0 none, 1 light, 2 heavy")

    save = roll("save", _save, "3-stat: a saving throw")
    number(save, "--dice", pool, None, "the subject's pool: SPR + CB, or HD")
    number(save, "--against", pool, TRAP_DICE, "the source's pool: MEN + CB, HD, or 1 for a trap")

    check = roll("check", _check, "9-stat: an ability check")
    number(check, "--dc", (0, MOST), None, "the difficulty class")
    number(check, "--bonus", bonus, 0, "all bonuses together")

    strike = roll("strike", _strike, "9-stat: how an attack lands")
    for name in ("dex", "str"):
        number(strike, f"--{name}", bonus, 0, f"the attacker's {name.upper()} bonus, with weapon")
        number(strike, f"--target-{name}", bonus, 0, f"the target's {name.upper()} bonus")
    strike.add_argument("--charged", action="store_true", help="after a successful charge check")

    for one in (check, strike):
        for edge, kept in ((Edge.ADVANTAGE, "better"), (Edge.DISADVANTAGE, "worse")):
            flag, about = f"--{edge.name.lower()}", f"keep the {kept} of two dice"
            one.add_argument(flag, dest="edges", action="append_const", const=edge, help=about)
    return parser
