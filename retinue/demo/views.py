from django.contrib import auth, messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.errors import Missing
from campaigns.models import Campaign
from campaigns.services.accounts import setup_token
from campaigns.views.accounts import signed_in
from retinue.demo import services

MOST_FOR_VISITORS = 40


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    """For an account with no campaign, and for visitors until the server has its first account."""
    me = signed_in(request)
    if me and not me.seats.exists():
        return redirect("encounter", services.create_demo(me).pk)
    if not me and setup_token():
        if Campaign.objects.count() < MOST_FOR_VISITORS:
            return redirect(services.link_for(services.create_demo().members.all()[0]))
        messages.error(request, "This server has enough demos. Create the first account to go on.")
    return redirect("home")


@require_safe
def enter(request: HttpRequest, token: str) -> HttpResponse:
    try:
        member = services.seat_behind(token)
    except Missing as missing:
        raise Http404(missing) from None
    auth.login(request, member.account)
    return redirect("encounter", member.campaign_id)
