import pytest
from django.test import Client

from campaigns import limits
from campaigns.models import Account, Campaign
from campaigns.services.accounts import setup_token
from tests.table import PASSWORD, fresh, words

FOUNDER = {"name": "Mara", "username": "Mara", "password": PASSWORD}


def sign_in(client, username, password=PASSWORD, onward=""):
    return client.post(f"/sign-in/?next={onward}", {"username": username, "password": password})


def test_the_setup_link_works_once(db, client):
    link = f"/setup/{setup_token()}/"
    assert client.post(link, FOUNDER).status_code == 302
    assert "Start a campaign" in words(client.get("/"))
    assert setup_token() is None
    assert Client().post(link, FOUNDER | {"username": "eve"}).status_code == 404
    assert Account.objects.count() == 1


def test_a_guessed_setup_link_makes_no_account(db, client):
    assert client.post("/setup/guess/", FOUNDER).status_code == 404
    assert not Account.objects.exists()
    assert setup_token() not in client.get("/").content.decode()


def test_a_short_password_is_refused_and_the_rest_kept(db, client):
    response = client.post(f"/setup/{setup_token()}/", FOUNDER | {"password": "short"})
    assert "too short" in words(response)
    assert 'value="Mara"' in response.content.decode()


def test_a_guest_adds_a_password_and_signs_in_elsewhere(table, client):
    table.player.client.post("/account/", {"username": "Ana", "password": PASSWORD})
    assert table.player.get("party/").status_code == 200
    sign_in(client, " ANA ")
    assert client.get(f"{table.url}party/").status_code == 200


def test_a_taken_username_is_refused(table):
    taken = {"username": table.referee.account.username.upper(), "password": PASSWORD}
    assert "is taken" in words(table.player.client.post("/account/", taken))
    assert fresh(table.player.account).username is None


def test_changing_a_password_needs_the_current_one(table):
    change = {"username": "mara", "password": "another secret"}
    browser = table.referee.client
    refused = browser.post("/account/", change | {"current": "wrong"})
    assert "not your current password" in words(refused)
    assert browser.post("/account/", change | {"current": PASSWORD}).status_code == 302
    assert fresh(table.referee.account).check_password("another secret")


def test_a_new_name_reaches_the_table(table):
    table.player.client.post("/account/", {"name": "Anna"})
    assert "Ana is now called Anna" in table.other.reads("journal/")


def test_guessing_passwords_is_stopped(table, client):
    username = table.referee.account.username
    for _ in range(limits.SIGN_IN_FAILURES):
        assert "do not match" in words(sign_in(client, username, "wrong"))
    assert "Too many wrong passwords" in words(sign_in(client, username))


@pytest.mark.parametrize(
    ("onward", "lands"), [("/account/", "/account/"), ("//example.org/", "/"), ("sign_out", "/")]
)
def test_signing_in_leads_only_to_this_site(table, client, onward, lands):
    assert sign_in(client, table.referee.account.username, onward=onward).url == lands


def test_signing_out(table):
    table.player.client.post("/sign-out/")
    assert table.player.get("party/").url.startswith("/sign-in/")


def test_a_campaign_form_sent_twice_makes_one_campaign(table):
    form = {"name": "Second", "key": "k" * 22}
    first, second = (table.outsider.client.post("/", form).url for _ in range(2))
    assert first == second
    assert Campaign.objects.filter(name="Second").count() == 1


def test_starting_a_campaign_needs_a_password(table):
    for seat in (table.player, table.anonymous):
        seat.client.post("/", {"name": "Second"})
    assert Campaign.objects.count() == 1


def test_the_home_page_lists_only_ones_own_campaigns(table):
    assert "The Barrow Road" in words(table.player.client.get("/"))
    assert "The Barrow Road" not in words(table.outsider.client.get("/"))
