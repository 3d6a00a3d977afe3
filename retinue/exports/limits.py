"""How large a file may get. docs/exports.md states the same figures."""

CAMPAIGN_BYTES = 50_000_000
CHARACTER_BYTES = 10_000_000
# Once unpacked and decoded, in characters.
TEXT = 500_000_000
ROW = 4_000_000
ENTRIES = 250_000
ROWS = 250_000
SEATS = 1_000
# A character's story becomes one journal entry, which pages load whole.
STORY = 200_000
DEPTH = 40
