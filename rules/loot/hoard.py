"""A hoard as a module lists it: "2,000 sp, 300 gp, 3 gems worth 100 gp each, sword +1"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.catalogue import carried_as, plain_name, read_gear
from rules.encumbrance import COINS, Gear, Kind
from rules.errors import Unreadable
from rules.money import GP, IN_CP, Coins, worth
from rules.three_stat.conversion import NUMBER_WORDS
from rules.words import one_and_many

MOST_VALUE = 999_999
MOST_WEIGHT = 9_999
JEWELLERY_WEIGHT = 10
_METALS = dict(zip(("platinum", "gold", "electrum", "silver", "copper"), COINS, strict=True))
_COUNTS = NUMBER_WORDS | {"dozen": 12, "pair of": 2}
_NUMBER = r"[0-9]{1,3}(?:[,. ][0-9]{3}){1,3}(?![0-9])|[0-9]{1,12}"
_SUM = rf"(?<![0-9])(?P<sum>{_NUMBER}) ?(?P<coin>{'|'.join(COINS)})\b"
_EACH = r"(?: each| apiece| ea\b\.?)"
_VESSEL = (
    r"(?:[a-z-]+ ){0,3}(?:sack|bag|pouch|purse|chest|coffer|box|strongbox|pile|heap|jar|urn|pot"
    r"|barrel|crate|casket)(?:e?s)?"
)
_SPELLED_OUT = re.compile(
    rf"(?<=[0-9]) ?(?:({'|'.join(_METALS)})(?: pieces?| coins?|(?= *(?:$|[,;.)\n]|and |each)))"
    r"|([pgesc])\.p\b\.?)",
    re.I,
)
_COINS = re.compile(rf"(?:{_VESSEL} (?:of|with) )?{_SUM}(?: in {_VESSEL})?", re.I)
_VALUE = re.compile(
    r"(?: (?:each )?(?:worth|valued at|value|at)| ?@)? ?"
    r"(?P<before>(?:a )?total (?:value )?(?:of )?)?"
    rf"{_SUM}(?:(?P<after> (?:in all|in total|total|together))|{_EACH})?",
    re.I,
)
_NO_COIN = re.compile(rf"\b((?:worth|valued at) (?:{_NUMBER}))(?={_EACH}?\)?$)", re.I)
_WEIGHT = re.compile(rf"(?: weigh(?:s|ing))? ?(?<![0-9])({_NUMBER}) ?cn\b{_EACH}?", re.I)
# Not the comma of 1,000, one between brackets, or one before more about the same thing.
_BETWEEN = re.compile(
    r"[;\n]|(?:(?:(?<![0-9]),|,(?![0-9]{3}(?![0-9])))(?! ?(?:worth|value|each|weigh|[+-][0-9]))"
    rf"| and (?=an? |[0-9]|(?:{'|'.join(NUMBER_WORDS)}) ))(?![^()\n]{{0,80}}\))",
    re.I,
)
_PRICE = rf"(?:{_NUMBER})(?: ?(?:{'|'.join(COINS)})\b)?"
_AND = re.compile(r",? and | ?[&/] ?|, ", re.I)
_WORTH = r"(?:worth|valued at|values?:?) "
_PRICE_LIST = re.compile(
    rf"(?:\b(?P<count>[0-9]{{1,3}}|{'|'.join(NUMBER_WORDS)}) (?:[x×] )?|^|(?<=[,;] ))"
    rf"(?!(?:and|{'|'.join(NUMBER_WORDS)}) )"
    r"(?P<name>[^\W\d](?:[^\W\d]|['’-]| (?!and )){0,60}?)"
    rf"(?:(?P<bracket> ?\((?:{_WORTH})?)|(?P<colon>: ?)| {_WORTH})"
    rf"(?P<prices>{_PRICE}(?:(?:{_AND.pattern}){_PRICE}){{1,40}})(?<=p)(?:{_EACH}| respectively)?"
    r"(?(bracket)\)|(?= *(?:$|[,;.])))",
    re.I | re.M,
)
_STRAY_NUMBER = re.compile(r"(?i)(?:\(|worth |value |: )[0-9]+ ?(?:[,/&]|and\b|or\b|$)")
_TIMES = re.compile(rf"^([^\W\d].*?):? \(?([0-9]+) ?[x×] ?({_SUM})\)?$", re.I)
_MAGIC = re.compile(
    r"\+[0-9]|\b(?:potion|scroll|wand)s?\b(?![ -](?:case|tube|box|bottle|flask|vial))"
    r"|(?<!non-)(?<!non )(?<!not )\bmagic(?:al)?\b(?![ -]user)",
    re.I,
)
_INSIDE = re.compile(r" (?:containing|holding|contains|holds|filled with|full of) ", re.I)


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
    for part in _parts(_PRICE_LIST.sub(_one_by_one, _SPELLED_OUT.sub(_abbreviated, text))):
        part = _TIMES.sub(r"\2 × \1 worth \3", _NO_COIN.sub(r"\1 gp", part))
        if coin := _COINS.fullmatch(part):
            coins[coin["coin"].lower()] += _number(coin["sum"])
        else:
            things.append(_thing(part))
    return Hoard(coins, tuple(things))


def is_treasure(gear: Gear) -> bool:
    """Whether it is the party's until shared out: a jewelled dagger is, a plain one is not."""
    return gear.kind is Kind.TREASURE or gear.value > 0


