"""The separate rolls and wounds of an attack, which a strike resolves and its odds weigh."""

from enum import StrEnum

from rules.dice import Dice
from rules.formula import Formula, read_formula
from rules.nine_stat.checks import D20, Check, Luck, check, roll_d20
from rules.nine_stat.creature import Ability, Edge, Fighter, Stance, Weapon
from rules.nine_stat.harm import Reach

STRENGTH_DC = 13
_GRAZE, _SNEAK, _CRITICAL = map(read_formula, ("1d6", "2d6", "3d10"))


class Outcome(StrEnum):
    MISS = "miss"
    GRAZE = "graze"
    WEAK = "weak"
    STRONG = "strong"
    CRITICAL = "critical"
    SNEAK = "sneak"
    PARRIED = "parried"

    @property
    def hits(self) -> bool:
        return self not in (Outcome.MISS, Outcome.PARRIED)


def roll_run_up(dice: Dice, attacker: Fighter, dc: int) -> Check:
    return check(dice, attacker, Ability.DEX, dc, purpose="to charge")


def roll_aim(dice: Dice, attacker: Fighter, luck: Luck, charged: bool) -> D20:
    cramped = attacker.weapon.ranged and attacker.stance is Stance.MELEE
    return roll_d20(
        dice,
        attacker,
        Ability.DEX,
        purpose="to attack",
        luck=luck,
        edge=Edge.DISADVANTAGE if cramped else Edge.NONE,
        weapon=attacker.weapon.dex_bonus,
        charging=charged,
    )


def roll_force(dice: Dice, attacker: Fighter, luck: Luck, charged: bool) -> Check:
    force = roll_d20(
        dice,
        attacker,
        Ability.STR,
        purpose="for the blow",
        luck=luck,
        weapon=attacker.weapon.str_bonus,
        charging=charged,
    )
    return Check(force, STRENGTH_DC)


def roll_shove(dice: Dice, attacker: Fighter, luck: Luck, charged: bool) -> D20:
    return roll_d20(
        dice,
        attacker,
        Ability.STR,
        purpose="to force through",
        luck=luck,
        edge=Edge.DISADVANTAGE,
        weapon=attacker.weapon.str_bonus,
        charging=charged,
    )


def roll_stab(dice: Dice, attacker: Fighter, luck: Luck) -> D20:
    dex_bonus = attacker.weapon.dex_bonus
    return roll_d20(dice, attacker, Ability.DEX, purpose="to sneak", luck=luck, weapon=dex_bonus)


def roll_slip(dice: Dice, attacker: Fighter, stealth: Edge) -> D20:
    return roll_d20(dice, attacker, Ability.DEX, purpose="to hide again", edge=stealth)


def can_be_parried(weapon: Weapon) -> bool:
    return not weapon.ranged


def landing(force: Check) -> Outcome:
    """What a blow comes to, once the DEX contest is won."""
    if force.roll.kept == 20:
        return Outcome.CRITICAL
    return Outcome.STRONG if force.success else Outcome.WEAK


def damage_dice(outcome: Outcome, weapon: Weapon) -> Formula:
    return {
        Outcome.GRAZE: _GRAZE,
        Outcome.WEAK: weapon.failure,
        Outcome.STRONG: weapon.success,
        Outcome.CRITICAL: _CRITICAL,
        Outcome.SNEAK: _SNEAK,
    }[outcome]


def reach_of(outcome: Outcome, weapon: Weapon, shield: bool) -> Reach:
    unguarded = outcome is Outcome.SNEAK or (weapon.ranged and not shield)
    return Reach.HP if unguarded else Reach.ORDINARY
