"""A player's own Done, under individual initiative."""

from tests.table import fresh


def test_done_ends_only_the_turn_that_it_names(nine):
    wren, odo, _ = nine.hero("Wren"), nine.hero("Odo"), nine.foes("Ogre")
    nine.starts("15 10 5")
    nine.player.is_refused("fight/done/", 409, who=odo.key, round=1)
    assert "Wren is done · Odo to act" in nine.player.does("fight/done/", who=wren.key, round=1)
    nine.player.is_refused("fight/done/", 409, who=wren.key, round=1)
    nine.player.does("fight/done/", who=odo.key, round=1)
    assert "Round 2 · Wren to act" in nine.next()
    nine.player.is_refused("fight/done/", 409, who=wren.key, round=1)


def test_done_neither_names_a_hidden_foe_nor_passes_its_turn(nine):
    wren, _ = nine.hero("Wren"), nine.foes("Ogre")
    nine.foes("Lurker", in_sight="")
    nine.starts("15 5 10")
    first = nine.player.does("fight/done/", who=wren.key, round=1)
    assert first == nine.player.does("fight/done/", who=wren.key, round=1) == "Wren is done Undo"
    assert "Round 1 · Lurker to act" in nine.referee.reads("encounter/")
    assert "Lurker" not in nine.player.reads("journal/")


def test_real_dice_do_not_ask_a_player_for_anothers_position(nine):
    wren, pike = nine.hero("Wren"), nine.hero("Pike", by=nine.other)
    nine.foes("Ogre")
    nine.starts("15 10 5")
    nine.referee.does("hp/", whom=pike.key, by=-9, pool="position")
    assert "position 1 →" in nine.player.does("fight/done/", who=wren.key, round=1, dice="")


def test_in_the_3_stat_game_it_needs_individual_initiative(table):
    hero, _ = table.galadan(), table.foes("orc")
    table.starts()
    assert "side initiative" in table.player.is_refused("fight/done/", who=hero.key, round=1)
    table.referee.does("fight/initiative/", individual=1, dice="6 1")
    turn = table.encounter.turn
    assert "Orc to act" in table.player.does("fight/done/", who=hero.key, round=1)
    table.player.does("undo/")
    assert fresh(table.encounter).turn == turn
