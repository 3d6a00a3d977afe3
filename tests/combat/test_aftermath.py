import pytest


@pytest.fixture
def fought(table):
    table.galadan()
    ivo, long_dead = table.player.makes("Ivo"), table.player.makes("Odo")
    table.player.does("hp/", whom=long_dead.key, by=-9)
    orcs, ghouls = table.foes("6 orcs"), table.foes("2 ghouls")
    lurker = table.foes("Lurker", in_sight="")
    table.starts()
    table.referee.does("hp/", whom=[orcs.key, ivo.key, lurker.key], by=-99)
    table.referee.does("condition/", whom=ghouls.foes.first().key, condition="fled")
    table.referee.does("fight/end/")


def test_the_end_of_a_fight_says_what_came_of_it(table, fought):
    rest = "Routed or helpless: Ghoul 1 Still standing: Ghoul 2 The party’s dead: Ivo"
    assert f"Slain: 6 Orcs and Lurker {rest}" in table.referee.reads("journal/")
    assert f"Slain: 6 Orcs {rest}" in table.player.reads("journal/")
    assert "Lurker" not in table.player.reads("encounter/")


def test_the_page_leads_on_until_time_passes_or_the_end_is_undone(table, fought):
    assert "Ivo Enter the loot L Award XP Back to the delve" in table.referee.reads("encounter/")
    assert "Ivo See the loot L Back to the delve" in table.player.reads("encounter/")
    table.referee.does("undo/")
    assert "The fight is over" not in table.referee.reads("encounter/")
    table.referee.does("fight/end/")
    table.referee.does("delve/turn/")
    assert "The fight is over" not in table.referee.reads("encounter/")


def test_the_surprised_are_still_standing(table):
    table.galadan()
    orc = table.foes("Orc")
    table.starts()
    table.referee.does("condition/", whom=orc.key, condition="surprised")
    assert "Still standing: Orc" in table.referee.does("fight/end/")
