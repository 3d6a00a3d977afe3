"""The attack, in all its branches: plain, charging and sneaking."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from rules.dice import Dice
from rules.formula import RolledFormula, roll_formula
from rules.nine_stat import blows
from rules.nine_stat.blows import Outcome as Outcome
from rules.nine_stat.checks import EVEN, Check, Contest, Luck, contest, resisted
from rules.nine_stat.creature import Ability, Edge, Fighter, Stance
from rules.nine_stat.harm import Harm, Reach, suffer

CHARGE_DC = 13


class Manoeuvre(StrEnum):
    ATTACK = "attack"
    CHARGE = "charge"
    SNEAK = "sneak"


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
        run_up = blows.roll_run_up(dice, attacker, plan.charge_dc)
    attacker, target = approach(attacker, target, plan.manoeuvre)
    charged = run_up is not None and run_up.success
    return replace(exchange(dice, attacker, target, plan.luck, charged, bypass), run_up=run_up)


def approach(attacker: Fighter, target: Fighter, manoeuvre: Manoeuvre) -> tuple[Fighter, Fighter]:
    """The stances in which an attack or a charge is made."""
    if manoeuvre is Manoeuvre.CHARGE or not attacker.weapon.ranged:
        return _engaged(attacker, target)
    if attacker.stance is Stance.HIDDEN:
        return replace(attacker, stance=Stance.RANGED), target
    return attacker, target


def exchange(
    dice: Dice,
    attacker: Fighter,
    target: Fighter,
    luck: Luck = EVEN,
    charged: bool = False,
    bypass: bool = False,
) -> Strike:
    """The DEX contest and all that follows from it."""
    aim = blows.roll_aim(dice, attacker, luck, charged)
    blow = Strike(attacker, target, resisted(dice, aim, target))
    if not blow.opening.success:
        ready = target.parrying and target.stance is Stance.MELEE
        if ready and blows.can_be_parried(attacker.weapon):
            return _parry(dice, blow)
        return _force_through(dice, blow, luck, charged)
    force = blows.roll_force(dice, attacker, luck, charged)
    outcome = blows.landing(force)
    bypass = bypass and outcome is not Outcome.WEAK
    return _wound(dice, replace(blow, strength=force), outcome, bypass)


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
    stab = blows.roll_stab(dice, attacker, plan.luck)
    blow = Strike(attacker, target, resisted(dice, stab, target, Ability.INT))
    if blow.opening.success:
        blow = _wound(dice, blow, Outcome.SNEAK)
    else:
        blow = _force_through(dice, blow, plan.luck, charged=False)
    slip = blows.roll_slip(dice, attacker, plan.stealth)
    hiding = resisted(dice, slip, target, Ability.INT)
    if hiding.success:
        return replace(blow, hiding=hiding, attacker=replace(attacker, stance=Stance.HIDDEN))
    attacker, target = _engaged(attacker, blow.target)
    return replace(blow, hiding=hiding, attacker=attacker, target=target)


def _force_through(dice: Dice, blow: Strike, luck: Luck, charged: bool) -> Strike:
    shove = blows.roll_shove(dice, blow.attacker, luck, charged)
    strength = resisted(dice, shove, blow.target)
    blow = replace(blow, strength=strength)
    return _wound(dice, blow, Outcome.GRAZE) if strength.success else blow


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


def _wound(dice: Dice, blow: Strike, outcome: Outcome, bypass: bool = False) -> Strike:
    weapon = blow.attacker.weapon
    formula = blows.damage_dice(outcome, weapon)
    reach = Reach.HP if bypass else blows.reach_of(outcome, weapon, blow.target.shield)
    damage = roll_formula(dice.of(blow.attacker.key), formula, f"{blow.attacker.name}: damage")
    harm = suffer(blow.target.vitals, damage.total, reach)
    target = replace(blow.target, vitals=harm.after)
    return replace(blow, outcome=outcome, damage=damage, harm=harm, target=target)


def _engaged(attacker: Fighter, target: Fighter) -> tuple[Fighter, Fighter]:
    return replace(attacker, stance=Stance.MELEE), replace(target, stance=Stance.MELEE)
