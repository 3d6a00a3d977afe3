"""What works alike in every game: encounters, groups, conditions and the turn order."""

from django.http import HttpRequest

from campaigns.fields import read_edit, read_form
from campaigns.journal.action import Actor
from campaigns.web import Outcome, acts
from combat import forms
from combat.services import conditions, encounters, groups, turns


@acts
def edit_encounter(request: HttpRequest, actor: Actor, encounter_id: int) -> Outcome:
    edit = read_edit(forms.ENCOUNTER_FIELDS, request.POST)
    return encounters.edit_encounter(actor, encounter_id=encounter_id, edit=edit)


@acts
def discard(request: HttpRequest, actor: Actor, encounter_id: int) -> Outcome:
    return encounters.discard(actor, encounter_id=encounter_id)


@acts
def end(request: HttpRequest, actor: Actor) -> Outcome:
    return encounters.end(actor)


@acts
def remove_foes(request: HttpRequest, actor: Actor, encounter_id: int) -> Outcome:
    keys = read_form(forms.WhomForm, request.POST)["whom"]
    return groups.remove_foes(actor, encounter_id=encounter_id, keys=keys)


@acts
def hide(request: HttpRequest, actor: Actor, group_id: int) -> Outcome:
    return groups.set_hidden(actor, group_id=group_id, **read_form(forms.HiddenForm, request.POST))


@acts
def share(request: HttpRequest, actor: Actor, group_id: int) -> Outcome:
    return groups.set_shared(actor, group_id=group_id, **read_form(forms.SharedForm, request.POST))


@acts
def set_initiative(request: HttpRequest, actor: Actor) -> Outcome:
    given = read_form(forms.InitiativeForm, request.POST)
    return turns.set_initiative(actor, key=given["field"], value=given["value"])


@acts
def add_condition(request: HttpRequest, actor: Actor) -> Outcome:
    return conditions.add_condition(actor, **read_form(forms.ConditionForm, request.POST))


@acts
def end_condition(request: HttpRequest, actor: Actor) -> Outcome:
    given = read_form(forms.EndConditionForm, request.POST)
    return conditions.end_condition(actor, whom=given["whom"], name=given["condition"])
