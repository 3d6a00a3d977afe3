"""Every route, as each of the cast. A new route fails here until it has a rule."""

from types import SimpleNamespace

import pytest
from django.db import transaction

from retinue import urls
from tests.table import Table

MEMBERS = {"referee", "player", "other"}
OWNER = {"referee", "player"}
REFEREE = {"referee"}

# Each is tested with the module that it belongs to.
OUTSIDE_A_CAMPAIGN = {
    *("home", "setup", "sign_in", "sign_out", "account", "join", "way_back"),
    *("start_demo", "enter_demo"),
}
PAGES = {
    **dict.fromkeys(["campaign", "live", "table", "journal", "party", "sheet"], MEMBERS),
    **dict.fromkeys(["new_character", "new_henchmen", "mine", "encounter"], MEMBERS),
    **dict.fromkeys(["new_encounter", "prepared"], REFEREE),
}


def actions(s):
    """Who may, and a request that works. The character, the item and the entries are Ana's."""
    hero, foes = s.hero.key, s.foes.key
    return {
        "edit_campaign": (REFEREE, {"field": "name", "value": "New"}),
        "invitation": (REFEREE, {}),
        "role": (REFEREE, {"role": "referee"}),
        "remove_member": (REFEREE, {}),
        "restore_member": (REFEREE, {}),
        "offer_way_back": (REFEREE, {}),
        "note": (MEMBERS, {"text": "Hello"}),
        "roll": (MEMBERS, {"text": "1d6"}),
        "undo_latest": (MEMBERS, {}),
        "redo_latest": (MEMBERS, {}),
        "undo": (OWNER, {}),
        "redo": (OWNER, {}),
        "owner": (REFEREE, {"value": ""}),
        "employer": (OWNER, {"value": ""}),
        "rank": (OWNER, {"value": 2}),
        "retire": (OWNER, {"retired": "1"}),
        "delete_character": (OWNER, {}),
        "coins": (OWNER, {"field": "gp", "by": 1}),
        "add_item": (OWNER, {"gear": "rope"}),
        "edit_item": (OWNER, {"field": "name", "value": "New"}),
        "count_item": (OWNER, {"by": 1}),
        "give_item": (OWNER, {"to": s.ally.pk}),
        "drop_item": (OWNER, {}),
        "create_character": (MEMBERS, {}),
        "hire": (OWNER, {"employer_id": s.hero.pk, "count": 1}),
        "edit_character": (OWNER, {"field": "name", "value": "New"}),
        "duplicate": (OWNER, {}),
        "twos": (OWNER, {}),
        "edit_encounter": (REFEREE, {"field": "name", "value": "New"}),
        "delete_encounter": (REFEREE, {}),
        "remove_foes": (REFEREE, {"whom": s.waiting.key}),
        "hide_group": (REFEREE, {"hidden": "1"}),
        "share_group": (REFEREE, {"shared": "1"}),
        "end_fight": (REFEREE, {}),
        "set_initiative": (OWNER, {"field": hero, "value": 9}),
        "add_condition": (OWNER, {"whom": hero, "condition": "cursed"}),
        "end_condition": (OWNER, {"whom": hero, "condition": "blessed"}),
        "start_fight": (REFEREE, {}),
        "add_foes": (REFEREE, {"name": "orc", "encounter_id": s.foes.encounter_id}),
        "edit_group": (REFEREE, {"field": "name", "value": "New"}),
        "reinforce": (REFEREE, {}),
        "next": (REFEREE, {}),
        "roll_initiative": (REFEREE, {}),
        "attack": (OWNER, {"who": hero, "whom": foes}),
        "save": (OWNER, {"who": hero}),
        "ability": (OWNER, {"who": hero, "ability": "phy"}),
        "effect": (OWNER, {"source": hero, "whom": foes, "printed": "1d6"}),
        "hp": (OWNER, {"whom": hero, "by": -1}),
    }


