"""How large a roster may get. docs/rosters.md states the same figures."""

# Packed into a form, a roster grows by a third and must still fit in one request.
BYTES = 700_000
UNPACKED_BYTES = 5_000_000
WORKBOOK_PARTS = 500
WORKBOOK_ELEMENTS = 200_000
SHEETS = 30
ROWS = 2_000
COLUMNS = 100
CELL = 32_767
THINGS = 6_000
PROBLEMS = 25

# What a sheet can hold. A test keeps these equal to the limits of the sheet's own fields.
CHARACTERS = 300
NAME = 60
NOTES = 20_000
ITEMS = 100
LEVEL = 36
XP = 99_999_999
COINS = 9_999_999
HP = 999
WAGE = 9_999
SHARE = 1_000
COPIES = 20
BOOK = 150
