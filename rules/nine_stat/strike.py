"""The attack, in all its branches: plain, charging and sneaking."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from rules.dice import Dice
from rules.formula import Formula, RolledFormula, read_formula, roll_formula
from rules.nine_stat.checks import EVEN, Check, Contest, Luck, check, contest, resisted, roll_d20
from rules.nine_stat.creature import Ability, Edge, Fighter, Stance
from rules.nine_stat.harm import Harm, Reach, suffer

STRENGTH_DC = 13
CHARGE_DC = 13
_GRAZE, _SNEAK, _CRITICAL = map(read_formula, ("1d6", "2d6", "3d10"))


class Manoeuvre(StrEnum):
    ATTACK = "attack"
    CHARGE = "charge"
    SNEAK = "sneak"


class Outcome(StrEnum):
    MISS = "miss"
    GRAZE = "graze"
    WEAK = "weak"
    STRONG = "strong"
    CRITICAL = "critical"
    SNEAK = "sneak"
    PARRIED = "parried"


@dataclass(frozen=True)
class Plan:
    """`stealth` is a sneak's edge in hiding again: its target was watched, or isolated."""

    manoeuvre: Manoeuvre = Manoeuvre.ATTACK
    luck: Luck = EVEN
    charge_dc: int = CHARGE_DC
    stealth: Edge = Edge.NONE


PLAIN = Plan()


@dataclass(frozen=True)
class Strike:
    """`attacker` and `target` are as the strike leaves them. A parry's harm is the attacker's."""

    attacker: Fighter
    target: Fighter
    opening: Contest
    outcome: Outcome = Outcome.MISS
    run_up: Check | None = None
    strength: Check | Contest | None = None
    parry: Contest | None = None
    damage: RolledFormula | None = None
    harm: Harm | None = None
    hiding: Contest | None = None

    @property
    def may_bypass(self) -> bool:
        """Both checks succeeded, and position took the blow."""
        clean = self.outcome in (Outcome.STRONG, Outcome.CRITICAL)
        return (
            clean and self.harm is not None and self.harm.after.position < self.harm.before.position
        )


def why_not(manoeuvre: Manoeuvre, attacker: Fighter) -> str | None:
    if manoeuvre is Manoeuvre.CHARGE and attacker.stance is not Stance.RANGED:
        where = "in melee" if attacker.stance is Stance.MELEE else "hidden"
        return f"A charge starts from range, and {attacker.name} is {where}."
    if manoeuvre is Manoeuvre.SNEAK and attacker.stance is not Stance.HIDDEN:
        return f"A sneak attack starts from hiding, and {attacker.name} has been seen."
    return None


def strike(
    dice: Dice, attacker: Fighter, target: Fighter, plan: Plan = PLAIN, *, bypass: bool = False
) -> Strike:
    if plan.manoeuvre is Manoeuvre.SNEAK:
        return _sneak(dice, attacker, target, plan)
    run_up = None
    if plan.manoeuvre is Manoeuvre.CHARGE:
        run_up = check(dice, attacker, Ability.DEX, plan.charge_dc, purpose="to charge")
    if run_up or not attacker.weapon.ranged:
        attacker, target = _engaged(attacker, target)
    elif attacker.stance is Stance.HIDDEN:
        attacker = replace(attacker, stance=Stance.RANGED)
    charged = run_up is not None and run_up.success
    return replace(exchange(dice, attacker, target, plan.luck, charged, bypass), run_up=run_up)


def exchange(
    dice: Dice,
    attacker: Fighter,
    target: Fighter,
    luck: Luck = EVEN,
    charged: bool = False,
    bypass: bool = False,
) -> Strike:
    """The DEX contest and all that follows from it."""
    weapon = attacker.weapon
    cramped = weapon.ranged and attacker.stance is Stance.MELEE
    aim = roll_d20(
        dice,
        attacker,
        Ability.DEX,
        purpose="to attack",
        luck=luck,
        edge=Edge.DISADVANTAGE if cramped else Edge.NONE,
        weapon=weapon.dex_bonus,
        charging=charged,
    )
    blow = Strike(attacker, target, resisted(dice, aim, target))
    if not blow.opening.success:
        if target.parrying and target.stance is Stance.MELEE and not weapon.ranged:
            return _parry(dice, blow)
        return _force_through(dice, blow, luck, charged)

    force = roll_d20(
        dice,
        attacker,
        Ability.STR,
        purpose="for the blow",
        luck=luck,
        weapon=weapon.str_bonus,
        charging=charged,
    )
    strength = Check(force, STRENGTH_DC)
    blow = replace(blow, strength=strength)
    reach = Reach.HP if bypass else _reach(blow)
    if force.kept == 20:
        return _wound(dice, blow, Outcome.CRITICAL, _CRITICAL, reach)
    if strength.success:
        return _wound(dice, blow, Outcome.STRONG, weapon.success, reach)
    return _wound(dice, blow, Outcome.WEAK, weapon.failure, _reach(blow))


