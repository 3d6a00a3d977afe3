"""The actions of a 9-stat game."""

from django.http import HttpRequest

from campaigns.fields import read_delta, read_edit, read_form
from campaigns.journal.action import Actor
from campaigns.web import Outcome, acts
from characters import limits
from combat.nine_stat import deeds, forms, library, might, recovery, rounds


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
