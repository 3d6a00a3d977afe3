"""What a new library holds. The source has no weapons, spells or foes, so these are our own."""

from typing import Any

from campaigns.journal.action import Action
from characters.models import Mind, Spell, Weapon
from combat.models import FoeKind, Might
from rules.nine_stat.creature import STATS

# The source names these and gives them no effects.
MINDS = ("Angel", "Kathy", "Vampire", "Rik", "George")
WEAPONS: dict[str, dict[str, Any]] = {
    "Sword": {"success": "1d10", "failure": "1d6", "dex_bonus": 1},
    "Dagger": {"success": "1d6", "failure": "1d4", "parry": "1d4", "dex_bonus": 2, "light": True},
    "Maul": {"success": "2d8", "failure": "1d6", "dex_bonus": -1, "str_bonus": 2},
    "Spear": {"success": "1d8", "failure": "1d6", "parry": "1d8", "str_bonus": 1},
    "Short bow": {"success": "1d6", "failure": "1d4", "ranged": True},
}
SPELLS: dict[str, dict[str, Any]] = {
    "Ember dart": {"cost": 2, "uses": 2, "keyword": "throwing", "damage": "2d6", "multi_use": True},
    "Mend": {"cost": 3, "uses": 2, "healing": "1d8"},
    "Grasping roots": {
        "cost": 4,
        "keyword": "duel",
        "ability": "wisdom",
        "condition": "held",
        "focus": True,
    },
    "Wild surge": {
        "cost": 5,
        "keyword": "dependent",
        "damage": "3d8",
        "failed_damage": "1d4",
        "backfires": True,
        "classes": "Wizard",
    },
}
# Weapon, second weapon, shield, and the nine stats in their usual order.
FOES = {
    "Bandit": ("Spear", None, False, (3, 4, 0, 11, 10, 8, 9, 9, 10)),
    "Archer": ("Short bow", "Dagger", False, (2, 4, 0, 13, 9, 8, 11, 10, 9)),
    "Warlord": ("Maul", "Dagger", True, (16, 24, 6, 12, 17, 14, 11, 10, 15)),
}


def furnish(action: Action) -> None:
    ours = {"campaign": action.campaign, "sample": True}
    weapons = {name: Weapon(name=name, **ours, **figures) for name, figures in WEAPONS.items()}
    action.create(list(weapons.values()))
    action.create([Spell(name=name, **ours, **figures) for name, figures in SPELLS.items()])
    action.create([Mind(name=name, campaign=action.campaign) for name in MINDS])
    kinds = [
        FoeKind(
            name=name,
            weapon=weapons[weapon],
            spare=weapons[spare] if spare else None,
            shield=shield,
            **ours,
            **dict(zip(STATS, stats, strict=True)),
        )
        for name, (weapon, spare, shield, stats) in FOES.items()
    ]
    action.create(kinds)
    action.create([Might(campaign=action.campaign)])
