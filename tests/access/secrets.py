"""Secrets of every kind, planted in a scene. Each word starts with "Zq", as no other does."""

import re

from characters.models import Mind, Spell, Weapon
from combat.models import Foe, FoeKind, Group
from tests.table import fresh

# Numbers are known by the words round them, in a page or in JSON. Those with no words round
# them are caught by changing them, in `shift`.
FIGURES = {
    "three_stat": [r"HD 73\b", r"Wandering check (?:[^a-z]|in \d)", r"1d977\b"],
    "nine_stat": [r"DC 87\b", r"v 89\b", r"1d977\b", r"1d983\b"],
}
RAW = [
    r'"(?:hd|max_hp)": ?"?73\b',
    r'"dc": ?8[79]\b',
    r'"wandering_every": ?1\b',
    r'"sides": ?977\b',
]


def plant(scene):
    """Returns patterns that only a referee may be sent."""
    table, referee = scene.table, scene.table.referee
    running, prepared = scene.foes.encounter_id, scene.waiting.encounter_id
    scene.hidden = table.foes("Zqlurker", in_sight="", encounter_id=running)
    scene.unmet = table.foes("Zqwyvern", encounter_id=prepared)
    referee.does(f"encounters/{running}/edit/", field="name", value="Zqambush")
    referee.does(f"encounters/{prepared}/edit/", field="name", value="Zqlair")
    referee.does("condition/", whom=scene.hidden.key, condition="Zqhexed")
    referee.does("note/", text="Zqplot", secret=1)
    referee.does("roll/", text="1d977", secret=1, remark="Zqomen")
    referee.does("note/", text="Zqretracted", secret=1)
    referee.does("undo/")
    table.other.does("note/", text="Zqwhisper", secret=1)
    referee.does(f"members/{scene.ids['member_id']}/way-back/")
    words = ["lurker", "wyvern", "ambush", "lair", "hexed", "plot", "omen", "retracted", "whisper"]
    words += {"three_stat": _three_stat, "nine_stat": _nine_stat}[scene.game](scene)
    keys = [fresh(table.campaign).invitation, table.campaign.members.get(name="Cas").way_back]
    return [*(f"(?i:Zq{word})" for word in words), *FIGURES[scene.game], *map(re.escape, keys)]


def _three_stat(scene):
    referee, hero = scene.table.referee, scene.hero.key
    for field, value in (("hd", "73"), ("attacks", "1 Zqfang"), ("rider", "Zqvenom")):
        referee.does(f"groups/{scene.foes.pk}/edit/", field=field, value=value)
    referee.does("attack/", who=scene.hidden.key, whom=hero, dice="0s")
    referee.does("save/", who=scene.foes.key)
    referee.does("ability/", who=hero, ability="men", secret=1, remark="Zqhunch")
    referee.does("reaction/", remark="Zqmood")
    referee.does("delve/edit/", field="wandering_every", value=1)
    referee.does("delve/turn/", anyway=1, dice="1 3 4")
    return ["fang", "venom", "hunch", "mood"]


def _nine_stat(scene):
    table, referee, hero = scene.table, scene.table.referee, scene.hero.key
    claw = table.shelves("weapons", "Zqclaw", hidden=1, success="1d983")
    table.shelves("spells", "Zqdoom", hidden=1, text="Zqlore")
    table.shelves("minds", "Zqdread", hidden=1)
    referee.does("library/foes/", name="Zqlich")
    referee.does(f"groups/{scene.foes.pk}/edit/", field="spare_id", value=claw.pk)
    referee.does("prepare/", who=scene.hidden.key, trigger="Zqpounce", anyway=1)
    referee.does("asked/", who=hero, abilities="wisdom", dc=87)
    scene.ids["asked_id"] = scene.hero.asked.latest("id").pk
    referee.does("check/", who=hero, abilities="wisdom", dc=89)
    referee.does("check/", who=hero, abilities="wisdom", topic="Zqhunch", secret=1)
    return ["claw", "doom", "lore", "dread", "lich", "pounce", "hunch"]


def shift(scene):
    """Change what is secret, and nothing else."""
    table, referee = scene.table, scene.table.referee
    referee.does("note/", text="More plotting", secret=1)
    referee.does("roll/", text="3d6", secret=1)
    referee.does(f"groups/{scene.hidden.pk}/more/", count=3)
    referee.does(f"groups/{scene.unmet.pk}/more/", count=2)
    table.foes("5 wolves", encounter_id="")
    # The fight's own foes are in sight, but their figures are not shared.
    Foe.objects.filter(group=scene.foes).update(hp=2)
    if scene.game == "three_stat":
        type(scene.foes.three_stat).objects.filter(group=scene.foes).update(hd="9", morale=11)
        referee.does("delve/edit/", field="wandering_every", value=5)
        referee.does("delve/edit/", field="wandering_chance", value=4)
    else:
        type(scene.foes.nine_stat).objects.filter(group=scene.foes).update(strength=31, vitality=44)
        scene.hero.asked.update(dc=3)
        type(table.campaign.might).objects.filter(campaign=table.campaign).update(points=41)
        referee.does("library/foes/", name="Another")


def secret_ids(scene):
    """For each argument that an address takes, the ids worth trying."""
    campaign = scene.table.campaign
    hidden = (
        model.objects.filter(campaign=campaign, hidden=True) for model in (Weapon, Spell, Mind)
    )
    shelved = [
        *(row for rows in hidden for row in rows),
        *FoeKind.objects.filter(campaign=campaign),
    ]
    return {
        "encounter_id": [one.pk for one in campaign.encounters.all()],
        "group_id": [one.pk for one in Group.objects.filter(encounter__campaign=campaign)],
        "row_id": sorted({row.pk for row in shelved if row.name.startswith("Zq")}) or [1],
        "number": [one.number for one in campaign.entries.filter(secret=True)[:8]],
    }
