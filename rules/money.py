"""The five coins: what they are worth, and paying with them."""

from collections.abc import Iterable, Mapping

from rules.encumbrance import COINS

Coins = Mapping[str, int]
IN_CP = {"pp": 500, "gp": 100, "ep": 50, "sp": 10, "cp": 1}
GP = IN_CP["gp"]
_SPENT_FIRST = ("gp", "ep", "sp", "cp", "pp")
_GIVEN_AS_CHANGE = ("gp", "sp", "cp")


def worth(coins: Coins) -> int:
    """In cp."""
    return sum(IN_CP[coin] * count for coin, count in coins.items())


def together(purses: Iterable[Coins]) -> dict[str, int]:
    total = dict.fromkeys(COINS, 0)
    for purse in purses:
        for coin, count in purse.items():
            total[coin] += count
    return total


def less(coins: Coins, taken: Coins) -> dict[str, int]:
    return {coin: coins.get(coin, 0) - taken.get(coin, 0) for coin in COINS}


def at_most(coins: Coins, limit: Coins) -> dict[str, int]:
    return {coin: min(coins.get(coin, 0), limit.get(coin, 0)) for coin in COINS}


def after_paying(purse: Coins, gp: int) -> dict[str, int] | None:
    """Gold first, then small change, then platinum. None if the purse is not worth enough."""
    left, owed = together([purse]), gp * GP
    if worth(left) < owed:
        return None
    for coin in _SPENT_FIRST:
        paid = min(left[coin], max(0, -(-owed // IN_CP[coin])))
        left[coin] -= paid
        owed -= paid * IN_CP[coin]
    change = -owed
    for coin in _GIVEN_AS_CHANGE:
        back, change = divmod(change, IN_CP[coin])
        left[coin] += back
    return left


def coins_in_words(coins: Coins) -> list[str]:
    return [f"{coins[coin]:,} {coin}" for coin in COINS if coins.get(coin)]


def in_gp(cp: int) -> str:
    return f"{cp / GP:,.2f}".removesuffix(".00") + " gp"
