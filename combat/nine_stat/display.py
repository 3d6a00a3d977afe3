"""A 9-stat fight, shaped for the templates."""

from django.db.models import QuerySet

from campaigns.fields import controls
from campaigns.live.shared import shared
from campaigns.models import Campaign, Member
from campaigns.queries import compiled
from campaigns.sight import Sight, secret
from characters.display import in_ranks
from characters.nine_stat import display as sheets
from characters.nine_stat.forms import STAT_FIELDS
from characters.nine_stat.shelves import library, whole_shelf
from combat.display import Data, fight, group_card
from combat.models import Encounter, Foe, FoeKind, Group, Might
from combat.nine_stat.field import NineStatField
from combat.nine_stat.library import ARMS_FIELDS, arms_choices
from rules.nine_stat.creature import Ability, bonus
from rules.words import signed


def scene(member: Member, encounter: Encounter | None) -> Data:
    campaign = member.campaign
    field = NineStatField.on_show(campaign, encounter)
    party = sheets.rows(member, field.sheets.values())
    shown = fight(member, field, _group, None)
    for row in party if "fight" in shown else ():
        reacts = row["stats"].trigger and not row["stats"].parrying
        row["waiting"] = row["key"] != shown["fight"]["acting"] and not reacts
    backstage = {
        "might": secret(shared(_might, campaign)[0].points),
        "foe_kinds": secret(whole_shelf(campaign, FoeKind), []),
    }
    calls = sheets.calls(member, party)
    return {**in_ranks(party), **shown, **calls, **library(member), **Sight(member).of(backstage)}


@compiled
def _might(campaign: Campaign) -> QuerySet[Might]:
    return Might.objects.filter(campaign=campaign)


def _group(field: NineStatField, group: Group) -> Data:
    monster, now = group.nine_stat, field.campaign.clock
    abilities = (Ability.DEX, Ability.STR, Ability.INT)
    figures = [f"{ability.name} {signed(bonus(monster.stats[ability]))}" for ability in abilities]
    figures += [monster.weapon.name if monster.weapon else "", "shield" if monster.shield else ""]

    def pip(foe: Foe) -> Data:
        poise = foe.nine_stat
        pools = {
            "position": poise.position,
            "stability": monster.stability,
            "vitality": monster.vitality,
        }
        marks = sheets.marks(foe, poise, now)
        return {
            "pools": secret(pools, unless=group.shared),
            "stance": field.stance(foe).value if foe.hp else "",
            "dead": poise.dead,
            "marks": [secret(mark, unless=mark.get("open") or group.shared) for mark in marks],
        }

    arms = shared(arms_choices, field.campaign)
    editable = {"fields": controls(ARMS_FIELDS | STAT_FIELDS, monster, arms)}
    return group_card(field, group, figures, editable, pip)
