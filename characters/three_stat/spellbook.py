"""The spells that one character knows, and which of them are memorised today."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import QuerySet

from campaigns.errors import Missing, Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import bold
from campaigns.models import Campaign
from campaigns.queries import compiled
from characters import limits
from characters.models import BookSpell, Character
from characters.services.access import controlled, require_control
from characters.three_stat.grimoire import grimoire, rely_on, spell_at
from characters.three_stat.room import require_room_in_book
from rules.three_stat.classes import Column
from rules.three_stat.spells import School, Spell, school_of, spell_slots

Book = list[tuple[BookSpell, Spell]]


def all_books(campaign: Campaign) -> dict[int, Book]:
    """By character, for those who have one. At most two queries."""
    written = _written(campaign)
    spells = grimoire(campaign) if written else {}
    found: dict[int, Book] = {}
    for known in written:
        if known.slug in spells:
            found.setdefault(known.character_id, []).append((known, spells[known.slug]))
    return {pk: sorted(book, key=lambda p: (p[1].level, p[1].name)) for pk, book in found.items()}


@compiled
def _written(campaign: Campaign) -> QuerySet[BookSpell]:
    return BookSpell.objects.filter(character__campaign=campaign)


def school_for(character: Character) -> School | None:
    return school_of(character.class_name, Column(character.three_stat.column))


def slots_for(character: Character) -> dict[int, int]:
    slots = spell_slots(character.class_name, Column(character.three_stat.column), character.level)
    return dict(enumerate(slots, 1))


def slots_filled(book: Iterable[tuple[BookSpell, Spell]]) -> Counter[int]:
    return Counter(spell.level for known, spell in book for _ in range(known.memorised))


def in_book(action: Action, book_id: int) -> tuple[BookSpell, Spell]:
    rows = BookSpell.objects.filter(character__campaign=action.campaign, character__deleted=False)
    known = rows.select_related("character__three_stat").filter(pk=book_id).first()
    if known is None:
        raise Missing("That spell is no longer in the book.")
    require_control(action, known.character)
    return known, spell_at(grimoire(action.campaign), known.slug)


@journalled
def inscribe(action: Action, *, character_id: int, slug: str) -> None:
    """It is memorised at once, if a slot of its level is free."""
    caster, spell = controlled(action, character_id), spell_at(grimoire(action.campaign), slug)
    book = all_books(action.campaign).get(caster.pk, [])
    if any(known.slug == slug for known, _ in book):
        raise Refusal(f"{caster.name} has {spell.name} already.")
    require_room_in_book(caster.pk, 1)
    if school_for(caster) != spell.school:
        action.forbid(f"{caster.name} does not cast {spell.school} spells.")
    free = _has_room(caster, book, spell)
    rely_on(action, slug)
    action.claim(f"book-{caster.pk}")
    action.create([BookSpell(character=caster, slug=slug, memorised=int(free))])
    action.tell(
        bold(caster.name), " learns and memorises " if free else " learns ", bold(spell.name)
    )


@journalled
def memorise(action: Action, *, book_id: int, by: int) -> None:
    """A copy that has been cast holds its slot until the next day."""
    known, spell = in_book(action, book_id)
    caster = known.character
    if by > 0 and not _has_room(caster, all_books(action.campaign).get(caster.pk, []), spell, by):
        action.forbid(f"{caster.name} has no free slot of level {spell.level}.")
    if known.memorised + by < 0 or known.memorised + by > limits.COPIES:
        raise Refusal(f"{spell.name} can be memorised 0 to {limits.COPIES} times.")
    if known.ready + by < 0:
        action.forbid(f"{spell.name} has been cast, and its slot comes back tomorrow.")
    if by:
        action.claim(f"book-{caster.pk}")
        copies = known.memorised + by
        action.write(known, memorised=copies, cast=min(known.cast, copies))
        action.tell(bold(caster.name), f" has {spell.name} memorised × {copies}")


@journalled
def strike_out(action: Action, *, book_id: int) -> None:
    known, spell = in_book(action, book_id)
    if known.cast:
        action.forbid(f"{spell.name} has been cast today, and still holds its slot.")
    action.claim(f"book-{known.character_id}")
    action.remove(known)
    action.tell(bold(known.character.name), f" strikes {spell.name} from the book")


def _has_room(caster: Character, book: Book, spell: Spell, copies: int = 1) -> bool:
    return slots_filled(book)[spell.level] + copies <= slots_for(caster).get(spell.level, 0)
