from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.clock import ROUND, TURN, read_duration, roll_duration, time_left
from rules.conditions import Condition, affliction, in_force, with_condition
from rules.dice import Faces
from rules.errors import Unreadable
from rules.names import fresh_names
from rules.turn_order import Place, next_place, seems_to_act
from rules.words import one_and_many


@pytest.mark.parametrize(
    ("text", "faces", "seconds"),
    [("3", (), 30), ("1 Round", (), 10), ("2d4 turns", (2, 3), 3000), ("1 day", (), 86400)],
)
def test_durations(text, faces, seconds):
    assert roll_duration(Faces(*faces), read_duration(text), "").seconds == seconds


@pytest.mark.parametrize("text", ["soon", "0", "-2 rounds", "turns"])
def test_bad_durations(text):
    with pytest.raises(Unreadable, match="duration"):
        read_duration(text)


def test_time_left_is_rounded_up():
    said = [time_left(s) for s in (ROUND, 12 * ROUND, TURN - ROUND, 5 * TURN - ROUND, 3 * 86400)]
    assert said == ["1 round", "12 rounds", "1 turn", "5 turns", "3 days"]


def test_a_condition_ends_when_its_time_comes():
    held = [Condition("held", ends_at=20), Condition("cursed")]
    assert in_force(held, 10) == held
    assert in_force(held, 20) == held[1:]


@pytest.mark.parametrize(("old", "new", "stands"), [(50, 20, 50), (20, 50, 50), (None, 20, None)])
def test_the_later_end_of_a_repeated_condition_stands(old, new, stands):
    twice = with_condition([Condition("held", ends_at=old)], Condition("held", ends_at=new))
    assert twice == [Condition("held", ends_at=stands)]


def test_known_conditions_stop_a_creature_in_any_spelling():
    assert affliction("Paralyzed") == affliction("paralysis")
    assert affliction("paralysis").helpless
    assert not affliction("blessed").helpless


@given(st.lists(st.integers(1, 6), max_size=12))
def test_a_round_gives_everyone_one_turn_highest_first(rolls):
    places = [Place(roll, (number,)) for number, roll in enumerate(rolls)]
    taken, place = [], None
    while place := next_place(places, place):
        taken.append(place)
    assert [place.initiative for place in taken] == sorted(rolls, reverse=True)
    assert set(taken) == set(places)


def test_an_unseen_turn_looks_like_the_one_before():
    first, last = Place(5, (0,)), Place(2, (0,))
    assert seems_to_act([first, last], last, 2) == (last, 2)
    assert seems_to_act([first, last], Place(3, (1,)), 2) == (first, 2)
    assert seems_to_act([first, last], Place(6, (1,)), 2) == (last, 1)
    assert seems_to_act([first, last], Place(6, (1,)), 1) == (first, 1)


@pytest.mark.parametrize(
    "pair",
    [
        ("Goblin", "Goblins"),
        ("Dire Wolf", "Dire Wolves"),
        ("Elf", "Elves"),
        ("Lizard man", "Lizard men"),
        ("Harpy", "Harpies"),
        ("Zombie", "Zombies"),
        ("Leech", "Leeches"),
        ("Horse", "Horses"),
        ("Human", "Humans"),
        ("Man-at-arms", "Men-at-arms"),
        ("Priest of Chaos", "Priests of Chaos"),
    ],
)
def test_one_and_many(pair):
    assert one_and_many(pair[0]) == one_and_many(pair[1]) == pair


def test_names_never_repeat():
    names = fresh_names(200, ["Osric"], Random(1))
    assert len(set(names)) == 200
    assert "Osric" not in names
