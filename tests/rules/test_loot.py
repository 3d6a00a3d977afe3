from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.carriers import BUILDS, Sort, cargo
from rules.encumbrance import COINS, Gear, Kind
from rules.errors import Unreadable
from rules.loot.hoard import is_magic, read_hoard
from rules.loot.packing import Room, pack
from rules.loot.shares import divide, share_in_words
from rules.money import GP, after_paying, in_gp, worth

purses = st.fixed_dictionaries({coin: st.integers(0, 400) for coin in COINS})


def treasure(name, count, weight=1, value=1):
    return Gear(name, Kind.TREASURE, count, weight=weight, value=value)


def carried(packing):
    totals = Counter()
    for parcel, count in packing.parcels.items():
        totals[parcel.bearer, parcel.lot] += count
    return dict(totals)


@given(purses, st.integers(0, 3000))
def test_paying_takes_exactly_the_price_or_nothing(purse, price):
    left = after_paying(purse, price)
    assert (left is None) == (worth(purse) < price * GP)
    assert left is None or (worth(left) == worth(purse) - price * GP and min(left.values()) >= 0)


def test_gold_is_spent_first_and_platinum_is_broken_last():
    assert after_paying({"pp": 1, "gp": 9, "sp": 50}, 4)["gp"] == 5
    assert after_paying({"pp": 1, "sp": 13}, 3) == {"pp": 0, "gp": 3, "ep": 0, "sp": 3, "cp": 0}
    assert [in_gp(123400), in_gp(150)] == ["1,234 gp", "1.50 gp"]


def test_a_hoard_reads_as_a_module_lists_it():
    hoard = read_hoard(
        "2,000 sp, 300gp and 1.500 copper pieces; 3 gems worth 100 gp each,\n"
        "a gold crown (1,200 gp, 150 cn), 2 rubies 500 gp in all, necklace 800gp and a sword +1."
    )
    assert hoard.coins == {"pp": 0, "gp": 300, "ep": 0, "sp": 2000, "cp": 1500}
    assert [(g.name, g.kind, g.count, g.value, g.weight) for g in hoard.things] == [
        ("Gem", "treasure", 3, 100, 1),
        ("Gold crown", "treasure", 1, 1200, 150),
        ("Rubies", "treasure", 2, 250, 1),
        ("Necklace", "treasure", 1, 800, 10),
        ("Sword +1", "melee", 1, 0, 0),
    ]
    assert hoard.worth == 3315 * GP


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("300 gp 200 gp", "not one thing"),
        ("300 gp 200 sp", "not one thing"),
        ("500", "not one thing"),
        ("2d6 gems", "roll the dice first"),
        ("3 gems worth 100 gp in all", "does not divide evenly"),
        ("3 gems (10, 50 gp)", "2 values for 3"),
        ("crown 5,000,000 gp", "at most 999,999 gp"),
    ],
)
def test_a_doubtful_hoard_is_refused_with_the_cause(text, why):
    with pytest.raises(Unreadable, match=why):
        read_hoard(text)


@given(st.text("0123456789 ,.()@gpcndx;\nae", max_size=60))
def test_no_hoard_crashes_the_reader(text):
    try:
        assert read_hoard(text).worth >= 0
    except Unreadable as error:
        assert str(error)  # noqa: PT017


def test_shares_leave_a_remainder():
    division = divide({"gp": 1001, "gem": 2}, {"a": 100, "b": 100, "hench": 50, "none": 0})
    assert division.portions == {"a": {"gp": 400}, "b": {"gp": 400}, "hench": {"gp": 200}}
    assert division.remainder == {"gp": 1, "gem": 2}
    assert [share_in_words(n) for n in (50, 100, 150, 10)] == ["½", "1", "1½", "0.1"]


@given(
    st.dictionaries(st.sampled_from(COINS), st.integers(1, 10**7)),
    st.dictionaries(st.text(max_size=2), st.integers(0, 300), max_size=30),
)
def test_sharing_neither_makes_nor_loses_a_coin(lots, shares):
    division = divide(lots, shares)
    assert sum(map(Counter, division.portions.values()), Counter(division.remainder)) == lots
    assert not division.portions or all(n <= len(shares) for n in division.remainder.values())


