"""A 3-stat fight shaped for the templates."""

from campaigns.models import Member
from campaigns.sight import secret
from characters.display import in_ranks
from characters.three_stat.display import rows
from combat.bestiary.display import editor, in_brief
from combat.display import Data, fight, group_card
from combat.models import Encounter, Group
from combat.three_stat.field import ThreeStatField
from combat.three_stat.morale import prompts
from combat.three_stat.rounds import ACTS, side_left_out, sides_to_come
from rules.three_stat.classes import CLASSES


def scene(member: Member, encounter: Encounter | None) -> Data:
    field = ThreeStatField.on_show(member.campaign, encounter)
    present = [sheet for sheet in field.sheets.values() if not field.sits_out(sheet.character)]
    party = rows(member, present, encounter.owed if encounter else ())
    due = prompts(field) if member.is_referee else []
    return in_ranks(party) | foes_of(member, field) | {"classes": list(CLASSES), "prompts": due}


def foes_of(member: Member, field: ThreeStatField) -> Data:
    encounter = field.encounter
    sides = _sides(field, encounter) if encounter and not encounter.individual else None
    return fight(member, field, _group, sides)


def _group(field: ThreeStatField, group: Group) -> Data:
    monster, profile = group.three_stat, field.profile(group)
    controls = editor(monster) | {"broken": monster.broken}
    most = {"max_hp": secret(profile.max_hp.value, unless=group.shared)}
    return group_card(field, group, in_brief(monster), controls, lambda foe: most)


def _sides(field: ThreeStatField, encounter: Encounter) -> Data:
    now, *later = sides_to_come(encounter)
    following = later[0] if later else side_left_out(field, encounter)
    return {
        "round": encounter.round,
        "side": now.value,
        "now": f"{ACTS[now]} ({encounter.party_die} v {encounter.foes_die})",
        "next": ACTS[following].capitalize() if following else "Next round",
    }
