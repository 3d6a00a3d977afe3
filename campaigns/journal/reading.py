"""Entries as one member sees them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Model
from django.utils.safestring import SafeString

from campaigns.journal.changes import row_key
from campaigns.journal.story import as_html
from campaigns.journal.undo import may_turn
from campaigns.models import Entry, Member
from campaigns.sight import Sight

PAGE = 50
GLANCE = 12


@dataclass(frozen=True)
class Reading:
    number: int
    author: str
    written: datetime
    title: SafeString
    lines: list[SafeString]
    details: list[SafeString]
    secret: bool
    real_dice: bool
    offers: list[dict[str, Any]]
    undone: bool
    revised: bool
    reversal: bool
    may_turn: bool


def read(member: Member, entry: Entry, *, offering: bool = True) -> Reading:
    story = Sight(member).of(entry.story)
    return Reading(
        number=entry.number,
        author=entry.author.name,
        written=entry.written,
        title=SafeString(as_html(story["title"])),
        lines=[SafeString(html) for html in map(as_html, story["lines"]) if html],
        details=[SafeString(html) for html in map(as_html, story["details"]) if html],
        secret=entry.secret,
        real_dice=entry.real_dice,
        offers=story["offers"] if offering and not (entry.undone or entry.revised) else [],
        undone=entry.undone,
        revised=entry.revised,
        reversal=entry.reverses_id is not None,
        may_turn=may_turn(member, entry),
    )


def latest(
    member: Member, count: int = GLANCE, *, before: int | None = None, about: Model | None = None
) -> list[Reading]:
    entries = Sight(member).entries().select_related("author").defer("changes", "rolls", "recipe")
    if before is not None:
        entries = entries.filter(number__lt=before)
    if about is not None:
        entries = entries.filter(touches__row=row_key(type(about), about.pk))
    readings, offering = [], before is None
    for entry in entries[:count]:
        readings.append(read(member, entry, offering=offering))
        offering &= entry.undone or entry.revised or not entry.story["ends_offers"]
    return readings
