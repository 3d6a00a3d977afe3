"""One character as a file. It holds no secret, whoever asks, since it is made to be handed on."""

from copy import copy

from campaigns.journal.changes import row_key
from campaigns.journal.story import as_text
from campaigns.models import Member, Role
from campaigns.sight import Sight
from characters.models import BookSpell, Character, ThreeStatSpell
from characters.services.access import find
from retinue.exports import limits
from retinue.exports.database import snapshot
from retinue.exports.public import labelled, sheet_rows
from retinue.exports.reading import CHARACTER_FILE
from retinue.exports.tables import table_of
from retinue.exports.writing import file_lines

# Heads the details of the entry that brought a character in, whose story goes on with them.
EARLIER = "The story so far:"


def character_file(member: Member, character_id: int, *, retinue: bool = False) -> bytes:
    onlooker = copy(member)
    onlooker.role = Role.PLAYER
    with snapshot():
        character = find(member.campaign, character_id)
        chosen = _with_retinue(character) if retinue else {character.pk}
        rows = sheet_rows(onlooker, member.campaign.characters.filter(pk__in=chosen))
        slugs = {row["slug"] for row in rows[BookSpell]}
        spells = ThreeStatSpell.objects.filter(campaign=member.campaign, slug__in=slugs)
        rows[ThreeStatSpell] = table_of(ThreeStatSpell).rows(spells)
        head = {"character": character.pk, "story": _story(onlooker, character)}
    for row in rows[Character]:
        row["owner_id"] = None
    held = {label: table for label, table in labelled(rows).items() if table}
    return b"".join(file_lines(CHARACTER_FILE, head, held))


def _with_retinue(character: Character) -> set[int]:
    employers = dict(character.campaign.characters.values_list("pk", "employer_id"))
    chosen = {character.pk}
    while more := {pk for pk, employer in employers.items() if employer in chosen} - chosen:
        chosen |= more
    return chosen


def _story(onlooker: Member, character: Character) -> list[str]:
    """A line for each entry that stands, oldest first. Of a very long story, the latest part."""
    sight, room = Sight(onlooker), limits.STORY
    entries = sight.entries().filter(secret=False, undone=False, revised=False, reverses=None)
    about = entries.filter(touches__row=row_key(Character, character.pk))
    lines: list[str] = []
    # No line is shorter than its date.
    for written, whole in about.values_list("written", "story")[: limits.STORY // 10]:
        story = sight.of(whole)
        told = " · ".join(filter(None, map(as_text, [story["title"], *story["lines"]])))
        earlier = story["details"][1:] if story["details"][:1] == [EARLIER] else []
        for line in (f"{written:%Y-%m-%d}: {told}", *map(as_text, reversed(earlier))):
            if (room := room - len(line)) < 0:
                return lines[::-1]
            lines.append(line)
    return lines[::-1]