def volley(
    dice: Dice,
    attackers: Sequence[Fighter],
    targets: Sequence[Fighter],
    plan: Plan = PLAIN,
    *,
    spread: bool = False,
    bypass: Collection[int] = (),
) -> tuple[Strike, ...]:
    """One after another, each against what the last left.

    It moves on from a target who reaches Death's gate. Only one who began there is struck there.
    """
    now = {one.key: one for one in (*targets, *attackers)}
    line = [one.key for one in targets if one.vitals.hp] or [one.key for one in targets]
    strikes: list[Strike] = []
    for attacker in attackers:
        key = next((key for key in line if key != attacker.key and not now[key].vitals.dead), None)
        if key is None or now[attacker.key].vitals.hp == 0 < attacker.vitals.hp:
            continue
        stood = now[key].vitals.hp
        blow = strike(dice, now[attacker.key], now[key], plan, bypass=len(strikes) in bypass)
        strikes.append(blow)
        now |= {attacker.key: blow.attacker, key: blow.target}
        fell = stood and not blow.target.vitals.hp
        if spread or fell:
            line.remove(key)
        if spread and not fell:
            line.append(key)
    return tuple(strikes)


def _sneak(dice: Dice, attacker: Fighter, target: Fighter, plan: Plan) -> Strike:
    dex_bonus = attacker.weapon.dex_bonus
    stab = roll_d20(
        dice, attacker, Ability.DEX, purpose="to sneak", luck=plan.luck, weapon=dex_bonus
    )
    blow = Strike(attacker, target, resisted(dice, stab, target, Ability.INT))
    if blow.opening.success:
        blow = _wound(dice, blow, Outcome.SNEAK, _SNEAK, Reach.HP)
    else:
        blow = _force_through(dice, blow, plan.luck, charged=False)
    slip = roll_d20(dice, attacker, Ability.DEX, purpose="to hide again", edge=plan.stealth)
    hiding = resisted(dice, slip, target, Ability.INT)
    if hiding.success:
        return replace(blow, hiding=hiding, attacker=replace(attacker, stance=Stance.HIDDEN))
    attacker, target = _engaged(attacker, blow.target)
    return replace(blow, hiding=hiding, attacker=attacker, target=target)


def _force_through(dice: Dice, blow: Strike, luck: Luck, charged: bool) -> Strike:
    shove = roll_d20(
        dice,
        blow.attacker,
        Ability.STR,
        purpose="to force through",
        luck=luck,
        edge=Edge.DISADVANTAGE,
        weapon=blow.attacker.weapon.str_bonus,
        charging=charged,
    )
    strength = resisted(dice, shove, blow.target)
    blow = replace(blow, strength=strength)
    return _wound(dice, blow, Outcome.GRAZE, _GRAZE, _reach(blow)) if strength.success else blow


def _parry(dice: Dice, blow: Strike) -> Strike:
    defender = replace(blow.target, parrying=False)
    parry = contest(dice, defender, blow.attacker, Ability.DEX, purpose="to parry")
    blow = replace(blow, target=defender, parry=parry)
    if not parry.success:
        return blow
    label = f"{defender.name}: parry dice"
    damage = roll_formula(dice.of(defender.key), defender.weapon.parry, label)
    harm = suffer(blow.attacker.vitals, damage.total, Reach.POSITION)
    attacker = replace(blow.attacker, vitals=harm.after)
    return replace(blow, outcome=Outcome.PARRIED, damage=damage, harm=harm, attacker=attacker)


def _wound(dice: Dice, blow: Strike, outcome: Outcome, formula: Formula, reach: Reach) -> Strike:
    damage = roll_formula(dice.of(blow.attacker.key), formula, f"{blow.attacker.name}: damage")
    harm = suffer(blow.target.vitals, damage.total, reach)
    target = replace(blow.target, vitals=harm.after)
    return replace(blow, outcome=outcome, damage=damage, harm=harm, target=target)


def _reach(blow: Strike) -> Reach:
    return Reach.HP if blow.attacker.weapon.ranged and not blow.target.shield else Reach.ORDINARY


def _engaged(attacker: Fighter, target: Fighter) -> tuple[Fighter, Fighter]:
    return replace(attacker, stance=Stance.MELEE), replace(target, stance=Stance.MELEE)
