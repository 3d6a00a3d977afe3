"""Preparing, opening and closing encounters. What is only prepared stays secret."""

from campaigns.errors import Missing, Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.edits import Edit, apply_edit
from campaigns.journal.story import bold
from campaigns.models import Campaign
from combat.aftermath import outcome
from combat.field import Field, running
from combat.models import Encounter, State
from combat.services.room import require_room_for_encounters
from combat.services.turns import fight, pass_time
from rules.words import counted

ONE_FIGHT = "fight"


def open_encounter(action: Action, encounter_id: int) -> Encounter:
    action.require_referee("run encounters")
    return unfinished(action.campaign, encounter_id)


def unfinished(campaign: Campaign, encounter_id: int) -> Encounter:
    if encounter := campaign.encounters.exclude(state=State.ENDED).filter(pk=encounter_id).first():
        return encounter
    raise Missing("That encounter is over or has been deleted.")


def encounter_for(action: Action, encounter_id: int | None, foes: str) -> Encounter:
    """Without an id, a newly prepared one, named after its first foes."""
    if encounter_id is not None:
        return open_encounter(action, encounter_id)
    action.require_referee("run encounters")
    require_room_for_encounters(action.campaign, 1)
    encounter = Encounter(campaign=action.campaign, name=foes[:1].upper() + foes[1:])
    action.create([encounter])
    return encounter


def begin(action: Action, encounter_id: int, *, reveal: bool) -> Encounter:
    encounter = open_encounter(action, encounter_id)
    if running(action.campaign):
        raise Refusal("A fight is already running. End it first, or send these foes into it.")
    action.claim(ONE_FIGHT)
    action.write(encounter, state=State.RUNNING.value, round=1)
    for group in encounter.groups.all() if reveal else ():
        action.write(group, hidden=False)
    action.changes.save()
    return encounter


@journalled
def end(action: Action) -> None:
    action.require_referee("end the fight")
    encounter = fight(action)
    action.claim(ONE_FIGHT)
    field = Field(action.campaign, encounter)
    action.lines += outcome(field, encounter)
    pass_time(action, field)
    action.write(encounter, state=State.ENDED.value, ended_at=action.campaign.clock)
    action.tell(bold("The fight ends"), f" after {counted(encounter.round, 'round')}")


@journalled
def edit_encounter(action: Action, *, encounter_id: int, edit: Edit) -> None:
    if words := apply_edit(action, open_encounter(action, encounter_id), edit):
        action.secret = True
        action.tell(bold("Encounter"), ": ", words)


@journalled
def discard(action: Action, *, encounter_id: int) -> None:
    encounter = open_encounter(action, encounter_id)
    if encounter.running:
        raise Refusal("That fight is running. End it instead.")
    action.remove(encounter)
    action.secret = True
    action.tell("The encounter ", bold(encounter.name), " is deleted")
