"""The actions of a 9-stat game."""

from django.http import HttpRequest
from django.urls import reverse

from campaigns.fields import read_delta, read_edit, read_form
from campaigns.journal.action import Actor
from campaigns.web import Outcome, acts, go_to
from characters import limits
from combat.nine_stat import deeds, forms, library, might, monsters, recovery, rounds
from combat.pages import to_prepared


@acts
def add_foes(request: HttpRequest, actor: Actor) -> Outcome:
    return to_prepared(monsters.add_foes(actor, **read_form(forms.FoesForm, request.POST)))


@acts
def edit_group(request: HttpRequest, actor: Actor, group_id: int) -> Outcome:
    edit = read_edit(forms.GROUP_FIELDS, request.POST)
    return monsters.edit_group(actor, group_id=group_id, edit=edit)


@acts
def start(request: HttpRequest, actor: Actor, encounter_id: int) -> Outcome:
    rounds.start(actor, encounter_id=encounter_id, **read_form(forms.StartForm, request.POST))
    return go_to(reverse("encounter", args=[actor.member.campaign_id]))


@acts
def swap(request: HttpRequest, actor: Actor) -> Outcome:
    return rounds.swap(actor, key=read_form(forms.SwapForm, request.POST)["who"])


@acts
def stance(request: HttpRequest, actor: Actor) -> Outcome:
    given = read_form(forms.StanceForm, request.POST)
    return deeds.set_stance(actor, who=given["who"], stance=given["value"])


@acts
def mind(request: HttpRequest, actor: Actor) -> Outcome:
    given = read_form(forms.MindForm, request.POST)
    return deeds.set_mind(actor, who=given["who"], mind_id=given["value"])


@acts
def hp(request: HttpRequest, actor: Actor) -> Outcome:
    by = read_delta(request.POST, "Points", limits.HP)
    return recovery.change_pool(actor, by=by, **read_form(forms.PoolForm, request.POST))


@acts
def change_might(request: HttpRequest, actor: Actor) -> Outcome:
    return might.change_might(actor, by=read_delta(request.POST, "Might", might.MOST_MIGHT))


@acts
def shelve(request: HttpRequest, actor: Actor, shelf: str) -> Outcome:
    given = read_form(forms.LibraryForm, request.POST)
    return library.add(actor, shelf=library.shelf_named(shelf), **given)


@acts
def edit_shelved(request: HttpRequest, actor: Actor, shelf: str, row_id: int) -> Outcome:
    found = library.shelf_named(shelf)
    edit = read_edit(found.fields, request.POST)
    return library.edit(actor, shelf=found, row_id=row_id, edit=edit)


@acts
def unshelve(request: HttpRequest, actor: Actor, shelf: str, row_id: int) -> Outcome:
    return library.remove(actor, shelf=library.shelf_named(shelf), row_id=row_id)
