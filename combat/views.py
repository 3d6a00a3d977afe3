"""What works alike in every game: encounters, groups, conditions and the turn order."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.fields import read_form
from campaigns.journal.action import Actor
from campaigns.models import Member
from campaigns.web import Outcome, acts, page
from combat import forms
from combat.field import Field, running
from combat.services import conditions, groups, turns


def to_first_page(member: Member) -> HttpResponse:
    if not member.is_referee:
        return redirect("mine", member.campaign_id)
    return redirect("encounter" if running(member.campaign) else "party", member.campaign_id)


@page
def campaign(request: HttpRequest, member: Member) -> HttpResponse:
    return to_first_page(member)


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
