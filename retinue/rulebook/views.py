from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.models import Game, Member
from campaigns.web import page, show
from retinue.rulebook.books import book_of, public_url


@page
def rules(request: HttpRequest, member: Member) -> HttpResponse:
    game = member.campaign.game
    context = {"book": book_of(game), "public_url": public_url(game)}
    return show(request, member, "rulebook/in_campaign.html", **context)


@require_safe
def first_book(request: HttpRequest) -> HttpResponse:
    return redirect(public_url(Game.THREE_STAT))


@require_safe
def rulebook(request: HttpRequest, label: str) -> HttpResponse:
    """Open to all: it holds nothing of any campaign."""
    game = next((game for game in Game if game.label == label), None)
    if game is None:
        raise Http404
    context = {"book": book_of(game), "label": label, "labels": Game.labels}
    return render(request, "rulebook/public.html", context)
