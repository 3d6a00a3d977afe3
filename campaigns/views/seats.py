"""The ways into a campaign: from the home page, by invitation, and by a way back in."""

from django.contrib import auth
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns import forms
from campaigns.errors import Missing, Refusal
from campaigns.models import Campaign, Member
from campaigns.services import accounts, seats
from campaigns.views.accounts import signed_in


def home(request: HttpRequest) -> HttpResponse:
    me = signed_in(request)
    # A campaign whose only referee lived in a cookie would be lost with it.
    unclaimed = accounts.setup_token() is not None
    form = (
        forms.CampaignForm(request.POST or None) if me and me.username and not unclaimed else None
    )
    if me and form and form.is_valid():
        try:
            member = seats.found_campaign(me, **form.cleaned_data)
            return redirect("table", member.campaign_id)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {
        "form": form,
        "seats": me.seats.select_related("campaign").order_by("-campaign_id") if me else [],
        "unclaimed": unclaimed,
    }
    return render(request, "campaigns/home.html", context)


def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = Campaign.objects.filter(invitation=token).first()
    if campaign is None:
        raise Http404(Missing("This invitation is no longer open. Ask the referee for a new one."))
    me = signed_in(request)
    if me and campaign.members.filter(account=me).exists():
        return redirect(campaign)
    form = forms.JoinForm(request.POST or None, initial={"name": me.name if me else ""})
    if form.is_valid():
        try:
            _sit(request, seats.join(me, token=token, **form.cleaned_data))
            return redirect("new_character", campaign.pk)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return render(request, "campaigns/join.html", {"campaign": campaign, "form": form})


def way_back(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST uses the link up, because chat apps fetch links to preview them."""
    why = None
    try:
        member = seats.seat_behind(token)
        if request.method == "POST":
            _sit(request, seats.come_back(signed_in(request), token=token))
            return redirect(member.campaign)
    except Missing as missing:
        raise Http404(missing) from None
    except Refusal as refusal:
        why = refusal
    return render(request, "campaigns/way_back.html", {"seat": member, "why": why})


def _sit(request: HttpRequest, member: Member) -> None:
    if not request.user.is_authenticated:
        auth.login(request, member.account)
