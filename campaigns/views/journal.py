"""Writing in the journal. Its page is in `characters`, which it filters by."""

from django.http import HttpRequest

from campaigns import forms
from campaigns.fields import read_form
from campaigns.journal import undo as undoing
from campaigns.journal.action import Actor
from campaigns.services import talk
from campaigns.web import Outcome, acts


@acts
def note(request: HttpRequest, actor: Actor) -> Outcome:
    return talk.write_note(actor, **read_form(forms.NoteForm, request.POST))


@acts
def roll(request: HttpRequest, actor: Actor) -> Outcome:
    return talk.roll_freely(actor, **read_form(forms.RollForm, request.POST))


@acts
def undo(request: HttpRequest, actor: Actor, number: int | None = None) -> Outcome:
    return undoing.undo(actor, number=number)


@acts
def redo(request: HttpRequest, actor: Actor, number: int | None = None) -> Outcome:
    return undoing.redo(actor, number=number)
