"""The journal as Markdown: what stands, as one member sees it, under a heading for each day."""

import re
from collections.abc import Iterator
from itertools import chain, groupby

from campaigns.journal.story import Span, as_text
from campaigns.models import Member
from campaigns.sight import Sight
from retinue.exports.database import snapshot
from retinue.exports.tables import Row
from retinue.exports.writing import in_batches

# Anywhere, these could start markup or a link.
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#$@]|:(?=//)|(?<=www)\.", re.IGNORECASE)
# At the start of a line, these could start a list or underline a heading.
_OPENING = re.compile(r"^([0-9]+(?=[.)])|(?=[-+=:]))")


def recap(member: Member) -> str:
    with snapshot():
        return "\n".join(_lines(member)) + "\n"


def _lines(member: Member) -> Iterator[str]:
    sight = Sight(member)
    standing = sight.entries().filter(undone=False, revised=False, reverses=None)
    entries = chain.from_iterable(in_batches(standing, "number", "written", "story", "secret"))
    yield f"# {_escaped(' '.join(member.campaign.name.split()))}"
    for day, told in groupby(entries, key=lambda entry: entry["written"].date()):
        yield f"\n## {day:%A} {day.day} {day:%B %Y}\n"
        yield from (_item(sight, entry) for entry in told)


def _item(sight: Sight, entry: Row) -> str:
    story = sight.of(entry["story"])
    title = _markdown(story["title"]) + " *(secret)*" * entry["secret"]
    text = "\n".join([title, *map(_markdown, story["lines"])])
    lines = (_OPENING.sub(r"\1\\", line.strip()) for line in text.splitlines() if line.strip())
    return "- " + "  \n  ".join(lines)


def _markdown(span: Span) -> str:
    if isinstance(span, list):
        return "".join(map(_markdown, span))
    if isinstance(span, dict) and (strong := " ".join(span.get("bold", "").split())):
        return f"**{_escaped(strong)}**"
    if isinstance(span, dict) and "faces" in span:
        return f"`{' '.join(map(str, span['faces']))}`" if span["faces"] else ""
    return _escaped(as_text(span))


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
