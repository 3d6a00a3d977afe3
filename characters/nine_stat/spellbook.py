"""The spells a character knows, and which of them are active."""

from collections import Counter

from campaigns.errors import Missing, Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import bold
from characters.models import Character, KnownSpell, Spell
from characters.nine_stat.shelves import from_library
from characters.services.access import controlled, require_control
from rules.nine_stat.spells import attuned, is_among

_BEARS_ON_ATTUNEMENT = {"attunement", "cost", "copies", "deleted"}


def why_barred(character: Character, spell: Spell) -> str | None:
    for limit, kind in (
        (spell.classes, character.class_name),
        (spell.races, character.nine_stat.race),
    ):
        if not is_among(limit, kind):
            return f"{spell.name} is only for: {limit}. {character.name} is not one."
    return None


@journalled
def learn(action: Action, *, character_id: int, spell_id: int, activate: bool = False) -> None:
    """With `activate`, the spell is made active if the rules allow that now."""
    character = controlled(action, character_id)
    spell = from_library(action, Spell, spell_id)
    if character.spells.filter(spell=spell).exists():
        raise Refusal(f"{character.name} already knows {spell.name}.")
    action.forbid(why_barred(character, spell))
    action.claim(f"knows-{character.pk}-{spell.pk}")
    why_not = _why_inactive(character, spell) if activate else None
    active = activate and not why_not
    action.create([KnownSpell(character=character, spell=spell, copies=int(active))])
    action.tell(bold(character.name), f" learns {spell.name}", ", now active" if active else None)
    if why_not:
        action.lines.append(f"It is not active: {why_not}.")


@journalled
def forget(action: Action, *, known_id: int) -> None:
    known = _known(action, known_id)
    action.claim(f"knows-{known.character_id}-{known.spell_id}")
    action.remove(known)
    action.tell(bold(known.character.name), f" forgets {known.spell.name}")


@journalled
def attune(action: Action, *, known_id: int, by: int) -> None:
    known = _known(action, known_id)
    name, spell, copies = known.character.name, known.spell, max(0, known.copies + by)
    if copies == known.copies:
        return
    if by > 0 and copies > 1 and not spell.multi_use:
        raise Refusal(f"{spell.name} is not multi-use, so it can be active only once.")
    if not known.character.nine_stat.rested:
        action.forbid(
            f"Active spells are chosen at a rest, and {name} has been busy since the last."
        )
    action.write(known, copies=copies)
    times = f" × {copies}" if copies > 1 else ""
    action.tell(bold(name), f": {spell.name} is ", f"active{times}" if copies else "inactive")


def verify_attunement(action: Action) -> None:
    """However it came about, by a choice, an edit or an undo, the meter is never exceeded."""
    if not any(fields & _BEARS_ON_ATTUNEMENT for fields in action.changes.touched.values()):
        return
    active = KnownSpell.objects.filter(
        character__campaign=action.campaign,
        character__deleted=False,
        spell__deleted=False,
        copies__gt=0,
    )
    needs: Counter[Character] = Counter()
    for known in active.select_related("spell", "character__nine_stat"):
        needs[known.character] += attuned([(known.spell.cost, known.copies)])
    for character, need in needs.items():
        if need > (has := character.nine_stat.attunement):
            raise Refusal(
                f"{character.name}’s active spells would take {need} attunement of {has}. "
                "Make one of them inactive first."
            )


def _why_inactive(character: Character, spell: Spell) -> str | None:
    if not character.nine_stat.rested:
        return "active spells are chosen at a rest"
    known = character.spells.filter(spell__deleted=False).values_list("spell__cost", "copies")
    free = character.nine_stat.attunement - attuned(known)
    return f"it takes {spell.cost} attunement, with {free} free" if spell.cost > free else None


def _known(action: Action, known_id: int) -> KnownSpell:
    rows = KnownSpell.objects.filter(character__campaign=action.campaign, character__deleted=False)
    known = rows.select_related("spell", "character__nine_stat").filter(pk=known_id).first()
    if known is None:
        raise Missing("That spell is no longer on the sheet.")
    require_control(action, known.character)
    return known
