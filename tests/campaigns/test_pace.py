from campaigns import limits, web
from campaigns.pace import Pace


def test_a_seat_that_acts_too_fast_is_told_so_and_others_play_on(table, monkeypatch):
    monkeypatch.setattr(web, "pace", Pace(lambda: 0))
    monkeypatch.setattr(limits, "ACTIONS_AT_A_STRETCH", 2)
    for _ in range(2):
        table.player.does("roll/", text="1d6")
    assert "Wait a moment" in table.player.is_refused("roll/", 429, text="1d6")
    table.other.does("roll/", text="1d6")
