"""The actions of a 3-stat fight."""

from django.http import HttpRequest

from campaigns.fields import read_delta, read_form
from campaigns.journal.action import Actor
from campaigns.web import Outcome, acts
from characters import limits
from combat.forms import WhomForm
from combat.three_stat import effects


@acts
def hp(request: HttpRequest, actor: Actor) -> Outcome:
    by = read_delta(request.POST, "HP", limits.HP)
    return effects.change_hp(actor, by=by, **read_form(WhomForm, request.POST))
