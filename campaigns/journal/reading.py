"""Entries as one member sees them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import dropwhile
from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache
from django.db.models import F, Model, QuerySet
from markupsafe import Markup

from campaigns.journal.changes import row_key
from campaigns.journal.story import as_html
from campaigns.journal.undo import may_turn, role_changed_at
from campaigns.models import Entry, Member
from campaigns.queries import compiled
from campaigns.sight import GLANCE, UNREAD, Sight

PAGE = 50
KEPT_BYTES = 12_000_000


@dataclass(frozen=True)
class Reading:
    number: int
    author: str
    written: datetime
    title: Markup
    lines: list[Markup]
    details: list[Markup]
    secret: bool
    real_dice: bool
    offers: list[dict[str, Any]]
    undone: bool
    revised: bool
    reversal: bool
    may_turn: bool


class _Told(NamedTuple):
    title: Markup
    lines: list[Markup]
    details: list[Markup]
    offers: list[dict[str, Any]]
    ends_offers: bool


def _weight(told: _Told) -> int:
    """About its bytes, and never more than the cache holds."""
    texts = (told.title, *told.lines, *told.details)
    return min(KEPT_BYTES, 600 * (1 + len(told.offers)) + sum(100 + 2 * len(t) for t in texts))


_lately: LRUCache[Hashable, _Told] = LRUCache(KEPT_BYTES, _weight)
_telling = Lock()


def read(member: Member, entry: Entry, *, offering: bool = True, turning: bool = True) -> Reading:
    story = _told(member, entry)
    return Reading(
        number=entry.number,
        author=getattr(entry, "signed", ""),
        written=entry.written,
        title=story.title,
        lines=story.lines,
        details=story.details,
        secret=entry.secret,
        real_dice=entry.real_dice,
        offers=story.offers if offering and not (entry.undone or entry.revised) else [],
        undone=entry.undone,
        revised=entry.revised,
        reversal=entry.reverses_id is not None,
        may_turn=turning and may_turn(member, entry),
    )


def _told(member: Member, entry: Entry) -> _Told:
    """A story never changes, and each is shown a dozen times before it leaves the glance."""
    key = _key(member, entry)
    with _telling:
        told = _lately.get(key)
    if told is None:
        story = Sight(member).of(entry.story)
        lines, details = (
            [Markup(html) for html in map(as_html, story[part]) if html]
            for part in ("lines", "details")
        )
        title = Markup(as_html(story["title"]))
        told = _Told(title, lines, details, story["offers"], story["ends_offers"])
        with _telling:
            _lately[key] = told
    return told


def latest(member: Member, count: int = GLANCE) -> list[Reading]:
    """At most a glance's worth."""
    entries = Sight(member).newest_entries()[:count]
    unread = [one for one in entries if "story" not in vars(one)]
    with _telling:
        untold = {one.number: one for one in unread if _key(member, one) not in _lately}
    for stored in _stories(member.campaign_id, min(untold), max(untold)) if untold else ():
        if stored.number in untold:
            untold[stored.number].story = stored.story
    return _read_all(member, entries, offering=True, unbroken=True)


def _key(member: Member, entry: Entry) -> Hashable:
    return entry.pk, entry.written, member.is_referee


@compiled
def _stories(campaign_id: int, oldest: int, newest: int) -> QuerySet[Entry]:
    entries = Entry.objects.filter(campaign=campaign_id, number__range=(oldest, newest))
    return entries.only("number", "story")


def search(
    member: Member, count: int = GLANCE, *, before: int | None = None, about: Model | None = None
) -> list[Reading]:
    """These say who wrote them."""
    entries = Sight(member).entries().annotate(signed=F("author__name")).defer(*UNREAD)
    if before is not None:
        entries = entries.filter(number__lt=before)
    if about is not None:
        entries = entries.filter(touches__row=row_key(type(about), about.pk))
    return _read_all(member, list(entries[:count]), offering=before is None, unbroken=False)


def _read_all(
    member: Member, entries: Sequence[Entry], *, offering: bool, unbroken: bool
) -> list[Reading]:
    """`unbroken` entries run back from the newest with none left out."""
    in_play, readings = not member.campaign.archived, []
    since = _turnable_since(member, entries, unbroken)
    for entry in entries:
        turning = in_play and entry.number > since
        readings.append(read(member, entry, offering=offering and in_play, turning=turning))
        offering &= entry.undone or entry.revised or not _told(member, entry).ends_offers
    return readings


def _turnable_since(member: Member, entries: Sequence[Entry], unbroken: bool) -> int:
    """A change of role cannot be undone, so a glance with no such entry needs no query."""
    if member.is_referee:
        return 0
    doubtful = dropwhile(lambda entry: entry.undoable, entries) if unbroken else entries
    return role_changed_at(member) if any(may_turn(member, one) for one in doubtful) else 0
