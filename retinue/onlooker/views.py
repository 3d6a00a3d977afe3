"""Neither view looks at who is signed in: a referee's own laptop may be driving the screen."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import limits
from campaigns.errors import Missing
from campaigns.journal import reading
from campaigns.live.stream import first_event
from campaigns.models import Campaign
from campaigns.sight import onlooker
from campaigns.web import is_htmx
from retinue.games import GAMES
from rules.clock import day_and_hour

ENTRIES = 8


@require_safe
def table_view(request: HttpRequest, token: str) -> HttpResponse:
    campaign = _campaign(token)
    member = onlooker(campaign)
    context = GAMES[campaign.game].table_view(member) | {
        "shell": "campaigns/fragment.html" if is_htmx(request) else "onlooker/shell.html",
        "campaign": {"name": campaign.name, "revision": campaign.revision},
        "archived": campaign.archived,
        "now": day_and_hour(campaign.clock),
        "entries": reading.latest(member, ENTRIES),
    }
    response = render(request, f"onlooker/{campaign.game}.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response


@require_safe
def live(request: HttpRequest, token: str) -> HttpResponse:
    campaign = _campaign(token)
    return first_event(campaign, f"view {campaign.pk}", limits.SCREENS_OF_A_VIEW_LINK)


def _campaign(token: str) -> Campaign:
    if campaign := Campaign.objects.filter(view_token=token).first():
        return campaign
    raise Http404(Missing("This table view is closed. A referee can make a new link."))
