import re
from contextlib import ExitStack

import pytest

from tests.running import Server, at_once, revision


@pytest.fixture
def referee(demo):
    return demo.seat("Referee")


@pytest.fixture
def player(demo):
    return demo.seat("Player")


def test_more_screens_than_database_connections_all_hear_of_an_action(referee, player):
    with ExitStack() as stack:
        screens = [stack.enter_context(player.listening()) for _ in range(25)]
        (before,) = {next(screen) for screen in screens}
        after = revision(referee.does("note/", text="Roll for surprise"))
        assert after == before + 1
        assert all(after in screen for screen in screens)


def test_a_removed_members_open_tab_receives_nothing_more(referee, player):
    seat = re.search(r"members/(\d+)/remove/", referee.page("table/"))[1]
    with player.listening() as revisions:
        before = next(revisions)
        referee.does(f"members/{seat}/remove/")
        referee.does("note/", text="Now that Ana has gone")
        assert set(revisions) <= {before}
    assert player.get(f"{player.here}live/").status_code == 404


def test_six_people_enter_initiative_at_once_and_all_screens_agree(demo, referee, player):
    referee.does("fight/initiative/", individual="1")
    people = [demo.seat("Referee") for _ in range(6)]
    wanted = {f"c{number}": str(10 + number) for number in range(2, 8)}
    at_once(
        [
            lambda who=who, key=key: who.does("fight/place/", field=key, value=wanted[key])
            for who, key in zip(people, wanted, strict=True)
        ]
    )
    for screen in (referee, player):
        order = re.findall(
            r'(?s)id="order-(\w+)".*?(?:value="|<b>)(\d+)', screen.page("encounter/")
        )
        assert order[:6] == list(wanted.items())[::-1]


def test_changes_made_at_once_all_count_and_a_repeat_counts_once(referee, player):
    def gain(who, key):
        return lambda: revision(who.does("characters/1/coins/", key=key, field="cp", by=1))

    taps = [gain(who, f"{n}-{id(who)}") for who in (referee, player) for n in range(5)]
    assert len(set(at_once(taps * 2))) == 10
    assert re.search(r'id="coin-cp"[^>]*value="(\d+)"', player.page("characters/1/"))[1] == "10"


def test_a_screen_that_reconnects_after_a_restart_learns_the_revision(env, demo, referee):
    last = revision(referee.does("note/", text="Before the restart"))
    demo.stop()
    with Server(env, port=demo.port):
        assert "Before the restart" in referee.page("journal/")
        with referee.listening() as revisions:
            assert next(revisions) == last
