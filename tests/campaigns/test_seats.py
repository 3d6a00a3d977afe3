from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from campaigns import limits
from campaigns.errors import Missing
from campaigns.journal.action import Actor
from campaigns.models import Member
from campaigns.services.talk import write_note
from tests.table import PASSWORD, Table, fresh, words


def invitation(table):
    return f"/join/{fresh(table.campaign).invitation}/"


def way_back(table, seat):
    table.referee.does(f"members/{seat.member.pk}/way-back/")
    return f"/back/{fresh(seat.member).way_back}/"


def test_a_player_joins_with_only_a_name(table, client):
    assert invitation(table) in table.referee.get("table/").content.decode()
    assert client.post(invitation(table), {"name": "Cas"}).url == f"{table.url}characters/new/"
    assert "Cas joins the table" in words(client.get(f"{table.url}journal/"))


def test_the_invitation_uses_the_address_that_phones_can_reach(table, settings):
    settings.LAN_URL = "http://laptop.test:8000"
    page = table.referee.get("table/", headers={"host": "127.0.0.1"}).content.decode()
    assert f"http://laptop.test:8000{invitation(table)}" in page
    assert "<svg" in page


def test_without_lan_the_referee_is_told_that_phones_cannot_come(table):
    assert "--lan" in words(table.referee.get("table/", headers={"host": "127.0.0.1"}))


def test_a_join_sent_twice_gives_one_seat(table):
    phones = Client(), Client()
    for phone in phones:
        phone.post(invitation(table), {"name": "Cas", "key": "k" * 22})
    assert Member.objects.filter(name="Cas").count() == 1
    assert phones[1].get(f"{table.url}party/").status_code == 200


def test_a_name_already_at_the_table_opens_nobodys_seat(table, client):
    assert "way back in" in words(client.post(invitation(table), {"name": "ana"}))
    assert client.get(f"{table.url}party/").status_code == 302


@pytest.mark.parametrize("replace", ["1", ""])
def test_a_revoked_invitation_opens_nothing(table, client, replace):
    old = invitation(table)
    table.referee.does("invitation/", is_open=replace)
    response = client.post(old, {"name": "Cas"})
    assert response.status_code == 404
    assert "no longer open" in words(response)
    assert bool(fresh(table.campaign).invitation) == bool(replace)


def test_a_full_table_says_so(table, client, monkeypatch):
    monkeypatch.setattr(limits, "MEMBERS", 3)
    assert "at most 3 members" in words(client.post(invitation(table), {"name": "Cas"}))


def test_a_removed_member_gets_nothing_and_their_characters_stay(table):
    table.galadan()
    table.referee.does(f"members/{table.player.member.pk}/remove/")
    assert table.player.get("party/").status_code == 404
    assert table.player.get("live/").status_code == 404
    assert "were removed" in words(table.player.client.post(invitation(table), {"name": "Ana"}))
    assert "Galadan" in table.referee.reads("party/")


def test_an_action_waiting_for_the_lock_fails_if_its_author_was_removed(table):
    table.referee.does(f"members/{table.player.member.pk}/remove/")
    with pytest.raises(Missing):
        write_note(Actor(table.player.member), text="still here")


@pytest.mark.parametrize("how", ["undo/", "members/{}/restore/"])
def test_a_removed_member_can_be_brought_back(table, how):
    table.referee.does(f"members/{table.player.member.pk}/remove/")
    table.referee.does(how.format(table.player.member.pk))
    assert table.player.get("party/").status_code == 200


def test_a_campaign_can_have_two_referees_but_never_none(table):
    ana, first = table.player.member.pk, table.referee.member.pk
    table.referee.is_refused(f"members/{first}/role/", role="player")
    table.referee.is_refused(f"members/{first}/remove/")
    table.referee.does(f"members/{ana}/remove/")
    removal = table.last.number
    table.referee.does("undo/")
    table.referee.does(f"members/{ana}/role/", role="referee")
    table.player.does(f"members/{first}/role/", role="player")
    table.referee.is_refused(f"members/{ana}/role/", 403, role="player")
    table.player.is_refused(f"journal/{removal}/redo/", 409)


def test_a_way_back_opens_this_campaign_and_no_other(table, client):
    galadan, elsewhere = table.galadan(), Table()
    elsewhere.joins("Ana B", table.player.account)
    link = way_back(table, table.player)
    assert "Welcome back, Ana" in words(client.get(link))
    client.post(link)

    assert client.post(f"{table.url}hp/", {"whom": galadan.key, "by": -1}).status_code == 200
    assert client.get(f"{elsewhere.url}party/").status_code == 404
    lost_phone = table.player.client
    assert lost_phone.get(f"{table.url}party/").status_code == 404
    assert lost_phone.get(f"{elsewhere.url}party/").status_code == 200
    assert Client().post(link).status_code == 404


def test_a_way_back_runs_out(table, client):
    link = way_back(table, table.player)
    Member.objects.update(way_back_until=timezone.now() - timedelta(seconds=1))
    assert client.post(link).status_code == 404


def test_a_way_back_never_takes_the_seat_of_someone_with_a_password(table, client):
    link = way_back(table, table.player)
    table.player.client.post("/account/", {"username": "ana", "password": PASSWORD})
    assert client.post(link).status_code == 404
    assert "has a password" in table.referee.is_refused(
        f"members/{table.player.member.pk}/way-back/"
    )


def test_a_referee_who_opens_the_way_back_does_not_use_it_up(table):
    link = way_back(table, table.player)
    assert "already has a seat" in words(table.referee.client.post(link))
    assert fresh(table.player.member).account == table.player.account
