"""The two kinds of view inside a campaign: pages and actions. Both check the seat here."""

import re
from collections.abc import Callable, Mapping
from datetime import date
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.db.models import Model
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, reswap, retarget

from campaigns.errors import BothEdited, Missing, Objection, Refusal
from campaigns.fields import Editable, read_edit, read_form
from campaigns.forms import RemarkForm
from campaigns.journal.action import Actor
from campaigns.journal.reading import read
from campaigns.models import Entry, Member
from campaigns.pace import pace
from campaigns.rulesets import rulesets
from campaigns.seating import seat_at
from rules.clock import day_and_hour
from rules.dice import RandomDice
from rules.errors import Unreadable
from rules.table_dice import DiceNeeded, TableDice

View = Callable[..., HttpResponse]
Outcome = Entry | HttpResponse | None
Service = Callable[..., Entry | None]
Onward = Callable[[Entry], str | None]
MOST_TYPED_DICE = 20_000


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def page(view: View) -> View:
    """A GET for members. The view takes (request, member, ...)."""

    @wraps(view)
    @require_safe
    def seated(request: HttpRequest, campaign_id: int, **arguments: Any) -> HttpResponse:
        if not (seat_at(request, campaign_id) or request.user.is_authenticated or is_htmx(request)):
            return redirect_to_login(request.get_full_path())
        try:
            return view(request, _seat(request, campaign_id), **arguments)
        except Missing as missing:
            raise Http404(missing) from None

    return seated


def show(request: HttpRequest, member: Member, template: str, **context: Any) -> HttpResponse:
    """The whole page, or for a live refresh only the part that changes."""
    campaign, today = member.campaign, date.today().toordinal()
    # A session runs from when it was last saved, and for a guest it is all the account there is.
    if request.session.get("seen") != today:
        request.session["seen"] = today
    frame = {
        "shell": "campaigns/fragment.html" if is_htmx(request) else "campaigns/shell.html",
        "member": member,
        "referee": member.is_referee,
        "campaign": campaign,
        "here": campaign.get_absolute_url(),
        "ruleset": rulesets[campaign.game],
        "now": day_and_hour(campaign.clock),
        "tray": f"{campaign.game}/tray.html",
    }
    return render(request, template, frame | context)


def acts(view: Callable[..., Outcome]) -> View:
    """A POST by a member. The view takes (request, actor, ...); the answer is a short notice."""

    @wraps(view)
    @require_POST
    def acting(request: HttpRequest, campaign_id: int, **arguments: Any) -> HttpResponse:
        try:
            member = _seat(request, campaign_id)
            response = _done(request, member, view(request, _actor(request, member), **arguments))
        except DiceNeeded as needed:
            response = _ask(request, "campaigns/ask_dice.html", 428, needed=needed)
        except Objection as objection:
            response = _ask(request, "campaigns/ask_anyway.html", objection.status, why=objection)
        except BothEdited as both:
            response = _ask(request, "campaigns/ask_which.html", both.status, both=both)
        except (Refusal, Unreadable) as refusal:
            status = getattr(refusal, "status", Refusal.status)
            response = render(request, "campaigns/refusal.html", {"why": refusal}, status=status)
        # Tells the browser that this is our answer, and not an error page from along the way.
        response["Retinue-Answer"] = "1"
        return response

    return acting


def doing(service: Service, form: type[Form] = Form, *, then: Onward | None = None) -> View:
    """A view that hands a service its form's fields and the ids in its address."""

    @acts
    def view(request: HttpRequest, actor: Actor, **ids: int) -> Outcome:
        entry = service(actor, **ids, **read_form(form, request.POST))
        if then and entry and (url := then(entry)):
            return HttpResponseClientRedirect(url, headers={"Retinue-Revision": entry.number})
        return entry

    return view


def editing(service: Service, fields: Mapping[str, Editable]) -> View:
    """A view for the fields of one row, each of which saves itself."""

    @acts
    def view(request: HttpRequest, actor: Actor, **ids: int) -> Outcome:
        return service(actor, **ids, edit=read_edit(fields, request.POST))

    return view


def to_page(name: str, created: type[Model] | None = None) -> Onward:
    """Go on to a page of the campaign; with `created`, to that of the new row, if there is one."""

    def onward(entry: Entry) -> str | None:
        if created is None:
            return reverse(name, args=[entry.campaign_id])
        made = entry.created(created)
        return reverse(name, args=[entry.campaign_id, made]) if made else None

    return onward


def _seat(request: HttpRequest, campaign_id: int) -> Member:
    if member := seat_at(request, campaign_id):
        return member
    if not request.user.is_authenticated:
        raise Missing("You are signed out. Sign in again to carry on.")
    raise Missing("There is no such campaign, or you have no seat at it.")


def _actor(request: HttpRequest, member: Member) -> Actor:
    pace.spend(member.pk)
    key = request.headers.get("Idempotency-Key")
    if key is not None and not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", key):
        raise Refusal("An Idempotency-Key is 1 to 64 letters, digits, hyphens or underscores.")
    typed = " ".join(request.POST.getlist("dice"))
    if len(typed) > MOST_TYPED_DICE:
        raise Refusal(f"Real dice take at most {MOST_TYPED_DICE:,} characters.")
    ask = bool(request.POST.get("real")) and not request.POST.get("rest")
    remark = read_form(RemarkForm, request.POST) if "remark" in request.POST else {}
    anyway = frozenset(request.POST.getlist("anyway"))
    return Actor(member, key, TableDice(RandomDice(), typed, ask=ask), anyway, **remark)


def _done(request: HttpRequest, member: Member, outcome: Outcome) -> HttpResponse:
    if isinstance(outcome, HttpResponse):
        return outcome
    if outcome is None:
        return HttpResponse(status=204)
    context = {"entry": read(member, outcome), "here": member.campaign.get_absolute_url()}
    response = render(request, "campaigns/done.html", context)
    response["Retinue-Revision"] = outcome.number
    return response


def _ask(request: HttpRequest, template: str, status: int, **context: Any) -> HttpResponse:
    """A question whose answer sends the same request again, with more in it."""
    sent = [(name, value) for name, values in request.POST.lists() for value in values]
    response = render(request, template, {"sent": sent, **context}, status=status)
    return reswap(retarget(response, "#questions"), "beforeend")


def require_referee(member: Member) -> None:
    """For pages. Actions check in their service, under the lock."""
    if not member.is_referee:
        raise Missing("There is no such page.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    why = next((reason for reason in exception.args if isinstance(reason, Missing)), None)
    return render(request, "404.html", {"why": why}, status=404)
