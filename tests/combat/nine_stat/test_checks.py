import re

from tests.table import keys


def test_big_man_john_is_asked_picks_and_never_learns_the_dc(nine):
    john = nine.hero("Big Man John", strength=14, charisma=9)
    nine.referee.does(
        "asked/", who=john.key, abilities=["strength", "charisma"], dc=5, topic="Scare"
    )
    assert "Big Man John: Scare Roll STR +2 Roll CHA −1" in nine.player.reads("mine/")
    assert "Roll STR" not in nine.other.reads("mine/")

    answer = f"asked/{john.asked.get().pk}/answer/"
    nine.player.is_refused(answer, ability="dexterity")
    assert "STR 3 +2 = 5 → success" in nine.player.does(answer, ability="strength", dice="3")
    assert "= 5 v 5 → success" in nine.referee.reads("journal/")
    nine.player.is_refused(answer, 404, ability="strength")


def test_a_secret_dc_is_in_no_byte_sent_to_a_player(nine):
    wren = nine.hero("Wren")
    nine.referee.does("asked/", who=wren.key, abilities="wisdom", dc=87)
    nine.referee.does("check/", who=wren.key, abilities="wisdom", dc=87, dice="9")
    pages = ["mine/", "party/", "encounter/", "journal/", f"characters/{wren.pk}/"]
    sent = [nine.player.get(page).text for page in pages]
    sent.append(nine.player.post(f"asked/{wren.asked.get().pk}/answer/", dice="9").text)
    assert not re.search(r"(?i)(dc\W{1,3}|v |>)87\b", "".join(sent))


def test_the_referee_rolls_the_best_ability_for_all_who_have_not_answered(nine):
    party = [nine.hero("A", strength=16), nine.hero("B", dexterity=16), nine.hero("C")]
    nine.referee.does(
        "asked/", who=keys(*party), abilities=["strength", "dexterity"], dc=13, extra=1
    )
    nine.player.does(f"asked/{party[2].asked.get().pk}/answer/", dice="1")
    said = nine.referee.does("asked/answer/", dice="9 8")
    assert "A STR 9 +3 +1 other = 13 v 13 → success B DEX 8 +3 +1 other = 12 v 13 → failure" in said


def test_an_asked_disadvantage_cancels_a_players_advantage(nine):
    wren = nine.hero("Wren")
    nine.referee.does("asked/", who=wren.key, abilities="wisdom", dc=10, edge=-1)
    answer = f"asked/{wren.asked.get().pk}/answer/"
    assert "roll 2d20" in nine.player.is_refused(answer, 428, real="1")
    assert "roll 1d20" in nine.player.is_refused(answer, 428, real="1", edge=1)


def test_a_check_can_be_withdrawn(nine):
    wren = nine.hero("Wren")
    nine.referee.does("asked/", who=wren.key, abilities="wisdom", dc=10)
    nine.referee.does("asked/withdraw/")
    assert "Roll WIS" not in nine.player.reads("mine/")


def test_a_contest_shows_a_foes_total_but_not_its_bonus(nine):
    wren, guard = nine.hero("Wren", charisma=14), nine.foes("Guard", wisdom=18)
    nine.starts("15 2")
    contest = {"who": wren.key, "whom": guard.key, "abilities": "charisma", "against": "wisdom"}
    said = nine.referee.does("contest/", dice="11 9", **contest)
    assert "CHA 11 +2 = 13 v WIS 9 +4 = 13 → Wren wins" in said
    assert "CHA 11 +2 = 13 v WIS 13 → Wren wins" in nine.player.reads("journal/")


def test_a_state_of_mind_really_changes_checks(nine):
    wren = nine.hero("Wren")
    rage = nine.shelves("minds", "Rage", strength_bonus=2, strength_edge=1, text="Sees red")
    assert "STR rolled at neither → advantage" in nine.referee.reads("journal/")
    nine.referee.does("mind/", who=wren.key, value=rage.pk)
    said = nine.player.does("check/", who=wren.key, abilities="strength", dice="4 11")
    assert "STR 4 11 adv +2 Rage = 13" in said
    nine.referee.does("mind/", who=wren.key, value="")
    assert "STR 4 = 4" in nine.player.does("check/", who=wren.key, abilities="strength", dice="4")
