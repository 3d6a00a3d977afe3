"""How large things may get. docs/reference.md states the same figures."""

CHARACTERS = 300
HIRED_AT_ONCE = 60
ITEMS = 100
CONDITIONS = 20
COINS = 9_999_999
LEVEL = 36
HP = 999
