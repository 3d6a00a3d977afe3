"""Importing a roster, all or nothing, and writing the party out as one."""

from campaigns.errors import Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import bold
from campaigns.models import Campaign, Member
from characters.rosters.arrivals import Arrival, arrivals_of
from characters.rosters.clerks import clerks
from characters.services.access import require_control
from characters.services.room import require_room
from rules.rosters.reader import LAYOUTS, Roster
from rules.rosters.writing import FIRST_ROW, write_csv
from rules.words import counted, listed

MOST_NAMED = 12


def expect(member: Member, roster: Roster) -> list[Arrival]:
    """Who would arrive. Whatever stands in the way is added to the roster's problems."""
    require_room(member.campaign, len(roster.recruits))
    clerks[member.campaign.game].adapt(member, roster)
    return arrivals_of(member, roster)


@journalled
def import_roster(action: Action, *, roster: Roster) -> None:
    """Names are matched again under the lock: the table may have changed since the preview."""
    arrivals = expect(action.member, roster)
    if roster.problems:
        raise Refusal(" ".join(["Nothing was imported.", *roster.problems]))
    for employer in {one.character.employer for one in arrivals}:
        if employer:
            require_control(action, employer)
    clerks[action.campaign.game].enlist(action, arrivals)
    by_row = {one.recruit.row: one.character for one in arrivals}
    for arrival in arrivals:
        recruit, character = arrival.recruit, arrival.character
        action.write(character, hp=recruit.hp)
        if recruit.employer_row:
            action.write(character, employer_id=by_row[recruit.employer_row].pk)
        action.details += [f"{recruit.name}: {warning}" for warning in recruit.warnings]
    names, more = [one.character.name for one in arrivals], len(arrivals) - MOST_NAMED
    action.tell(bold(action.member.name), " imports ", bold(counted(len(names), "character")))
    action.lines.append(listed(names[:MOST_NAMED] + [f"{more} more"] * (more > 0)))


def roster_csv(campaign: Campaign) -> bytes:
    """It holds only what every member can read on the sheets, so it is the same for them all."""
    party = clerks[campaign.game].describe(campaign.characters.select_related("owner"))
    by_id = {character.pk: recruit for character, recruit in party.items()}
    for row, recruit in enumerate(party.values(), FIRST_ROW):
        recruit.row = row
    for character, recruit in party.items():
        if employer := by_id.get(character.employer_id or 0):
            recruit.employer, recruit.employer_row = employer.name, employer.row
    return write_csv(LAYOUTS[campaign.game], list(party.values()))
