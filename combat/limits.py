"""How large things may get. docs/reference.md states the same figures."""

FOES = 300
GROUPS = 40
PREPARED = 200
INITIATIVE = 99
