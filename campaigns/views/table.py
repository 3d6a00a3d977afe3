"""The Table page: who has a seat, and the invitation."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from campaigns import limits
from campaigns.live.hub import hub
from campaigns.live.stream import event
from campaigns.models import Member
from campaigns.sight import Sight, secret
from campaigns.web import page, show

_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")


@page
def campaign(request: HttpRequest, member: Member) -> HttpResponse:
    return redirect("party" if member.is_referee else "mine", member.campaign_id)


@page
def live(request: HttpRequest, member: Member) -> HttpResponse:
    """The first event. campaigns.live.stream keeps the response open."""
    if hub.watching(member.campaign_id) > limits.SCREENS:
        return HttpResponse(f"A campaign has at most {limits.SCREENS} open screens.", status=429)
    return HttpResponse(event(member.campaign.revision), content_type="text/event-stream")


@page
def table(request: HttpRequest, member: Member) -> HttpResponse:
    origin = request.build_absolute_uri("/").rstrip("/")
    local = origin.split("//")[1].startswith(_LOOPBACK)
    if local and settings.LAN_URL:
        origin, local = settings.LAN_URL, False

    def link(route: str, token: str | None) -> str | None:
        return origin + reverse(route, args=[token]) if token else None

    def seat(other: Member) -> object:
        current = other.way_back_until and other.way_back_until > timezone.now()
        guest = not other.account.username
        way_back = link("way_back", other.way_back) if current and guest else None
        shown = {"id": other.pk, "name": other.name, "role": other.role, "removed": other.deleted}
        shown |= {"guest": secret(guest), "way_back": secret(way_back)}
        return secret(shown, unless=not other.deleted)

    everyone = Member.everything.filter(campaign=member.campaign).select_related("account")
    seen = Sight(member).of(
        {
            "seats": [seat(other) for other in everyone],
            "invitation": secret(link("join", member.campaign.invitation)),
        }
    )
    return show(request, member, "campaigns/table.html", local=local, **seen)
