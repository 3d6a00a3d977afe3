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
