"""The actions of a 3-stat fight."""

from django.http import HttpRequest
from django.urls import reverse

from campaigns.fields import read_delta, read_edit, read_form
from campaigns.journal.action import Actor
from campaigns.web import Outcome, acts, go_to
from characters import limits
from combat.forms import WhomForm
from combat.pages import to_prepared
from combat.three_stat import effects, forms, monsters, rounds


@acts
def add_foes(request: HttpRequest, actor: Actor) -> Outcome:
    return to_prepared(monsters.add_foes(actor, **read_form(forms.FoesForm, request.POST)))


@acts
def edit_group(request: HttpRequest, actor: Actor, group_id: int) -> Outcome:
    edit = read_edit(forms.GROUP_FIELDS, request.POST)
    return monsters.edit_group(actor, group_id=group_id, edit=edit)


@acts
def start(request: HttpRequest, actor: Actor, encounter_id: int) -> Outcome:
    given = read_form(forms.InitiativeStyleForm, request.POST)
    rounds.start(actor, encounter_id=encounter_id, **given)
    return go_to(reverse("encounter", args=[actor.member.campaign_id]))


@acts
def hp(request: HttpRequest, actor: Actor) -> Outcome:
    by = read_delta(request.POST, "HP", limits.HP)
    return effects.change_hp(actor, by=by, **read_form(WhomForm, request.POST))
