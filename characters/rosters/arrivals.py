"""A roster's rows beside the campaign: who would play each, and whom each would work for."""

from dataclasses import dataclass

from campaigns.models import Member
from characters.models import Character
from rules.rosters.cells import is_blank, quoted
from rules.rosters.columns import key
from rules.rosters.reader import Roster, called
from rules.rosters.recruit import Recruit

THE_REFEREE = "The referee"
_NOBODY = ("thereferee", "referee", "ref", "gm", "dm", "npc")


@dataclass(frozen=True)
class Arrival:
    """`character` is not saved yet. Its employer is set only if that is one of the campaign's."""

    recruit: Recruit
    character: Character


def arrivals_of(member: Member, roster: Roster) -> list[Arrival]:
    members = list(member.campaign.members.all())
    party = list(member.campaign.characters.all())
    taken = {one.name for one in party}
    by_row = {}
    for recruit in roster.recruits:
        character = Character(
            name=recruit.name,
            xp=recruit.xp,
            notes=recruit.notes,
            share=recruit.share,
            in_camp=recruit.in_camp,
            retired=recruit.retired,
            owner=_player(member, roster, recruit, members),
            employer=_employer(member, roster, recruit, party),
            **recruit.purse,
        )
        by_row[recruit.row] = Arrival(recruit, character)
        if recruit.name in taken:
            recruit.warnings.append(
                f"{recruit.name} is in the campaign already. This adds another."
            )
    seats = {one.pk: one for one in members}
    for arrival in by_row.values():
        if member.is_referee and not arrival.recruit.player:
            arrival.character.owner = seats.get(_leader(arrival, by_row).owner_id or 0)
    return list(by_row.values())


def _player(
    member: Member, roster: Roster, recruit: Recruit, members: list[Member]
) -> Member | None:
    usual = None if member.is_referee else member
    found = [members[place] for place in called(recruit.player, [one.name for one in members])]
    if member in found and not member.is_referee:
        return member
    if not found and is_blank(recruit.player):
        recruit.player = ""
    elif not member.is_referee and (found or key(recruit.player) in _NOBODY):
        why = f"only a referee can import a character for {quoted(recruit.player)}."
        roster.object(recruit, "player", f"{why} Take the row out, or put your own name.")
    elif len(found) > 1:
        roster.object(recruit, "player", f"{len(found)} people here have that name.")
    elif found:
        return found[0]
    elif key(recruit.player) not in _NOBODY:
        whom = "the referee" if member.is_referee else "you"
        recruit.warnings.append(
            f"Nobody at this table is called {quoted(recruit.player)}, "
            f"so {recruit.name} goes to {whom}."
        )
    return usual


def _employer(
    member: Member, roster: Roster, recruit: Recruit, party: list[Character]
) -> Character | None:
    if not recruit.employer or recruit.employer_row:
        return None
    found = [party[place] for place in called(recruit.employer, [one.name for one in party])]
    mine = [one for one in found if one.is_played_by(member)]
    if len(mine) == 1:
        return mine[0]
    who = quoted(recruit.employer)
    if mine:
        why = f"the campaign has {len(mine)} called {who}. Rename one of them first."
    elif found:
        why = f"{who} is not yours to play."
    else:
        why = f"nobody in this roster or in the campaign is called {who}."
    roster.object(recruit, "employer", why)
    return None


def _leader(arrival: Arrival, by_row: dict[int, Arrival]) -> Character:
    """A henchman with no player named goes to whoever plays their employer, as when hired."""
    seen = set()
    while not arrival.recruit.player and (row := arrival.recruit.employer_row) and row not in seen:
        seen.add(row)
        arrival = by_row[row]
    character = arrival.character
    return character if arrival.recruit.player else character.employer or character
