"""Attunement, uses, and what a spell does to its targets."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from rules.conditions import Affliction, Inflicted, inflict
from rules.dice import Dice
from rules.formula import Formula, RolledFormula, roll_formula
from rules.nine_stat.checks import EVEN, Check, Contest, Luck, check, contest
from rules.nine_stat.creature import Ability, Fighter
from rules.nine_stat.harm import Harm, Reach, healed, suffer
from rules.words import one_and_many

SPELL_DC = 13


class Keyword(StrEnum):
    NONE = "none"
    THROWING = "throwing"
    DEPENDENT = "dependent"
    DUEL = "duel"


@dataclass(frozen=True)
class Effect:
    damage: Formula | None = None
    healing: Formula | None = None
    affliction: Affliction | None = None

    @property
    def harms(self) -> bool:
        return bool(self.damage or (self.affliction and self.affliction.helpless))


@dataclass(frozen=True)
class Spell:
    """`otherwise` is a dependent spell's effect on a failure: on its caster, if it `backfires`."""

    name: str
    effect: Effect = field(default_factory=Effect)
    keyword: Keyword = Keyword.NONE
    ability: Ability = Ability.INT
    dc: int = SPELL_DC
    reach: Reach = Reach.ORDINARY
    otherwise: Effect = field(default_factory=Effect)
    backfires: bool = False

    @property
    def harms(self) -> bool:
        """Whether its targets can come off worse, if only when it fails."""
        mishap = self.keyword is Keyword.DEPENDENT and not self.backfires and self.otherwise.harms
        return self.effect.harms or mishap


@dataclass(frozen=True)
class Landing:
    """`target` is as the spell leaves them."""

    target: Fighter
    duel: Contest | None = None
    harm: Harm | None = None
    gained: int | None = None
    afflicted: bool = False


@dataclass(frozen=True)
class Cast:
    worked: bool
    check: Check | None
    landings: tuple[Landing, ...]
    damage: RolledFormula | None = None
    healing: RolledFormula | None = None
    inflicted: Inflicted | None = None


def attuned(active: Iterable[tuple[int, int]]) -> int:
    """The attunement that (cost, copies) pairs take up."""
    return sum(cost * copies for cost, copies in active)


def uses_left(uses: int, copies: int, spent: int) -> int:
    return max(0, uses * copies - spent)


def copies_for(casts: int, uses: int) -> int:
    return -(-casts // uses)


def is_among(limit: str, kind: str) -> bool:
    """Whether a class or race is in a list such as "Wizards, elf". An empty list admits all."""
    allowed = [_plain(part) for part in re.split(r"[,;/]|\bor\b|\band\b", limit) if part.strip()]
    return not allowed or _plain(kind) in allowed


def cast(
    dice: Dice, spell: Spell, caster: Fighter, targets: Sequence[Fighter], luck: Luck = EVEN
) -> Cast:
    """A duel is fought with each target. Any other check, and the spell's dice, are rolled once."""
    purpose, attempt, effect = f"for {spell.name}", None, spell.effect
    duels: dict[str, Contest] = {}
    if spell.keyword is Keyword.DUEL:
        duels = {
            target.key: contest(dice, caster, target, spell.ability, purpose=purpose, luck=luck)
            for target in targets
        }
    elif spell.keyword is not Keyword.NONE:
        ability = Ability.DEX if spell.keyword is Keyword.THROWING else spell.ability
        attempt = check(dice, caster, ability, spell.dc, purpose=purpose, luck=luck)
    worked = attempt.success if attempt else not duels or any(d.success for d in duels.values())
    if not worked:
        dependent = spell.keyword is Keyword.DEPENDENT
        effect = spell.otherwise if dependent else Effect()
        targets = [caster] if dependent and spell.backfires else targets

    def rolled(formula: Formula | None, what: str) -> RolledFormula | None:
        label = f"{caster.name}: {what}"
        return roll_formula(dice.of(caster.key), formula, label) if formula else None

    damage, healing = rolled(effect.damage, "damage"), rolled(effect.healing, "healing")
    inflicted = inflict(dice, effect.affliction) if effect.affliction else None
    result = Cast(worked, attempt, (), damage, healing, inflicted)
    return replace(
        result, landings=tuple(_land(result, spell.reach, t, duels.get(t.key)) for t in targets)
    )


def _land(result: Cast, reach: Reach, target: Fighter, duel: Contest | None) -> Landing:
    if duel and not duel.success:
        return Landing(target, duel)
    harm = gained = None
    if result.damage:
        harm = suffer(target.vitals, result.damage.total, reach)
        target = replace(target, vitals=harm.after)
    if result.healing:
        vitals = healed(target, result.healing.total)
        gained, target = vitals.hp - target.vitals.hp, replace(target, vitals=vitals)
    return Landing(target, duel, harm, gained, bool(result.inflicted) and not target.vitals.dead)


def _plain(kind: str) -> str:
    return one_and_many(" ".join(kind.lower().split()))[0]
