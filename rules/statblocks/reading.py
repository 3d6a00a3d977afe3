"""A whole text: find its blocks, name them and convert them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from rules.errors import Unreadable
from rules.statblocks.abilities import notes_after
from rules.statblocks.blocks import Block, find_blocks
from rules.statblocks.cleaning import Page, clean
from rules.statblocks.converting import convert
from rules.statblocks.monster import Monster, Reading, Unread
from rules.statblocks.naming import Name, name_before, read_name
from rules.statblocks.tables import find_rows, split_columns

MOST_CHARACTERS = 1_000_000
MOST_BLOCKS = 2_000
_LONGEST_LEAD = 1500
_LONGEST_NOTES = 3000


def read_module(text: str) -> Reading:
    """Every block, read or not. Raises Unreadable only for a text past the limits."""
    results = list(islice(_read(_page(text)), MOST_BLOCKS + 1))
    if len(results) > MOST_BLOCKS:
        raise Unreadable(f"The text has over {MOST_BLOCKS:,} stat blocks. Convert it in parts.")
    return Reading(
        tuple(result for result in results if isinstance(result, Monster)),
        tuple(result for result in results if isinstance(result, Unread)),
    )


def read_statblocks(text: str) -> list[Monster]:
    return list(read_module(text).monsters)


def looks_like_statblock(text: str) -> bool:
    """True of "Orc: AC 6, HD 1", even with a field missing, and false of "6 orcs".

    A text past the size limit counts, so that reading it explains the refusal.
    """
    return len(text) > MOST_CHARACTERS or bool(_located(clean(text).text))


def _page(text: str) -> Page:
    if len(text) > MOST_CHARACTERS:
        raise Unreadable(f"The text is over {MOST_CHARACTERS:,} characters. Convert it in parts.")
    return clean(text)


def _located(text: str) -> list[tuple[int | None, Block]]:
    """Blocks in the order of the text. A table's rows come with where its heading row starts."""
    rows = list(find_rows(text))
    pieces, done = [], 0
    for top, row in rows:
        start = max(top, done)
        pieces += [text[done:start], "\n" * (row.end - start)]
        done = row.end
    others = [(None, block) for block in find_blocks("".join([*pieces, text[done:]]))]
    return sorted([*rows, *others], key=lambda located: located[1].start)


def _read(page: Page) -> Iterator[Monster | Unread]:
    text, located = page.text, _located(page.text)[: MOST_BLOCKS + 1]
    leads, done = [], 0
    for top, block in located:
        start = block.start if top is None else top
        inside_another = top is None and done > start
        leads.append(text[max(0 if inside_another else done, start - _LONGEST_LEAD) : start])
        done = max(done, block.end + text.startswith((")", "]"), block.end))
    names = [_name(block, lead) for (_, block), lead in zip(located, leads, strict=True)]
    starts = [
        block.start - (name.reach if top is None else 0)
        for (top, block), name in zip(located, names, strict=True)
    ]
    for (top, block), lead, name, start, stop in zip(
        located, leads, names, starts, [*starts[1:], len(text)], strict=False
    ):
        if top is not None:
            yield convert(block, name, [], page.as_printed(start, block.end))
            continue
        notes, length = notes_after(text[block.end : min(stop, block.end + _LONGEST_NOTES)])
        end = block.end + (length or text.startswith((")", "]"), block.end))
        # What else is said on the block's own line, such as "Hit only by silver", stays with it.
        tail = re.match(r"[^\n]{0,300}(?=\n|$)", text[end : min(stop, end + 302)])
        original = page.as_printed(
            start, end + (tail.end() if tail and "." in text[end - 2 : end + 2] else 0)
        )
        for column in split_columns(block, [line for line in lead.split("\n") if line.strip(" |")]):
            own = name if column.heading is None else read_name(column.heading)
            yield convert(column, own, notes, original)


def _name(block: Block, lead: str) -> Name:
    printed = block.heading or block.fields.get("name")
    if printed:
        return read_name(printed)
    name = name_before(lead)
    return replace(name, reach=min(name.reach, len(lead)))
