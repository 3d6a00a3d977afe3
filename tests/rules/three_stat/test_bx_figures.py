import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.catalogue import CATALOGUE, plain_name, read_gear
from rules.clock import DAY, HOUR, day_and_hour, until_dawn
from rules.dice import Faces
from rules.prices import PRICES
from rules.three_stat.classes import CLASSES, Column
from rules.three_stat.classic_spells import CLASSIC_SPELLS
from rules.three_stat.delving import ammunition_for
from rules.three_stat.experience import Career, Gain, award, monster_xp
from rules.three_stat.meeting import Reaction, make_offer
from rules.three_stat.morale import Trigger, check_loyalty, check_morale, triggers
from rules.three_stat.spells import reach, spell_slots


def career(name, level, xp, **more):
    return Career(name, CLASSES[name].column, level, xp, **more)


@pytest.mark.parametrize(
    ("hd", "xp"),
    [
        *(("½", 5), ("1/2*", 6), ("1-1", 5), ("1 hp", 5), ("1d4 hp*", 6), ("0", 5), ("1", 10)),
        *(("1+1", 15), ("2*", 25), ("2**", 30), ("3+1*", 75), ("4 + 1", 125), ("4-6", 75)),
        *(("6+3*", 650), ("7+2", 450), ("10**", 2300), ("12", 1100), ("16*", 2300)),
        *(("20", 2000), ("21+1", 2500), ("22*", 5000), ("30", 4750)),
    ],
)
def test_monster_xp_comes_from_printed_hd(hd, xp):
    assert monster_xp(hd) == xp


def test_retainers_count_as_a_head_and_keep_half():
    party = [career("Fighter", 1, 1500), career("Thief", 1, 0, retainer=True)]
    party.append(career("Elf", 1, 0, modifier=10))
    assert award(1501, party) == [Gain(500, 2000, 2), Gain(250, 250, 1), Gain(550, 550, 1)]


def test_one_award_gives_one_level():
    assert award(9000, [career("Thief", 1, 0)]) == [Gain(9000, 2399, 2, lost=6601)]
    assert award(10**6, [career("Halfling", 8, 0)]) == [Gain(10**6, 1_120_000, 8)]
    assert award(500, [career("Normal Human", 0, 0)]) == [Gain(500, 500, 0)]
    assert award(10, [career("Fighter", 4, 0)]) == [Gain(10, 8010, 4)]


@given(st.sampled_from(list(CLASSES)), st.integers(0, 20), *[st.integers(0, 10**6)] * 2)
def test_an_award_never_takes_xp_away(name, level, xp, total):
    (gain,) = award(total, [career(name, level, xp)])
    assert gain.xp >= xp
    assert gain.level - level in (0, 1)


@pytest.mark.parametrize(
    ("name", "level", "slots"),
    [
        *(("Cleric", 1, ()), ("Cleric", 6, (2, 2, 1, 1)), ("Cleric", 14, (6, 5, 5, 5, 4))),
        *(("Magic-User", 5, (2, 2, 1)), ("Magic-User", 20, (4, 4, 4, 4, 3, 3))),
        *(("Elf", 1, (1,)), ("Elf", 12, (3, 3, 3, 3, 2)), ("Fighter", 9, ()), ("Elf", 0, ())),
    ],
)
def test_spell_slots(name, level, slots):
    assert spell_slots(name, CLASSES[name].column, level) == slots


def test_a_custom_class_casts_by_its_column():
    assert spell_slots("Druid", Column.CLERIC, 4) == (2, 1)


def test_classic_spells_scale_with_the_caster():
    assert CLASSIC_SPELLS["m-fire-ball"].summary(5) == "5d6 → 5 damage, save halves"
    missiles = [CLASSIC_SPELLS["m-magic-missile"].effect(level).points for level in (1, 5, 6, 11)]
    assert missiles == [1, 1, 3, 5]
    assert CLASSIC_SPELLS["m-light"].summary(3) == "one subject, light 9 turns"
    for spell in CLASSIC_SPELLS.values():
        assert spell.effect(36).points <= 36


def test_sleep_takes_the_weakest_first():
    assert reach(Faces(2, 3), CLASSIC_SPELLS["m-sleep"], [3, 1, 5, 2, 1])[0] == [1, 3, 4]
    assert reach(Faces(2), CLASSIC_SPELLS["c-hold-person"], [1, 1, 1])[0] == [0, 1]


def test_morale_holds_at_or_under_the_score():
    assert check_morale(Faces(3, 4), 7).holds
    assert not check_morale(Faces(3, 4), 7, modifier=-1).holds
    assert check_morale(Faces(), 12, modifier=-2).holds
    assert not check_morale(Faces(), 2, modifier=2).holds
    assert check_loyalty(Faces(1, 1), 2).holds
    assert triggers(size=5, dead=0, down=2) == []
    assert triggers(size=6, dead=1, down=3) == list(Trigger)


def test_reactions():
    moods = [Reaction((total,), 0).mood.split(",")[0] for total in (0, 2, 3, 5, 6, 8, 9, 11, 12)]
    assert moods == [
        *["attacks"] * 2,
        *["hostile"] * 2,
        *["unsure"] * 2,
        *["indifferent"] * 2,
        "friendly",
    ]
    assert [r.answer for r in make_offer(Faces(3, 3, 6, 5), 1, "Tam")] == [
        "is unsure",
        "accepts eagerly",
    ]


def test_the_calendar_starts_at_dawn():
    assert [day_and_hour(0), day_and_hour(19 * HOUR + 610)] == ["Day 1, 06:00", "Day 2, 01:10"]
    assert until_dawn(5 * HOUR, 2) == 2 * DAY - 5 * HOUR


def test_things_are_known_by_their_plain_names():
    assert set(PRICES) <= set(CATALOGUE)
    assert [plain_name(n) for n in ("Iron rations", "Torch", "Idol")] == ["Rations", "Torches", ""]
    assert [ammunition_for(n) for n in ("Elven bow +1", "Crossbow", "Javelin")] == [
        "Arrows",
        "Bolts",
        "",
    ]
    assert read_gear("2 potions of healing").potency == "1d6+1"
