"""Stored rows turned into what the rules take."""

from characters import models
from rules.clock import read_duration
from rules.conditions import affliction
from rules.encumbrance import Kind
from rules.formula import read_formula
from rules.nine_stat.creature import (
    UNARMED,
    Ability,
    Edge,
    Fighter,
    Stance,
    StateOfMind,
    Vitals,
    Weapon,
)
from rules.nine_stat.harm import Reach
from rules.nine_stat.spells import Effect, Keyword, Spell
from rules.words import signed

WEAPON_FIGURES = ("dex_bonus", "str_bonus", "success", "failure", "parry", "light")
WEAPON_KINDS = (Kind.MELEE, Kind.RANGED)


def weapon_of(row: models.Item | models.Weapon | None) -> Weapon:
    if row is None:
        return UNARMED
    success, failure, parry = map(read_formula, (row.success, row.failure, row.parry))
    return Weapon(
        row.name, success, failure, parry, row.dex_bonus, row.str_bonus, row.light, _is_ranged(row)
    )


def _is_ranged(row: models.Item | models.Weapon) -> bool:
    return row.kind == Kind.RANGED if isinstance(row, models.Item) else row.ranged


def weapon_summary(row: models.Item | models.Weapon) -> str:
    bonuses = (("DEX", row.dex_bonus), ("STR", row.str_bonus))
    parts = [f"{row.success} / {row.failure}", *(f"{a} {signed(n)}" for a, n in bonuses if n)]
    traits = (("light", row.light), ("ranged", _is_ranged(row)))
    return " · ".join([*parts, *(trait for trait, has in traits if has)])


def mind_of(row: models.Mind | None) -> StateOfMind:
    if row is None or row.deleted:
        return StateOfMind()
    return StateOfMind(
        row.name,
        {ability: getattr(row, f"{ability}_bonus") for ability in Ability},
        {ability: Edge(getattr(row, f"{ability}_edge")) for ability in Ability},
    )


def mind_summary(row: models.Mind) -> str:
    mind = mind_of(row)
    parts = [f"{ability.name} {signed(n)}" for ability, n in mind.bonuses.items() if n]
    parts += [
        f"{edge.name.lower()} on {ability.name}" for ability, edge in mind.edges.items() if edge
    ]
    return " · ".join(parts) or "no effect on checks"


def spell_of(row: models.Spell) -> Spell:
    def effect(damage: str, healing: str, condition: str) -> Effect:
        return Effect(
            read_formula(damage) if damage else None,
            read_formula(healing) if healing else None,
            affliction(condition, read_duration(row.lasts), row.helpless) if condition else None,
        )

    return Spell(
        row.name,
        effect(row.damage, row.healing, row.condition),
        Keyword(row.keyword),
        Ability(row.ability),
        row.dc,
        Reach.HP if row.to_hp else Reach.ORDINARY,
        effect(row.failed_damage, row.failed_healing, row.failed_condition),
        row.backfires,
    )


def spell_summary(row: models.Spell) -> str:
    ability = Ability(row.ability).name
    tests = {
        Keyword.THROWING: f"throwing, DC {row.dc}",
        Keyword.DEPENDENT: f"{ability} dependent, DC {row.dc}",
        Keyword.DUEL: f"{ability} duel",
    }
    mishaps = (
        row.failed_damage and f"{row.failed_damage} damage",
        row.failed_healing and f"heals {row.failed_healing}",
        row.failed_condition,
    )
    failed, whom = ", ".join(filter(None, mishaps)), " on the caster" if row.backfires else ""
    parts = (
        f"cost {row.cost}",
        f"{row.uses} use{'' if row.uses == 1 else 's'}",
        tests.get(Keyword(row.keyword)),
        row.damage and f"{row.damage} damage{' to hp' if row.to_hp else ''}",
        row.healing and f"heals {row.healing}",
        row.condition and f"{row.condition} {row.lasts}".strip(),
        row.keyword == Keyword.DEPENDENT and failed and f"on a failure {failed}{whom}",
        row.focus and "focus",
        row.multi_use and "multi-use",
        row.bonus_action and "bonus action",
        row.classes and f"{row.classes} only",
        row.races and f"{row.races} only",
    )
    return " · ".join(part for part in parts if part)


def fighter_of(
    key: str, name: str, hp: int, stats: models.NineStats, poise: models.Poise, weapon: Weapon
) -> Fighter:
    return Fighter(
        key,
        name,
        stats.stats,
        Vitals(poise.position, hp, poise.dead),
        weapon,
        stats.shield,
        Stance(poise.stance),
        poise.parrying,
        mind_of(poise.mind),
    )
