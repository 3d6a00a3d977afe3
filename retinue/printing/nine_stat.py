"""What the 9-stat game puts on paper."""

from typing import Any

from django.db.models import QuerySet

from campaigns.models import Campaign, Member
from campaigns.sight import Sight, secret
from characters.display import Row, condition_tags
from characters.models import Character, KnownSpell
from characters.nine_stat import display
from characters.nine_stat.figures import weapon_of, weapon_summary
from characters.nine_stat.sheets import load_sheets
from combat.models import Encounter, Foe, Group
from combat.nine_stat.field import NineStatField
from rules.nine_stat.creature import UNARMED, Ability, bonus
from rules.nine_stat.spells import uses_left
from rules.words import signed


def rows(member: Member, characters: QuerySet[Character]) -> list[Row]:
    sight = Sight(member)
    return [
        row
        | {
            "gear": [item.called for item in row["things"]],
            "arms": [weapon_of(one["item"]) for one in row["weapons"]] or [UNARMED],
            "spells": [one | sight.of(_spell(one["known"])) for one in row["spells"]],
            "prepared": [
                f"{known.spell.name} ×{known.uses_left}"
                for known in (one["known"] for one in row["spells"])
                if known.uses_left
            ],
        }
        for row in display.rows(member, load_sheets(characters))
    ]


def foes(campaign: Campaign, encounter: Encounter) -> dict[str, Any]:
    field = NineStatField(campaign, encounter)
    groups = [_group(group, foes, campaign.clock) for group, foes in field.groups.items()]
    return {"groups": groups, "heads": len(field.foes), "might": campaign.might.points}


def _spell(known: KnownSpell) -> dict[str, Any]:
    spell = known.spell
    return {
        "uses": uses_left(spell.uses, known.copies, 0),
        "text": secret(spell.text, "", unless=not spell.hidden),
    }


def _group(group: Group, foes: list[Foe], now: int) -> dict[str, Any]:
    monster = group.nine_stat
    scores = {ability.name: monster.stats[ability] for ability in Ability}
    return {
        "group": group,
        "monster": monster,
        "abilities": [
            {"name": name, "score": score, "bonus": signed(bonus(score))}
            for name, score in scores.items()
        ],
        "weapons": [(one, weapon_summary(one)) for one in (monster.weapon, monster.spare) if one],
        "unarmed": UNARMED,
        "foes": [
            {
                "foe": foe,
                "tags": condition_tags(foe, now),
                "marks": display.marks(foe, foe.nine_stat, now),
            }
            for foe in foes
        ],
    }