def test_the_least_precious_stays_behind():
    lots = {"cp": treasure("cp", 900), "gp": treasure("gp", 700, value=100)}
    lots["gem"] = treasure("gem", 3, value=0)
    packing = pack(lots, [Room("a", 500), Room("b", 300)])
    assert packing.behind == {"cp": 803}


def test_mules_fill_first_and_the_rest_is_levelled():
    rooms = [Room("a", 1000), Room("b", 600), Room("full", -20), Room("mule", 2000, beast=True)]
    packing = pack({"gp": treasure("gp", 2600)}, rooms)
    assert carried(packing) == {("mule", "gp"): 2000, ("a", "gp"): 500, ("b", "gp"): 100}


def test_nobody_is_put_into_armour_by_packing():
    lots = {"plate": Gear("Plate", Kind.ARMOUR), "swords": Gear("Sword", Kind.MELEE, 3)}
    packing = pack(lots, [Room("a", 0, {Kind.ARMOUR: 1, Kind.MELEE: 1, Kind.ITEM: 2})])
    assert packing.parcels == {
        ("swords", "a", False): 1,
        ("plate", "a", True): 1,
        ("swords", "a", True): 1,
    }
    assert packing.behind == {"swords": 1}


gears = st.builds(
    Gear,
    st.just("thing"),
    st.sampled_from(Kind),
    count=st.integers(1, 40),
    bundle=st.integers(1, 6),
    weight=st.sampled_from([0, 1, 1, 10, 70, 400]),
    value=st.integers(0, 50),
)
free = st.tuples(
    st.integers(-50, 600),
    st.dictionaries(st.sampled_from([Kind.MELEE, Kind.RANGED, Kind.ITEM]), st.integers(-1, 4)),
    st.booleans(),
)


