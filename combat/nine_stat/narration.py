"""Rolls put into words. Of a foe, players get totals but no faces, bonuses, position or hp."""

from collections.abc import Sequence

from campaigns.journal.story import BREAK, Span, bold, faces, formula_working, joined, tag
from campaigns.sight import secret
from combat.field import Combatant, is_hidden, is_open
from combat.naming import about
from combat.nine_stat.field import NineStatField
from rules.formula import RolledFormula
from rules.nine_stat.checks import D20, Check, Contest
from rules.nine_stat.creature import Edge, Vitals
from rules.nine_stat.harm import Harm
from rules.nine_stat.strike import Outcome, Strike
from rules.words import signed

_DICE = {
    Outcome.GRAZE: "graze",
    Outcome.WEAK: "failure dice",
    Outcome.STRONG: "success dice",
    Outcome.CRITICAL: "critical",
    Outcome.SNEAK: "sneak dice",
    Outcome.PARRIED: "parry dice",
}


def d20_faces(roll: D20) -> Span:
    kept = roll.faces.index(roll.kept)
    dice = faces(roll.faces, hits=[kept] if roll.kept == 20 else [], struck={0, 1} - {kept})
    return [dice, {Edge.ADVANTAGE: " adv", Edge.DISADVANTAGE: " dis"}.get(roll.edge)]


def rolled(field: NineStatField, roll: D20) -> Span:
    """ "DEX [15] +2 DEX +1 Rapier = 18"."""
    bonuses = "".join(f" {signed(amount)} {source}" for source, amount in roll.bonuses[1:])
    first = "".join(
        f" {signed(amount)}" + ("" if source == roll.ability.name else f" {source}")
        for source, amount in roll.bonuses[:1]
    )
    working: Span = [d20_faces(roll), first, bonuses, " = "]
    shown = is_open(field.by_key[roll.roller])
    return [f"{roll.ability.name} ", secret(working, unless=shown), bold(_total(roll))]


def versus(test: Check | Contest, name: str = "") -> str:
    """ "DEX 17 v 12"."""
    if isinstance(test, Check):
        return f"{name or test.roll.ability.name} {_total(test.roll)} v {test.dc}"
    other = f"{test.against.ability.name} " if test.against.ability != test.roll.ability else ""
    return f"{name or test.roll.ability.name} {_total(test.roll)} v {other}{_total(test.against)}"


def dice_of(roller: Combatant, roll: RolledFormula) -> Span:
    return secret(formula_working(roll), unless=is_open(roller))


def fate(before: Vitals, after: Vitals) -> Span:
    if after.dead and not before.dead:
        return [" ", tag("dead")]
    if after.at_gate and not before.at_gate:
        return [" ", tag("Death’s gate", "danger")]
    return [" ", tag("back from Death’s gate", "warning")] if after.hp and not before.hp else None


def change(one: Combatant, before: Vitals, after: Vitals, wasted: int = 0) -> Span:
    """ "position 3 → 0, 1 wasted"."""
    pools = [("position", before.position, after.position), ("hp", before.hp, after.hp)]
    moved = [(pool, old, new) for pool, old, new in pools if old != new]
    exact = ", ".join(f"{pool} {old} → {new}" for pool, old, new in moved)
    exact += f", {wasted} wasted" if wasted and moved else ""
    vague = ", ".join(f"{'regains' if new > old else 'loses'} {pool}" for pool, old, new in moved)
    nothing = "killed" if after.dead and not before.dead else "no change"
    return [
        secret(bold(exact or nothing), bold(vague or nothing), unless=is_open(one)),
        fate(before, after),
    ]


def harmed(one: Combatant, harm: Harm) -> Span:
    return change(one, harm.before, harm.after, harm.wasted)


def strike_line(field: NineStatField, blow: Strike, *, named: bool) -> Span:
    attacker, target = field.by_key[blow.attacker.key], field.by_key[blow.target.key]
    steps: list[Span] = [versus(blow.run_up, "charge")] if blow.run_up else []
    steps.append(versus(blow.opening))
    if blow.strength:
        steps.append(versus(blow.strength))
    if blow.parry:
        steps.append(versus(blow.parry, "parry"))
    if blow.damage and blow.harm:
        parried = blow.outcome is Outcome.PARRIED
        steps.append(f"{_DICE[blow.outcome]} {blow.damage.total}")
        steps.append(
            [
                f"{attacker.name}: " if parried else None,
                harmed(attacker if parried else target, blow.harm),
            ]
        )
    else:
        steps.append(bold("miss"))
    if blow.hiding:
        steps += [
            versus(blow.hiding, "stealth"),
            bold("hidden again" if blow.hiding.success else "seen"),
        ]
    heading = f"{attacker.name} → {target.name}: " if named else None
    return [heading, joined(steps), None if named else [BREAK, _faces(field, blow)]]


def strike_details(field: NineStatField, blow: Strike) -> list[Span]:
    lines: list[Span] = [
        about(field.by_key[roll.roller], f"{field.by_key[roll.roller].name} ", rolled(field, roll))
        for roll in _d20s(blow)
    ]
    if blow.damage:
        roller = _striker(field, blow)
        said: Span = [f"{roller.name} {blow.damage.formula.text} ", formula_working(blow.damage)]
        lines.append(secret(said, unless=is_open(roller)))
    return lines


def toll(results: Sequence[tuple[Combatant, Vitals, Vitals]], nothing: str) -> Span:
    """One line from (combatant, before, after), leaving out those whom nothing befell."""

    def line(shown: Sequence[tuple[Combatant, Vitals, Vitals]]) -> Span:
        parts = ([f"{one.name} ", change(one, old, new)] for one, old, new in shown if old != new)
        return joined(parts) or nothing

    seen = [result for result in results if not is_hidden(result[0])]
    return secret(line(results), line(seen) if seen else None, unless=len(seen) == len(results))


def _total(roll: D20) -> str:
    return f"{roll.total}".replace("-", "−") + (" (natural 1)" if roll.kept == 1 else "")


def _d20s(blow: Strike) -> list[D20]:
    tests = (blow.run_up, blow.opening, blow.strength, blow.parry, blow.hiding)
    return [
        roll
        for test in tests
        if test
        for roll in ((test.roll, test.against) if isinstance(test, Contest) else (test.roll,))
    ]


def _striker(field: NineStatField, blow: Strike) -> Combatant:
    return field.by_key[(blow.target if blow.outcome is Outcome.PARRIED else blow.attacker).key]


def _faces(field: NineStatField, blow: Strike) -> Span:
    """The dice behind each step of one attack's working, in the same order."""

    def die(roll: D20) -> Span:
        return secret(d20_faces(roll), "?", unless=is_open(field.by_key[roll.roller]))

    def step(test: Check | Contest) -> Span:
        return (
            die(test.roll)
            if isinstance(test, Check)
            else [die(test.roll), " v ", die(test.against)]
        )

    steps = [step(test) for test in (blow.run_up, blow.opening, blow.strength, blow.parry) if test]
    if blow.damage:
        steps.append(
            secret(formula_working(blow.damage), "?", unless=is_open(_striker(field, blow)))
        )
    return joined([*steps, *([step(blow.hiding)] if blow.hiding else [])])
