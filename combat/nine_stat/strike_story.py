"""One attack put into words: what came of it, and then each roll that led there."""

from campaigns.journal.story import BREAK, Span, bold, formula_working, joined
from campaigns.sight import secret
from combat.field import Combatant, is_open
from combat.naming import about
from combat.nine_stat.field import NineStatField
from combat.nine_stat.narration import d20_faces, harmed, resisting, rolled, total_of, versus
from rules.nine_stat.checks import D20, Check, Contest
from rules.nine_stat.strike import Outcome, Strike
from rules.words import signed

_OUTCOMES = {
    Outcome.MISS: "Miss",
    Outcome.GRAZE: "Graze",
    Outcome.WEAK: "Weak hit",
    Outcome.STRONG: "Hit",
    Outcome.CRITICAL: "Critical hit",
    Outcome.SNEAK: "Sneak hit",
    Outcome.PARRIED: "Parried",
}


def alone(field: NineStatField, blow: Strike) -> Span:
    """A line for each roll, with its dice beside it."""
    steps = [_step(field, name, test) for name, test in _tests(blow)]
    if damage := _damage(field, blow):
        steps.insert(len(steps) - bool(blow.hiding), damage)
    return [_outcome(field, blow), *([BREAK, step] for step in steps)]


def in_a_volley(field: NineStatField, blow: Strike) -> Span:
    """Only totals: the dice are in the details."""
    attacker, target = field.by_key[blow.attacker.key], field.by_key[blow.target.key]
    totals = " · ".join(versus(test, name) for name, test in _tests(blow))
    return [f"{attacker.name} → {target.name}: ", _outcome(field, blow), BREAK, totals]


def details(field: NineStatField, blow: Strike) -> list[Span]:
    rolls = (
        roll
        for _, test in _tests(blow)
        for roll in ((test.roll, test.against) if isinstance(test, Contest) else (test.roll,))
    )
    lines: list[Span] = [
        about(field.by_key[roll.roller], f"{field.by_key[roll.roller].name} ", rolled(field, roll))
        for roll in rolls
    ]
    if blow.damage:
        striker, _ = _striker_and_struck(field, blow)
        said: Span = [f"{striker.name} {blow.damage.formula.text} ", formula_working(blow.damage)]
        lines.append(secret(said, unless=is_open(striker)))
    return lines


def _outcome(field: NineStatField, blow: Strike) -> Span:
    """ "Weak hit for 4: Orc position 3 → 0, 1 wasted"."""
    words: list[Span] = [bold(_OUTCOMES[blow.outcome])]
    if blow.damage and blow.harm:
        _, struck = _striker_and_struck(field, blow)
        words += [f" for {blow.damage.total}: {struck.name} ", harmed(struck, blow.harm)]
    if not blow.hiding:
        return words
    state = bold("hidden again" if blow.hiding.success else "seen")
    return joined([words, [f"{blow.attacker.name} is ", state]])


def _tests(blow: Strike) -> list[tuple[str, Check | Contest]]:
    named = (
        ("Charge", blow.run_up),
        ("DEX", blow.opening),
        ("STR", blow.strength),
        ("Parry", blow.parry),
        ("Stealth", blow.hiding),
    )
    return [(name, test) for name, test in named if test]


def _step(field: NineStatField, name: str, test: Check | Contest) -> Span:
    """ "DEX [15] +2 = 17 v [12]: won"."""
    if isinstance(test, Check):
        other: Span = f"DC {test.dc}: {'passed' if test.success else 'failed'}"
    else:
        other = [resisting(test), _sum(field, test.against), ": won" if test.success else ": lost"]
    return [f"{name} ", _sum(field, test.roll), " v ", other]


def _sum(field: NineStatField, roll: D20) -> Span:
    bonus = roll.total - roll.kept
    adding = f" {signed(bonus)} = {total_of(roll)}" if bonus else None
    working: Span = [d20_faces(roll), adding or (" (natural 1)" if roll.kept == 1 else None)]
    return secret(working, total_of(roll), unless=is_open(field.by_key[roll.roller]))


def _damage(field: NineStatField, blow: Strike) -> Span:
    if not blow.damage:
        return None
    striker, _ = _striker_and_struck(field, blow)
    dice: Span = [" ", formula_working(blow.damage)] if blow.damage.terms else None
    return secret([f"Damage {blow.damage.formula.text}", dice], unless=is_open(striker))


def _striker_and_struck(field: NineStatField, blow: Strike) -> tuple[Combatant, Combatant]:
    pair = field.by_key[blow.attacker.key], field.by_key[blow.target.key]
    return pair[::-1] if blow.outcome is Outcome.PARRIED else pair