@given(st.lists(gears, max_size=8), st.lists(free, max_size=5))
def test_packing_loses_nothing_overloads_nobody_and_leaves_nothing_that_fits(gears, free):
    lots, rooms = dict(enumerate(gears)), [Room(str(n), *room) for n, room in enumerate(free)]
    packing = pack(lots, rooms)
    moved = Counter(packing.behind)
    spare = {room.key: Counter(room.slots) + Counter(weight=room.weight) for room in rooms}
    for (lot, bearer, as_item), count in packing.parcels.items():
        moved[lot] += count
        gear, room = lots[lot], spare[bearer]
        if gear.kind is Kind.TREASURE:
            room["weight"] -= count * gear.weight
        elif rooms[int(bearer)].beast:
            continue
        else:
            room[Kind.ITEM if as_item else gear.kind] -= -(-count // gear.bundle)
    assert moved == {lot: gear.count for lot, gear in lots.items()}
    assert all(left >= 0 for room in spare.values() for left in room.values())
    for gear in (lots[lot] for lot in packing.behind if lots[lot].kind is Kind.TREASURE):
        assert all(room["weight"] < gear.weight for room in spare.values())


@given(st.lists(st.integers(2, 9), max_size=6), st.lists(st.integers(0, 14), max_size=3))
def test_if_there_is_a_way_to_carry_it_all_it_is_found(weights, free):
    def fits(way):
        loads = Counter()
        for weight, place in zip(weights, way, strict=True):
            loads[place] += weight
        return all(load <= free[place] for place, load in loads.items())

    possible = any(map(fits, product(range(len(free)), repeat=len(weights))))
    lots = {n: treasure("idol", 1, weight) for n, weight in enumerate(weights)}
    assert (not pack(lots, [Room(str(n), w) for n, w in enumerate(free)]).behind) == possible


def test_an_overloaded_mule_goes_at_half_speed():
    mule = BUILDS[Sort.MULE]
    assert cargo(mule, [Gear("Plate", Kind.ARMOUR, 12)], 2000).speed == 120
    over = cargo(mule, [], 2001)
    assert (over.speed, over.excess) == (60, ["2,001 coins’ weight, limit 2,000"])


@pytest.mark.parametrize(
    ("text", "coins", "things"),
    [
        ("two gems worth 100 gp each and four 500 gp gems", {}, [("Gem", 2, 100), ("Gem", 4, 500)]),
        (
            "100 gp, gem worth 50, 2 gems worth 1,000 each",
            {"gp": 100},
            [("Gem", 1, 50), ("Gem", 2, 1000)],
        ),
        ("6 gems worth a total of 600 gp", {}, [("Gem", 6, 100)]),
        ("a locked chest containing 2,000 sp and 300 gp", {"sp": 2000, "gp": 300}, []),
        ("600 sp in a leather pouch; a sack of 500 gold", {"sp": 600, "gp": 500}, []),
        ("a jade box (50 gp) holding 1,200 g.p.", {"gp": 1200}, [("Jade box", 1, 50)]),
        ("a torc set with jet, worth 500 gold pieces", {}, [("Torc set with jet", 1, 500)]),
        ("2 silver rings (50 sp)", {}, [("Silver rings", 2, 5)]),
        ("Sword +1, +3 vs dragons", {}, [("Sword +1, +3 vs dragons", 1, 0)]),
        ("3 gems (10, 50, 100 gp)", {}, [("Gem", 1, 10), ("Gem", 1, 50), ("Gem", 1, 100)]),
        ("5 sp, 2 gems: 100gp, 1,500gp", {"sp": 5}, [("Gem", 1, 100), ("Gem", 1, 1500)]),
        ("two rubies worth 50 and 75 gold pieces", {}, [("Ruby", 1, 50), ("Ruby", 1, 75)]),
        ("2 gems worth 100 gp, 500 gp", {"gp": 500}, [("Gem", 2, 100)]),
        ("2 gems: 100 gp, 300 sp", {"sp": 300}, [("Gem", 2, 100)]),
        ("ruby worth 100 gp and 500 gp", {"gp": 500}, [("Ruby", 1, 100)]),
        ("2 topazes (50, 1,500 gp)", {}, [("Topaz", 1, 50), ("Topaz", 1, 1500)]),
        ("2 crowns (1,500 gp)", {}, [("Crowns", 2, 1500)]),
        ("2 sacks (100 gp, 500 sp)", {"gp": 100, "sp": 500}, []),
        ("2 idols (900 gp, 400 cn)", {}, [("Idols", 2, 900)]),
        ("gems 3 x 100gp", {}, [("Gem", 3, 100)]),
        ("necklace - 700 gp", {}, [("Necklace", 1, 700)]),
        ("2 handed sword", {}, [("Two-handed sword", 1, 0)]),
        ("two-handed sword", {}, [("Two-handed sword", 1, 0)]),
    ],
)
def test_a_modules_own_wording_is_read(text, coins, things):
    hoard = read_hoard(text)
    assert +Counter(hoard.coins) == coins
    assert [(gear.name, gear.count, gear.value) for gear in hoard.things] == things


@pytest.mark.parametrize("text", ["600 sp under the bed", "4 500 gp gems", "1-6 gems", "ring 5 cp"])
def test_what_could_be_misread_is_refused(text):
    with pytest.raises(Unreadable, match=text):
        read_hoard(text)


@pytest.mark.parametrize(
    "text",
    [
        "3 gems (10, 50, 100 gp each)",
        "3 gems (10/50/100 gp)",
        "3 gems (10, 50 & 100 gp)",
        "3 × gems (value 10, 50, 100 gp)",
        "5 sp, gems (10, 50, 100 gp)",
        "5 sp and three gems worth 10 gp, 50 gp and 100 gp.",
        "5 sp\ngems worth 10, 50, and 100 gp respectively\n5 cp",
    ],
)
def test_a_list_of_values_gives_one_to_each(text):
    things = [(gear.name, gear.count, gear.value) for gear in read_hoard(text).things]
    assert things == [("Gem", 1, 10), ("Gem", 1, 50), ("Gem", 1, 100)]


@pytest.mark.parametrize(
    "text", ["3 gems (10,50,100 gp)", "2 gems (50,100 gp)", "3 gems (10 or 50 gp)"]
)
def test_values_that_could_be_one_or_several_are_refused(text):
    with pytest.raises(Unreadable, match="one value or several"):
        read_hoard(text)


def test_magic_is_known_by_its_name_and_keeps_its_slot():
    magic = read_hoard("sword +1 (2000 gp), healing potion (50 gp), magic gem worth 5 gp").things
    assert [(gear.kind, is_magic(gear)) for gear in magic] == [
        ("melee", True),
        ("item", True),
        ("treasure", True),
    ]
    plain = "ring (non-magical) worth 9 gp, statue of a magic-user worth 5 gp, scroll case (5 gp)"
    assert [is_magic(gear) for gear in read_hoard(plain).things] == [False] * 3
