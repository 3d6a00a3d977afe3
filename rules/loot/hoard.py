"""A hoard as a module lists it: "2,000 sp, 300 gp, 3 gems worth 100 gp each, sword +1"."""

import re
from dataclasses import dataclass, replace

from rules.catalogue import carried_as, plain_name, read_gear
from rules.encumbrance import COINS, Gear, Kind
from rules.errors import Unreadable
from rules.money import GP, Coins, worth

MOST_VALUE = 999_999
MOST_WEIGHT = 9_999
JEWELLERY_WEIGHT = 10
_METALS = dict(zip(("platinum", "gold", "electrum", "silver", "copper"), COINS, strict=True))
_NUMBER = r"[0-9]{1,3}(?:[,. ][0-9]{3}){1,3}(?![0-9])|[0-9]{1,12}"
_COIN = re.compile(rf"({_NUMBER}) ?({'|'.join([*COINS, *_METALS])})(?: pieces| coins)?", re.I)
_SUM = re.compile(rf"[0-9] ?(?:{'|'.join(COINS)})\b", re.I)
_EACH = r"(?: each| apiece| ea\b\.?)"
_VALUE = re.compile(
    rf"(?: (?:each )?(?:worth|valued at|at)| ?@)? ?(?<![0-9])({_NUMBER}) ?gp\b"
    rf"(?:( (?:in all|in total|total|together))|{_EACH})?",
    re.I,
)
_WEIGHT = re.compile(rf"(?: weigh(?:s|ing))? ?(?<![0-9])({_NUMBER}) ?cn\b{_EACH}?", re.I)
# Not the comma of 1,000, nor one between brackets.
_BETWEEN = re.compile(
    r"[;\n]|(?:(?<![0-9]),|,(?![0-9]{3}(?![0-9]))| and (?=an? |[0-9]))(?![^()\n]{0,80}\))"
)


@dataclass(frozen=True)
class Hoard:
    coins: Coins
    things: tuple[Gear, ...] = ()

    @property
    def worth(self) -> int:
        """In cp."""
        return worth(self.coins) + GP * sum(gear.value * gear.count for gear in self.things)


def read_hoard(text: str) -> Hoard:
    coins, things = dict.fromkeys(COINS, 0), []
    for raw in _BETWEEN.split(text):
        part = re.sub(r"^(?:[-•*] )?(?:and )?(?:an? )?", "", " ".join(raw.split()), flags=re.I)
        if coin := _COIN.fullmatch(part := part.rstrip(".")):
            coins[_METALS.get(coin[2].lower(), coin[2].lower())] += _number(coin[1])
        elif part:
            things.append(_thing(part))
    return Hoard(coins, tuple(things))


def _thing(part: str) -> Gear:
    value, weight = _VALUE.search(part), _WEIGHT.search(part)
    name = _WEIGHT.sub("", _VALUE.sub("", part))
    name = re.sub(r"\([ ,]*\)", "", name).strip(" ,:")
    if re.match(r"[0-9]*d[0-9]", name):
        raise Unreadable(f"“{part}”: roll the dice first, and give the number.")
    if not re.search(r"[^\W\d]", name) or len(_SUM.findall(part)) > 1:
        raise Unreadable(f"“{part}” is not one thing. Put commas between things: 300 gp, 2 gems.")
    gear = read_gear(re.sub(r"^([0-9]+) pieces of ", r"\1 ", name))
    each = _number(value[1]) if value else 0
    if value and value[2]:
        each, odd = divmod(each, gear.count)
        if odd:
            raise Unreadable(f"“{part}” does not divide evenly. Give the value of each.")
    if weight or (each and not plain_name(gear.name)):
        heavy = _number(weight[1]) if weight else JEWELLERY_WEIGHT
        gear = replace(carried_as(gear, Kind.TREASURE), weight=heavy)
    if each > MOST_VALUE or gear.weight > MOST_WEIGHT:
        raise Unreadable(
            f"“{part}”: a thing is worth at most {MOST_VALUE:,} gp, and weighs {MOST_WEIGHT:,} cn."
        )
    return replace(gear, value=each)


def _number(digits: str) -> int:
    return int(re.sub(r"[,. ]", "", digits))
