"""A character's place in the party: who plays them, who pays them, and whether they still come."""

from campaigns.errors import Missing, Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import bold, tag
from campaigns.models import Member
from characters.models import Character, Rank
from characters.models.character import UNPLACED
from characters.services.access import controlled, find
from characters.services.holders import living
from characters.stash.loot import hand_back
from characters.stash.wording import contents
from rules.words import counted, listed


def owner_for(action: Action, member_id: int | None) -> Member | None:
    """A player's characters are their own; a referee chooses."""
    if member_id is None:
        return None if action.member.is_referee else action.member
    if member_id != action.member.pk:
        action.require_referee("give a character to someone else")
    if member := action.campaign.members.filter(pk=member_id).first():
        return member
    raise Missing("There is no such member.")


@journalled
def reassign(action: Action, *, character_id: int, member_id: int | None) -> None:
    """Their henchmen go with them, unless someone else already plays those."""
    action.require_referee("reassign characters")
    character, owner = find(action.campaign, character_id), owner_for(action, member_id)
    if character.owner_id == member_id:
        return
    henchmen = list(character.henchmen.filter(owner=character.owner))
    for moved in (character, *henchmen):
        action.write(moved, owner_id=member_id)
    retinue = f", with {counted(len(henchmen), 'henchman', 'henchmen')}" if henchmen else ""
    player = bold(owner.name) if owner else "the referee"
    action.tell(bold(character.name), " is now played by ", player, retinue)


@journalled
def set_employer(action: Action, *, character_id: int, employer_id: int | None) -> None:
    character = controlled(action, character_id)
    employer = controlled(action, employer_id) if employer_id else None
    if employer == character:
        raise Refusal(f"{character.name} cannot be their own employer.")
    if employer and _works_for(employer, character):
        raise Refusal(f"{employer.name} is in {character.name}’s own retinue.")
    if character.employer_id != employer_id:
        action.write(character, employer_id=employer_id)
        terms = [" now works for ", bold(employer.name)] if employer else [" is nobody’s henchman"]
        action.tell(bold(character.name), *terms)


@journalled
def set_rank(action: Action, *, character_id: int, rank: int) -> None:
    character = controlled(action, character_id)
    if character.rank != rank:
        action.write(character, rank=rank, place=UNPLACED)
        action.tell(bold(character.name), f" moves to the {Rank(rank).label.lower()}")


@journalled
def retire(action: Action, *, character_id: int, retired: bool) -> None:
    character = controlled(action, character_id)
    if character.retired != retired:
        if retired:
            _leave(action, character)
            if left := [one.name for one in living(action.campaign).filter(employer=character)]:
                action.lines.append([tag("left with no employer", "warning"), f" {listed(left)}"])
        action.write(character, retired=retired)
        action.tell(bold(character.name), " retires" if retired else " rejoins the party")


@journalled
def delete(action: Action, *, character_id: int) -> None:
    character = controlled(action, character_id)
    _leave(action, character)
    henchmen = list(character.henchmen.all())
    for henchman in henchmen:
        action.write(henchman, employer_id=None)
    if henchmen:
        action.lines.append(f"Now working for nobody: {listed([h.name for h in henchmen])}")
    action.remove(character)
    action.tell(bold(character.name), " is deleted")


def _works_for(one: Character, master: Character) -> bool:
    """Directly, or for someone who does."""
    employers = dict(master.campaign.characters.values_list("pk", "employer_id"))
    above: int | None = one.pk
    # Popped, so that a circle which is already stored cannot hold this for ever.
    while above and above != master.pk:
        above = employers.pop(above, None)
    return above == master.pk


def _leave(action: Action, character: Character) -> None:
    """Loot on a body stays with it: it is no part of the haul until someone takes it."""
    if living(action.campaign).filter(pk=character.pk).exists():
        hand_back(action, character)
    elif (things := list(character.items.filter(loot=True))) or any(character.unshared.values()):
        action.lines.append(f"Loot left on the body: {contents(character.unshared, things)}")
