"""What works alike in every game: encounters, groups, conditions and the turn order."""

from django.http import HttpRequest

from campaigns.fields import read_form
from campaigns.journal.action import Actor
from campaigns.web import Outcome, acts
from combat import forms
from combat.field import Field
from combat.services import conditions, groups, turns


@acts
def remove_foes(request: HttpRequest, actor: Actor, encounter_id: int) -> Outcome:
    keys = read_form(forms.WhomForm, request.POST)["whom"]
    return groups.remove_foes(actor, encounter_id=encounter_id, keys=keys)


@acts
def set_initiative(request: HttpRequest, actor: Actor, kind: type[Field]) -> Outcome:
    given = read_form(forms.InitiativeForm, request.POST)
    return turns.set_initiative(actor, kind, key=given["field"], value=given["value"])


@acts
def end_condition(request: HttpRequest, actor: Actor) -> Outcome:
    given = read_form(forms.EndConditionForm, request.POST)
    return conditions.end_condition(actor, whom=given["whom"], name=given["condition"])
