"""The Table page: who has a seat, the links that let others in, and the ways out."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django_htmx.http import HttpResponseClientRedirect

from campaigns import forms, limits
from campaigns.fields import read_form
from campaigns.journal.action import Actor
from campaigns.links import is_local, link, origin
from campaigns.live.stream import first_event
from campaigns.models import Member
from campaigns.services import endings
from campaigns.sight import Sight, secret
from campaigns.web import Outcome, acts, page, require_referee, show


@page
def live(request: HttpRequest, member: Member) -> HttpResponse:
    return first_event(member.campaign, f"seat {member.pk}", limits.SCREENS_OF_A_SEAT)


@page
def table(request: HttpRequest, member: Member) -> HttpResponse:
    def seat(other: Member) -> object:
        current = other.way_back_until and other.way_back_until > timezone.now()
        guest = not other.account.username
        way_back = link(request, "way_back", other.way_back) if current and guest else None
        shown = {"id": other.pk, "name": other.name, "role": other.role, "removed": other.deleted}
        shown |= {"left": other.left, "guest": secret(guest), "way_back": secret(way_back)}
        return secret(shown, unless=not other.deleted)

    everyone = Member.everything.filter(campaign=member.campaign).select_related("account")
    seen = Sight(member).of(
        {
            "seats": [seat(other) for other in everyone],
            "invitation": secret(link(request, "join", member.campaign.invitation)),
            "view_link": secret(link(request, "table_view", member.campaign.view_token)),
        }
    )
    heirs = [one for one in seen["seats"] if one["id"] != member.pk and not one["removed"]]
    about = {"local": is_local(origin(request)), "needed": endings.is_needed(member)}
    return show(request, member, "campaigns/table.html", heirs=heirs, **about, **seen)


@acts
def leave(request: HttpRequest, actor: Actor) -> Outcome:
    endings.leave(actor)
    return _home(request, f"You have left {actor.member.campaign.name}.")


@page
def deleting(request: HttpRequest, member: Member) -> HttpResponse:
    require_referee(member)
    return show(request, member, "campaigns/delete_campaign.html")


@acts
def delete(request: HttpRequest, actor: Actor) -> Outcome:
    endings.delete_campaign(actor, **read_form(forms.DeleteCampaignForm, request.POST))
    return _home(request, f"{actor.member.campaign.name} is deleted.")


def _home(request: HttpRequest, words: str) -> HttpResponse:
    messages.success(request, words)
    return HttpResponseClientRedirect(reverse("home"))