def is_magic(gear: Gear) -> bool:
    """Whether it earns no XP, whatever it is worth."""
    return bool(_MAGIC.search(gear.name))


def _abbreviated(coin: re.Match[str]) -> str:
    return " " + (_METALS[coin[1].lower()] if coin[1] else f"{coin[2].lower()}p")


def _one_by_one(listed: re.Match[str]) -> str:
    """ "3 gems (10, 50, 100 gp)" as three things."""
    prices, name = _AND.split(listed["prices"]), one_and_many(listed["name"])[0]
    typed = listed["count"] or str(len(prices))
    count = _COUNTS.get(typed.lower()) or int(typed)
    vessel = re.fullmatch(_VESSEL, name, re.I)
    several = listed["count"] or vessel or name != listed["name"]
    # In "2 gems worth 100 gp, 500 gp", the second sum is more likely to be coins.
    may_be_coins = not listed["bracket"] and prices[0][-1].isalpha()
    joined = listed["colon"] or re.search(r"(?i) and |&", listed["prices"])
    alike = vessel or len({price[-2:].lower() for price in prices}) == 1
    one_for_each = listed["count"] and count == len(prices) and joined and alike
    if not several or (may_be_coins and not one_for_each):
        return listed[0]
    if len(prices) != count:
        raise Unreadable(
            f"“{listed[0]}” has {len(prices)} values for {count}. "
            "Give one for each, or put a semicolon between different things."
        )
    link, coin = "of" if vessel else "worth", prices[-1][-2:]
    return "; ".join(f"a {name} {link} {one}{coin * one[-1].isdigit()}" for one in prices)


def _parts(text: str) -> Iterator[str]:
    """A plain container gives way to what is in it."""
    for listed in _BETWEEN.split(text):
        *vessels, last = (_bare(piece) for piece in _INSIDE.split(" ".join(listed.split())))
        kept = [vessel for vessel in vessels if not re.fullmatch(_VESSEL, vessel, re.I)]
        yield from filter(None, [*kept, last])


def _bare(part: str) -> str:
    part = re.sub(r"^(?:[-•*] )?(?:and )?(?:an? )?", "", part, flags=re.I).rstrip(".")
    count = re.match(rf"({'|'.join(_COUNTS)}) (?!handed|headed|hundred|thousand)", part, re.I)
    return f"{_COUNTS[count[1].lower()]} × {part[count.end() :]}" if count else part


def _thing(part: str) -> Gear:
    values, weight = list(_VALUE.finditer(part)), _WEIGHT.search(part)
    name = _WEIGHT.sub("", _VALUE.sub(" ", part))
    name = " ".join(re.sub(r"\([ ,]*\)", "", name).split()).strip(" ,:–—-")
    if re.match(r"[0-9]*d[0-9]|[0-9]+ ?[-–] ?[0-9]", part):
        raise Unreadable(f"“{part}”: roll the dice first, and give the number.")
    dangling = re.match(r"(?i)(?:in|on|under|of|hundred|thousand)\b|.* (?:of|with|in)$", name)
    if dangling or len(values) > 1 or not re.search(r"[^\W\d]", name):
        raise Unreadable(f"“{part}” is not one thing. Put commas between things: 300 gp, 2 gems.")
    if re.match(r"[0-9]+ [0-9]{3} ?[pgesc]p", part):
        raise Unreadable(f"“{part}” could be one thing or several. Put the value after the name.")
    gear = read_gear(re.sub(r"^([0-9]+ (?:× )?)pieces of ", r"\1", name))
    run_together = gear.count == 2 and re.search(r"\([0-9]{2,3},[1-9][0-9]{2} ?.p\)", part)
    if values and (run_together or _STRAY_NUMBER.search(name)):
        raise Unreadable(
            f"“{part}” could have one value or several. "
            "Write it like 2 gems (50, 100 gp), or 2 gems worth 100 gp each."
        )
    each = _each(part, values[0], gear.count) if values else 0
    # A gold chain is not chain mail.
    ornament = gear.kind is Kind.ARMOUR and not re.search(r"(?i)mail|armou?r", name)
    if weight or (each and not is_magic(gear) and (ornament or not plain_name(gear.name))):
        heavy = _number(weight[1]) if weight else JEWELLERY_WEIGHT
        gear = replace(carried_as(gear, Kind.TREASURE), weight=heavy, armour=0)
    if each > MOST_VALUE or gear.weight > MOST_WEIGHT:
        raise Unreadable(
            f"“{part}”: a thing is worth at most {MOST_VALUE:,} gp, and weighs {MOST_WEIGHT:,} cn."
        )
    return replace(gear, value=each)


def _each(part: str, value: re.Match[str], count: int) -> int:
    cp = _number(value["sum"]) * IN_CP[value["coin"].lower()]
    each, odd = divmod(cp, GP * (count if value["before"] or value["after"] else 1))
    if odd:
        raise Unreadable(f"“{part}” does not divide evenly. Give the value of each in whole gp.")
    return each


def _number(digits: str) -> int:
    return int(re.sub(r"[,. ]", "", digits))
