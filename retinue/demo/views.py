from django.contrib import auth, messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.errors import Missing
from campaigns.models import Campaign, Member
from campaigns.services.accounts import setup_token
from campaigns.views.accounts import signed_in
from combat.views import to_first_page
from retinue.demo import services

MOST_FOR_VISITORS = 40


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    """For an account with no campaign, and for visitors until the server has its first account."""
    me = signed_in(request)
    if me and not me.seats.exists():
        return to_first_page(_referee(request, services.create_demo(me)))
    if not me and setup_token():
        if Campaign.objects.count() < MOST_FOR_VISITORS:
            return redirect(services.link_for(_referee(request, services.create_demo())))
        messages.error(request, "This server has enough demos. Create the first account to go on.")
    return redirect("home")


@require_safe
def enter(request: HttpRequest, token: str) -> HttpResponse:
    try:
        member = services.seat_behind(token)
    except Missing as missing:
        raise Http404(missing) from None
    auth.login(request, member.account)
    return to_first_page(member)


def _referee(request: HttpRequest, demo: Campaign) -> Member:
    """Their seat in the game that was asked for."""
    first = demo.members.all()[0]
    seats = first.account.seats.all()
    return next((seat for seat in seats if seat.campaign.game == request.POST.get("game")), first)
