"""A campaign of each game in which every route has something to work on."""

from types import SimpleNamespace

from characters.models import NineStatSheet, ThreeStatSpell
from combat.models import Beast
from tests.nine_stat_table import NineStatTable
from tests.table import Table, with_password


def three_stat_scene():
    table = Table()
    table.player.does("characters/create/", class_name="Elf", call=1, gold=0, dice="1")
    hero, ally = table.campaign.characters.get(), table.other.makes("Pike")
    follower, patron = table.player.makes("Odo"), table.player.makes("Patron")
    table.player.does(f"characters/{hero.pk}/employer/", value=patron.pk)
    table.player.does(f"characters/{follower.pk}/employer/", value=hero.pk)
    table.player.does(f"characters/{hero.pk}/items/", gear="torches")
    table.player.does("light/", who=hero.key)
    table.player.does(f"characters/{hero.pk}/book/", slug="m-sleep")
    table.referee.does("formations/", name="Column")
    table.referee.does("spells/add/", name="Zap")
    foes = table.foes("2 orcs")
    table.starts("5 4 3 2 1", individual="1")
    ids = {"book_id": hero.book.get().pk, "formation_id": table.campaign.formations.get().pk}
    ids["slug"] = ThreeStatSpell.objects.get(campaign=table.campaign).slug
    # The bestiary's routes take a slug too, and are given the same.
    table.referee.does("bestiary/add/", text="Mudling")
    Beast.objects.filter(campaign=table.campaign).update(slug=ids["slug"])
    cast = {"hero": hero, "ally": ally, "follower": follower, "foes": foes}
    return SimpleNamespace(table=table, ids=ids, entries={}, **cast)


def nine_stat_scene():
    table = NineStatTable()
    hero, follower = table.hero("Wren"), table.hero("Odo")
    ally, foes = table.hero("Pike", by=table.other), table.foes("2 orcs")
    known = table.teaches(hero, "Ember dart")
    table.referee.does("might/", by=1)
    table.starts("15 15 2 2")
    NineStatSheet.objects.filter(character=hero).update(rested=True)
    focus = {"spell": "Light", "condition": "", "targets": []}
    NineStatSheet.objects.filter(character=follower).update(focus=focus)
    table.referee.does("hp/", whom=ally.key, by=-99, pool="hp")
    table.referee.does("asked/", who=hero.key, abilities="wisdom", dc=10)
    table.referee.does(
        "attack/", who=foes.foes.first().key, whom=hero.key, dice="19 2 19 1", anyway=1
    )
    unknown = table.spell("Mend")
    ids = {"known_id": known.pk, "asked_id": hero.asked.get().pk, "row_id": unknown.pk}
    return SimpleNamespace(
        table=table,
        hero=hero,
        follower=follower,
        ally=ally,
        foes=foes,
        known=known,
        unknown=unknown,
        ids=ids,
        entries=dict.fromkeys(["reroll", "bypass"], table.last.number),
    )


def stage(game):
    scene = {"three_stat": three_stat_scene, "nine_stat": nine_stat_scene}[game]()
    table, scene.game = scene.table, game
    scene.waiting = table.foes("troll", encounter_id="")
    table.player.does("condition/", whom=scene.hero.key, condition="blessed")
    table.referee.does("carriers/", sort="mule")
    scene.mule = table.campaign.carriers.last()
    table.referee.does(f"carriers/{scene.mule.pk}/add/", hoard="2 gems 5 gp, 2 gems 5 gp")
    table.referee.does("transfer/", source=scene.mule.key, to=scene.hero.key, everything=1)
    table.referee.does(f"carriers/{scene.mule.pk}/add/", hoard="100 gp")
    scene.heir = table.joins("Dee", with_password("Dee"))
    table.referee.does(f"members/{scene.heir.member.pk}/role/", role="referee")
    table.referee.does("view-link/", is_open=1)
    for seat in (table.referee, table.other, table.player):
        seat.does("note/", text="stands")
        seat.does("note/", text="undone")
        seat.does("undo/")
    scene.entries |= {"undo": table.last.number - 2, "redo": table.last.number - 1}
    scene.ids |= {
        "member_id": table.joins("Cas").member.pk,
        "character_id": scene.hero.pk,
        "item_id": scene.hero.items.last().pk,
        "carrier_id": scene.mule.pk,
        "encounter_id": scene.waiting.encounter_id,
        "group_id": scene.foes.pk,
    }
    return scene