def stage(table):
    table.player.does("characters/create/", call=1, gold=0, dice="1")
    hero, ally = table.campaign.characters.get(), table.other.makes("Pike")
    foes = table.foes("2 orcs")
    table.starts("3 2 1", individual="1")
    waiting = table.foes("troll", encounter_id="")
    table.player.does("condition/", whom=hero.key, condition="blessed")
    for seat in (table.referee, table.other, table.player):
        seat.does("note/", text="stands")
        seat.does("note/", text="undone")
        seat.does("undo/")
    ids = {
        "member_id": table.joins("Cas").member.pk,
        "character_id": hero.pk,
        "item_id": hero.items.first().pk,
        "encounter_id": waiting.encounter_id,
        "group_id": foes.pk,
    }
    notes = {"undo": table.last.number - 3, "redo": table.last.number - 2}
    return SimpleNamespace(hero=hero, ally=ally, foes=foes, waiting=waiting, ids=ids, notes=notes)


ROUTES = {route.name: route for route in urls.in_campaign}


def path(name, scene):
    address = str(ROUTES[name].pattern)
    for argument, value in (scene.ids | {"number": scene.notes.get(name)}).items():
        address = address.replace(f"<int:{argument}>", str(value))
    return address


def request(seat, name, scene):
    """The status, and whether anything changed. Nothing is kept."""
    with transaction.atomic():
        if name == "start_fight":
            seat.table.referee.does("fight/end/")
        before = seat.table.state(), seat.table.last
        if name in PAGES:
            response = seat.get(path(name, scene))
        else:
            response = seat.post(path(name, scene), **actions(scene)[name][1])
        changed = (seat.table.state(), seat.table.last) != before
        transaction.set_rollback(True)
    signing_in = response.get("Location", "").startswith("/sign-in/")
    return 401 if signing_in else response.status_code, changed


def test_every_route_has_a_rule(table):
    assert set(ROUTES) == set(PAGES) | set(actions(stage(table)))
    assert {getattr(route, "name", None) for route in urls.urlpatterns} == {
        *OUTSIDE_A_CAMPAIGN,
        None,
    }


@pytest.mark.parametrize("name", ROUTES)
def test_each_route_lets_in_only_whom_it_should(table, name):
    scene = stage(table)
    allowed = PAGES.get(name) or actions(scene)[name][0]
    for who in ("referee", "player", "other", "outsider", "anonymous"):
        status, changed = request(getattr(table, who), name, scene)
        if who in allowed:
            assert status in (200, 204, 302), who
        else:
            assert status in (401, 403, 404), who
            assert not changed, who


def test_ids_from_another_campaign_open_nothing(table):
    ours, theirs = stage(table), stage(Table())
    theirs.notes = dict.fromkeys(theirs.notes, 10**6)
    for name in ROUTES:
        sent = [(path(name, s), actions(s).get(name)) for s in (ours, theirs)]
        if sent[0] != sent[1]:
            assert request(table.referee, name, theirs) in [(404, False), (302, False)], name


def test_actions_need_a_post_and_a_csrf_token(table):
    scene = stage(table)
    table.referee.client.handler.enforce_csrf_checks = True
    for name in actions(scene):
        with table.unchanged():
            assert table.referee.get(path(name, scene)).status_code == 405
            assert table.referee.post(path(name, scene)).status_code == 403


@pytest.mark.parametrize("junk", ["", "-1", "9" * 30, "\0", "c0 g", "²", "<é>" * 30])
def test_junk_in_any_field_is_never_a_crash(table, junk):
    scene = stage(table)
    optional = ["dice", "extra", "was", "value", "lasts", "level", "hd", "source_dice", "names"]
    for name, (_, form) in actions(scene).items():
        for field in [*form, *optional]:
            with transaction.atomic():
                response = table.referee.post(path(name, scene), **form | {field: junk})
                transaction.set_rollback(True)
            assert response.status_code < 500
