"""How large things may get. docs/reference.md states the same figures."""

FOES = 300
GROUPS = 40
PREPARED = 200
INITIATIVE = 99
PASTE = 200_000
BLOCKS_INTO_A_FIGHT = 6
BEASTS = 3_000
