"""A monster's figures in words, and the controls that correct them. All of it is for referees."""

from combat.display import Data
from combat.models import MonsterFigures
from combat.three_stat.field import profile_of
from rules.three_stat.conversion import attack_count
from rules.three_stat.experience import monster_xp
from rules.words import counted


def in_brief(monster: MonsterFigures) -> list[str]:
    profile, attacks = profile_of(monster), attack_count(monster.attacks)
    pools = f"attack {profile.attack.value}d · save {profile.save.value}d"
    figures = [
        f"{monster.class_name} {monster.hd} · {pools}"
        if monster.class_name
        else f"HD {monster.hd}",
        f"AC {profile.armour.value}",
        counted(attacks, "attack") if attacks > 1 else "",
        f"ML {monster.morale}",
        monster.rider,
    ]
    return list(filter(None, figures))


def editor(monster: MonsterFigures) -> Data:
    """What bestiary/figures.html draws."""
    return monster.figures | {
        "worth": monster_xp(monster.hd),
        "specials": monster.specials,
        "doubted": ", ".join(monster.to_check),
    }
