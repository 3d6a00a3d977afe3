"""A roster of the 9-stat game."""

from typing import Any

from rules.nine_stat.creature import POOLS, STATS, Ability
from rules.rosters import armour, cells, limits
from rules.rosters.columns import NAMES
from rules.rosters.recruit import BONUS, SHARED, Layout, Recruit, read_pool, read_shared
from rules.rosters.rows import Row
from rules.rosters.things import read_spells
from rules.words import listed

MOST_SCORE = 99
USUAL_SCORE = 10
_OWN = ("race", *STATS, "position", "hp", "dead", "shield", "spells")


def _needs(columns: set[str]) -> str | None:
    if columns & set(STATS):
        return None
    return f"There is no column for any of {listed([NAMES[stat][0] for stat in STATS])}."


def _read(row: Row) -> Recruit:
    recruit = read_shared(row)
    recruit.class_name = row.name("class")
    if (level := row.whole("level", 0, limits.LEVEL)) is None:
        row.warnings.append(f"No level is given, so it is {recruit.level}.")
    else:
        recruit.level = level
    (hp, most_hp), (position, most_position) = read_pool(row, "hp"), read_pool(row, "position")
    most_hp = row.whole("max_hp", 1, limits.HP) or most_hp
    stats = _stats(row, {"vitality": most_hp or hp or None, "stability": most_position})
    for column, most, stat in (
        ("hp", most_hp, "vitality"),
        ("position", most_position, "stability"),
    ):
        if most and most != stats[stat] and not row.has_problems:
            row.object(stat, f"{stats[stat]} is not the maximum given for {column}, {most}.")
    recruit.hp = _left(row, "hp", hp, "vitality", stats)
    if dead := row.read("dead", cells.switch, False):
        if hp:
            row.object("dead", f"the dead have no hp, and this row has {hp}.")
        recruit.hp = 0
    worn = row.each("armour", armour.read_armour)
    recruit.things = armour.with_worn(recruit.things, worn)
    recruit.spells = row.each("spells", read_spells)
    recruit.sheet = stats | {
        "race": row.name("race"),
        "shield": armour.has_shield(row, worn),
        "position": _left(row, "position", position, "stability", stats),
        "dead": dead,
    }
    return recruit


def _stats(row: Row, implied: dict[str, int | None]) -> dict[str, Any]:
    """A sheet that gives only a pool's size gives the stat that is its maximum."""
    if not any(map(row.has, STATS)):
        row.object(next(s for s in STATS if s in row.sheet.places), "there are no scores.")
    stats, usual = {}, []
    for stat in STATS:
        least, most = int(stat == "vitality"), limits.HP if stat in POOLS else MOST_SCORE
        score = row.whole(stat, least, most, BONUS) if row.has(stat) else implied.get(stat)
        stats[stat] = USUAL_SCORE if score is None else score
        usual += [NAMES[stat][0]] * (score is None)
    if usual:
        row.warnings.append(f"Not given, and so {USUAL_SCORE}: {listed(usual)}.")
    return stats


def _left(row: Row, column: str, left: int | None, stat: str, stats: dict[str, int]) -> int:
    if left is not None and left > stats[stat] and not row.has_problems:
        row.object(column, f"{left} is above the maximum, which is the {stat} of {stats[stat]}.")
    return stats[stat] if left is None else left


def _figures(recruit: Recruit, limited: bool) -> dict[str, Any]:
    return recruit.sheet | {
        "hp": recruit.hp,
        "max_hp": recruit.sheet["vitality"],
        "spells": [known.name for known in recruit.spells],
    }


NINE_STAT = Layout(
    title="9-stat",
    marks=POOLS,
    columns=(*SHARED, *_OWN),
    needs=_needs,
    read=_read,
    figures=_figures,
    shown={"stability": "Stab", "hp": "HP", "attunement": "Att"}
    | {ability.value: ability.name for ability in Ability},
    written=_OWN,
)
