"""The actions of a 3-stat fight."""

from django.http import HttpRequest
from django.urls import reverse

from campaigns.fields import read_delta, read_edit, read_form
from campaigns.journal.action import Actor
from campaigns.web import Outcome, acts, go_to
from characters import limits
from combat.forms import WhomForm
from combat.models import Encounter
from combat.three_stat import attacks, effects, forms, monsters, rounds


@acts
def add_foes(request: HttpRequest, actor: Actor) -> Outcome:
    entry = monsters.add_foes(actor, **read_form(forms.FoesForm, request.POST))
    if entry and (prepared := entry.created(Encounter)):
        return go_to(reverse("prepared", args=[entry.campaign_id, prepared]))
    return entry


@acts
def reinforce(request: HttpRequest, actor: Actor, group_id: int) -> Outcome:
    given = read_form(forms.ReinforceForm, request.POST)
    return monsters.reinforce(actor, group_id=group_id, **given)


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
def reroll(request: HttpRequest, actor: Actor) -> Outcome:
    return rounds.reroll(actor, **read_form(forms.InitiativeStyleForm, request.POST))


@acts
def advance(request: HttpRequest, actor: Actor) -> Outcome:
    return rounds.advance(actor)


@acts
def attack(request: HttpRequest, actor: Actor) -> Outcome:
    return attacks.attack(actor, **read_form(forms.AttackForm, request.POST))


@acts
def ability(request: HttpRequest, actor: Actor) -> Outcome:
    return attacks.roll_ability(actor, **read_form(forms.AbilityForm, request.POST))


@acts
def save(request: HttpRequest, actor: Actor) -> Outcome:
    return effects.save(actor, **read_form(forms.SaveForm, request.POST))


@acts
def effect(request: HttpRequest, actor: Actor) -> Outcome:
    return effects.apply_effect(actor, **read_form(forms.EffectForm, request.POST))


@acts
def hp(request: HttpRequest, actor: Actor) -> Outcome:
    by = read_delta(request.POST, "HP", limits.HP)
    by = -abs(by) if request.POST.get("damage") else by
    return effects.change_hp(actor, by=by, **read_form(WhomForm, request.POST))
