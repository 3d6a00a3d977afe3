"""Every route of each game, as each of the cast."""

import re
from types import SimpleNamespace

import pytest
from django.db import transaction

from characters.models import NineStatSheet, ThreeStatSpell
from retinue import games, urls
from tests.nine_stat.table import NineStatTable
from tests.route_rules import OUTSIDE_A_CAMPAIGN, PAGES, actions
from tests.table import Table

ROUTES = {
    game: {route.name: route for route in (*urls.in_every_game, *own)}
    for game, own in games.ROUTES.items()
}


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


@pytest.fixture(params=ROUTES)
def scene(request, db):
    return stage(request.param)


def path(name, scene):
    address = str(ROUTES[scene.game][name].pattern).replace("<slug:shelf>", "spells")
    for argument, value in (scene.ids | {"number": scene.entries.get(name)}).items():
        address = re.sub(f"<(int|slug):{argument}>", str(value), address)
    return address


def request(seat, name, scene):
    """The status, and whether anything changed. Nothing is kept."""
    with transaction.atomic():
        if name in ("start_fight", "rest"):
            seat.table.referee.does("fight/end/")
        before = seat.table.last
        if name in PAGES:
            response = seat.get(path(name, scene))
        else:
            response = seat.post(path(name, scene), **actions(scene)[name][1])
        changed = seat.table.last != before
        transaction.set_rollback(True)
    signing_in = response.get("Location", "").startswith("/sign-in/")
    return 401 if signing_in else response.status_code, changed


def test_every_route_has_a_rule(scene):
    routes = set(ROUTES[scene.game])
    assert routes - set(PAGES) == set(actions(scene))
    assert {getattr(route, "name", None) for route in urls.urlpatterns} == {
        *OUTSIDE_A_CAMPAIGN,
        None,
    }


def test_each_route_lets_in_only_whom_it_should(scene):
    for name in ROUTES[scene.game]:
        allowed = PAGES.get(name) or actions(scene)[name][0]
        for who in ("referee", "player", "other", "outsider", "anonymous"):
            status, changed = request(getattr(scene.table, who), name, scene)
            if who in allowed:
                assert status in (200, 204, 302), (name, who)
            else:
                assert (status in (401, 403, 404), changed) == (True, False), (name, who, status)


def test_ids_from_another_campaign_open_nothing(scene):
    theirs = stage(scene.game)
    theirs.ids["slug"] = "own-0"
    theirs.entries = dict.fromkeys(theirs.entries, 10**6)
    for name in ROUTES[scene.game]:
        sent = [(path(name, s), actions(s).get(name)) for s in (scene, theirs)]
        if sent[0] != sent[1]:
            assert request(scene.table.referee, name, theirs) in [(404, False), (302, False)], name


def test_the_other_games_routes_are_not_there(scene):
    for routes in ROUTES.values():
        for name in set(routes) - set(ROUTES[scene.game]):
            address = re.sub(r"<.*?>", "1", str(routes[name].pattern))
            assert scene.table.referee.post(address).status_code == 404


def test_actions_need_a_post_and_a_csrf_token(scene):
    referee = scene.table.referee
    referee.client.handler.enforce_csrf_checks = True
    with scene.table.unchanged():
        for name in actions(scene):
            assert referee.get(path(name, scene)).status_code == 405
            assert referee.post(path(name, scene)).status_code == 403


@pytest.mark.parametrize("junk", ["", "9" * 30, "\0", "-1", "c0 ²<é>"])
def test_junk_in_any_field_is_never_a_crash(scene, junk):
    for name, (_, form) in actions(scene).items():
        for field in [*form, "dice", "was"]:
            with transaction.atomic():
                response = scene.table.referee.post(path(name, scene), **form | {field: junk})
                transaction.set_rollback(True)
            assert response.status_code < 500
