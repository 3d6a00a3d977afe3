"""Sheets shaped for the templates."""

from collections.abc import Iterable
from functools import cache, partial
from typing import Any

from django.db.models import QuerySet

from campaigns.fields import controls
from campaigns.live.shared import shared
from campaigns.models import Campaign, Member
from campaigns.queries import compiled
from campaigns.sight import Sight, secret
from characters import display
from characters.models import AskedCheck, Character, Creature, Poise
from characters.nine_stat.figures import mind_summary, spell_of, spell_summary, weapon_summary
from characters.nine_stat.forms import WEAPON_FIELDS
from characters.nine_stat.sheets import Sheet
from rules.nine_stat.checks import DC_LADDER
from rules.nine_stat.creature import Ability, Edge, Fighter, Stance, bonus
from rules.nine_stat.harm import seconds_left_at_gate
from rules.nine_stat.turn import Cost
from rules.words import signed

_ABILITIES, _COSTS = list(Ability), list(Cost)
CHOICES = {"abilities": _ABILITIES, "stances": [one.value for one in Stance], "ladder": DC_LADDER}
MOST_HELPERS = 3


def rows(member: Member, sheets: Iterable[Sheet]) -> list[display.Row]:
    here, now = member.campaign.get_absolute_url(), member.campaign.clock

    def row(sheet: Sheet) -> display.Row:
        one, stats = sheet.character, sheet.character.nine_stat
        weapons = [
            {
                "item": item,
                "id": f"item-{item.pk}",
                "summary": weapon_summary(item),
                "controls": partial(controls, WEAPON_FIELDS, item, {}),
            }
            for item in sheet.weapons
        ]
        spells = [
            {"known": k, "summary": spell_summary(k.spell), "harms": spell_of(k.spell).effect.harms}
            for k in sheet.spells
        ]
        return display.row(member, here, one, one.load(sheet.items)) | {
            "stats": stats,
            "things": sheet.items,
            "short": " ".join(
                filter(None, [stats.race, one.class_name or "level", str(one.level)])
            ),
            "abilities": _abilities(one),
            "weapons": weapons,
            "spells": spells,
            "casts": any(known.copies for known in sheet.spells),
            "attuned": sheet.attuned,
            "marks": marks(one, stats, now),
            "left": [cost for cost in _COSTS if cost not in stats.spent],
        }

    return [row(sheet) for sheet in sheets]


def marks(creature: Creature, poise: Poise, now: int) -> list[dict[str, Any]]:
    """Tags for what this game adds to conditions. Those that are `open` show on any foe."""
    if poise.dead or not creature.hp:
        minutes = -(-seconds_left_at_gate(poise.alone_since or 0, now) // 60)
        words = "dead" if poise.dead else f"Death’s gate, {minutes} min"
        return [{"text": words, "tone": "" if poise.dead else "danger", "open": True}]
    found: list[dict[str, Any]] = []
    if poise.trigger:
        found.append({"text": f"ready: {poise.trigger}", "tone": "warning"})
    if poise.focus:
        found.append({"text": f"focus: {poise.focus['spell']}", "tone": "condition", "open": True})
    if poise.mind and not poise.mind.deleted:
        why = " ".join(filter(None, [poise.mind.text, f"({mind_summary(poise.mind)})"]))
        found.append({"text": poise.mind.name, "tone": "condition", "why": why})
    return found


def calls(member: Member, party: list[display.Row] | None = None) -> dict[str, Any]:
    """What waits for this member: checks that were asked for, and allies at Death's gate."""
    waiting = [
        {
            "id": one.pk,
            "name": one.character.name,
            "about": one.about,
            "abilities": [_ability(_bare(one.character), Ability(name)) for name in one.abilities],
            "edge": Edge(one.edge).name.lower() if one.edge else "",
            "dc": secret(one.dc),
        }
        for one in shared(_asked, member.campaign)
        if one.character.is_played_by(member)
    ]
    return {"asked": Sight(member).of(waiting), "fallen": _fallen(party or [])} | CHOICES


@compiled
def _asked(campaign: Campaign) -> QuerySet[AskedCheck]:
    return AskedCheck.objects.select_related("character__nine_stat__mind").filter(
        character__campaign=campaign, character__deleted=False, character__retired=False
    )


def _bare(character: Character) -> Fighter:
    return Sheet(character, [], []).fighter


def _fallen(party: list[display.Row]) -> list[dict[str, Any]]:
    able = [row for row in party if row["mine"] and row["able"] and not row.get("waiting")]
    able.sort(key=lambda row: -row["stats"].dexterity)
    return [
        {"row": row, "helpers": able[:MOST_HELPERS]}
        for row in party
        if not row["character"].hp and not row["stats"].dead
    ]


def _abilities(character: Character) -> list[dict[str, Any]]:
    stats = character.nine_stat
    if stats.mind_id:
        fighter = _bare(character)
        return [_ability(fighter, ability) for ability in Ability]
    return [_plain(ability, getattr(stats, ability)) for ability in _ABILITIES]


@cache
def _plain(ability: Ability, score: int) -> dict[str, Any]:
    """In no state of mind."""
    shown = signed(bonus(score))
    working = f"{ability.name} {score}: {shown}"
    return {
        "field": ability.value,
        "name": ability.name,
        "score": score,
        "bonus": shown,
        "working": working,
    }


def _ability(fighter: Fighter, ability: Ability) -> dict[str, Any]:
    score, mind = fighter.stats[ability], fighter.mind
    plain = _plain(ability, score)
    working = [plain["working"]]
    if mind.bonuses.get(ability):
        working.append(f"{mind.name} {signed(mind.bonuses[ability])}")
    if edge := mind.edges.get(ability):
        working.append(f"{mind.name}: {edge.name.lower()}")
    return plain | {"bonus": signed(fighter.bonus(ability)), "working": ", ".join(working)}
