"""Refreshing only a page's journal, when all that has happened is rolls and talk."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import retarget

from campaigns.journal import reading
from campaigns.live.shared import shared
from campaigns.models import Campaign, Entry, Member
from campaigns.queries import compiled
from campaigns.sight import GLANCE


def glance_alone(request: HttpRequest, member: Member, count: int = GLANCE) -> HttpResponse | None:
    """If the screen says which revision it shows, and the rest of that page still holds."""
    campaign, since = member.campaign, request.headers.get("Retinue-Since", "")
    if not (since.isdecimal() and len(since) < 19 and int(since) <= campaign.revision):
        return None
    if shared(_changes_since, campaign, int(since)):
        return None
    context = {"entries": reading.latest(member, count), "here": campaign.get_absolute_url()}
    response = render(request, "campaigns/glance.html", context)
    response["Retinue-Revision"] = campaign.revision
    return retarget(response, "#glance")


@compiled
def _changes_since(campaign: Campaign, revision: int) -> QuerySet[Entry]:
    """A secret counts as one, or a player could tell a secret roll from a secret change."""
    idle = Q(changes=[], undoable=True, secret=False)
    return campaign.entries.filter(number__gt=revision).exclude(idle).only("campaign")[:1]
