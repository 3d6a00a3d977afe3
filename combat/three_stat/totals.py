"""The Delve page's figures: how the party stands for light, food, ammunition, room and pace."""

from campaigns.models import Member
from campaigns.sight import Sight, secret
from characters.display import condition_tags, in_ranks
from characters.services.holders import with_items
from characters.three_stat.display import rows
from characters.three_stat.lights import is_failing, lights
from characters.three_stat.supplies import Supplies, marching
from combat.display import Data
from combat.field import running
from combat.three_stat.delve import rest_due
from combat.three_stat.field import ThreeStatField
from rules.clock import time_left
from rules.encumbrance import MOST_WEIGHT, SLOTS, Kind
from rules.three_stat.delving import (
    AMMUNITION,
    DAYS_BETWEEN_RESTS,
    FLAMES,
    RATIONS,
    TURNS_BETWEEN_RESTS,
)
from rules.words import roll_call


def delve_scene(member: Member) -> Data:
    campaign = member.campaign
    field = ThreeStatField(campaign, None)
    delve, now = field.delve, campaign.clock
    alive = [sheet for sheet in field.sheets.values() if sheet.character.hp]
    lit = lights((sheet.character for sheet in marching(alive)), now)
    checks = {
        name: getattr(delve, name)
        for name in ("wandering_every", "wandering_chance", "daily_chance")
    }
    every = delve.wandering_every
    checks["next"] = every and every - delve.turn % every
    fallen = [one for one in field.party if not one.hp and one.three_stat.burns_for(now)]
    return in_ranks(rows(member, alive)) | {
        "place": delve.place,
        "turn": delve.turn,
        "rest": rest_due(delve.turns_unrested, TURNS_BETWEEN_RESTS),
        "rest_in": TURNS_BETWEEN_RESTS - delve.turns_unrested,
        "day_of_rest": rest_due(delve.days_unrested, DAYS_BETWEEN_RESTS),
        "checks": Sight(member).of(secret(checks)),
        "fighting": running(campaign) is not None,
        "lights": [
            {
                "bearer": light.bearer,
                "name": light.name,
                "left": time_left(light.left) if light.left else "",
                "mine": light.name in FLAMES and light.bearer.is_played_by(member),
            }
            for light in (*lit, *lights(fallen, now))
        ],
        "dark": not lit,
        "failing": is_failing(lit),
        "hands": [sheet.character for sheet in marching(alive)],
        "effects": [(s.character, tag) for s in alive for tag in condition_tags(s.character, now)],
        "formations": list(campaign.formations.all()),
        "totals": _totals(field),
    }


def _totals(field: ThreeStatField) -> Data:
    sheets = marching(field.sheets.values())
    carriers = with_items([one for one in field.campaign.carriers.all() if one.at_hand])
    supplies = Supplies(sheets, carriers)
    beasts = [carrier.cargo(items) for carrier, items in carriers if carrier.marches]
    loads = [sheet.profile.load for sheet in sheets]
    paces = [(sheet.profile.movement.value, sheet.character.name) for sheet in sheets]
    paces += [(beast.speed or 0, beast.build.name) for beast in beasts]
    pace = min((speed for speed, _ in paces), default=0)
    slowest = [name for speed, name in paces if speed == pace]
    torch, lantern = FLAMES["torch"], FLAMES["lantern"]
    torches, flasks = supplies.count(torch.fuel), supplies.count(lantern.fuel)
    usable = flasks if supplies.count(lantern.needs) else 0
    rations = supplies.count(RATIONS)
    return {
        "marching": len(sheets),
        "torches": torches,
        "flasks": flasks,
        "light": torches * torch.turns + usable * lantern.turns,
        "rations": rations,
        "days": rations // len(sheets) if sheets else 0,
        "ammunition": [(name, count) for name in AMMUNITION if (count := supplies.count(name))],
        "shots": sum(map(supplies.count, AMMUNITION)),
        "slots": sum(max(0, SLOTS[Kind.ITEM] - load.slots[Kind.ITEM]) for load in loads)
        + sum(max(0, (beast.build.slots or 0) - beast.slots) for beast in beasts),
        "weight": sum(max(0, MOST_WEIGHT - load.weight) for load in loads)
        + sum(max(0, (beast.build.weight or 0) - beast.weight) for beast in beasts),
        "pace": pace,
        "slowest": "everyone" if len(slowest) == len(paces) else roll_call(slowest),
    }
