"""What an import would make of each row."""

from typing import Any

from rules.rosters.reader import Roster
from rules.rosters.recruit import RANKS


def preview(roster: Roster, *, limited: bool = True) -> list[dict[str, Any]]:
    return [
        {
            "name": one.name,
            "player": one.player or None,
            "employer": one.employer or None,
            "class": one.class_name,
            "level": one.level,
            "xp": one.xp,
            **roster.layout.figures(one, limited),
            "gold": one.purse["gp"],
            "coins": one.purse,
            "items": [str(thing) for thing in one.things],
            "rank": RANKS[one.rank - 1],
            "retired": one.retired,
            "warnings": one.warnings,
        }
        for one in roster.recruits
    ]


def in_words(roster: Roster, seen: dict[str, Any]) -> dict[str, Any]:
    """One of `preview`'s characters, as the cells of a table."""
    hp = f"{seen['hp']}/{seen['max_hp']}" if seen["hp"] != seen["max_hp"] else seen["hp"]
    calling = [seen.get("race"), seen["class"] or "level", str(seen["level"])]
    overloaded = [f"Overloaded: {'; '.join(seen['excess'])}."] if seen.get("excess") else []
    return seen | {
        "calling": " ".join(filter(None, calling)),
        "figures": {
            heading: str(hp if figure == "hp" else seen[figure])
            for figure, heading in roster.layout.shown.items()
        }
        | {"XP": f"{seen['xp']:,}"},
        "purse": ", ".join(f"{count:,} {coin}" for coin, count in seen["coins"].items() if count),
        "carried": ", ".join(seen["items"]),
        "warnings": seen["warnings"] + overloaded,
    }
