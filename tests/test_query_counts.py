from functools import partial

import pytest

from tests.nine_stat_table import NineStatTable
from tests.table import Table, keys, queries_of


def queries_with(size, style):
    table = Table()
    for seat in (table.player, table.other):
        leader = seat.makes("Leader", items=["sword"])
        seat.does("henchmen/hire/", employer_id=leader.pk, count=size // 2 - 1)
    party = keys(*table.campaign.characters.all())
    assert len(party) == size
    mobs = [table.foes(f"{size // 3} {name}", hd="2") for name in ("orcs", "gnolls", "ghouls")]
    table.starts("6" * size + "111" if style else "6 1", individual=style)
    jobs = {
        "party": lambda: table.referee.reads("party/"),
        "encounter": lambda: table.referee.reads("encounter/"),
        "a player's encounter": lambda: table.player.reads("encounter/"),
        "mine": lambda: table.player.reads("mine/"),
        "volley": lambda: table.referee.does(
            "attack/", who=party, whom=keys(*mobs), dice="1s " * size
        ),
        "undo": lambda: table.referee.does("undo/"),
    }
    return queries_of(jobs)


def nine_stat_queries_with(size):
    table = NineStatTable()
    leader = table.hero("Leader")
    table.teaches(leader, "Mend")
    table.player.does(
        "henchmen/hire/", employer_id=leader.pk, count=size - 1, weapon_id=table.blade.pk
    )
    rats = table.foes(f"{size} rats")
    table.starts("2 " * size + "19")
    volley = {"who": rats.key, "whom": keys(*table.campaign.characters.all())}
    jobs = {page: partial(table.referee.reads, page) for page in ("party/", "encounter/")}
    jobs["mine"] = partial(table.player.reads, "mine/")
    jobs["volley"] = partial(table.referee.does, "attack/", dice="15 2 15 6 " * size, **volley)
    return queries_of(jobs)


@pytest.mark.parametrize("style", ["", "individual"])
def test_sixty_characters_cost_the_same_queries_as_six(db, style):
    assert queries_with(60, style) == queries_with(6, style)


def test_and_in_the_9_stat_game(db):
    assert nine_stat_queries_with(60) == nine_stat_queries_with(6)
