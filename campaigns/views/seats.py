"""The ways into a campaign: from the home page, by invitation, and by a way back in."""

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns import attempts, forms
from campaigns.errors import Missing, Refusal
from campaigns.models import Member
from campaigns.services import accounts, admission, seats
from campaigns.views.accounts import signed_in
from campaigns.views.doors import address, by_link, refusals_on, show_form


def home(request: HttpRequest) -> HttpResponse:
    me = signed_in(request)
    form = forms.CampaignForm(request.POST or None) if accounts.may_start_campaigns(me) else None
    if me and form and form.is_valid():
        with refusals_on(form):
            return redirect("table", seats.found_campaign(me, **form.cleaned_data).campaign_id)
    mine = list(me.seats.select_related("campaign").order_by("-campaign_id")) if me else []
    context = {
        "form": form,
        "seats": [seat for seat in mine if not seat.campaign.archived],
        "archived": [seat for seat in mine if seat.campaign.archived],
        "unclaimed": accounts.setup_token() is not None,
        "open_sign_up": admission.sign_up_is_open(),
    }
    return render(request, "campaigns/home.html", context)


@by_link
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign, me = seats.campaign_behind(token), signed_in(request)
    if me and campaign.members.filter(account=me).exists():
        return redirect(campaign)
    form = forms.JoinForm(request.POST or None, initial={"name": me.name if me else ""})
    if form.is_valid():
        with refusals_on(form):
            attempts.JOINS.spend(address(request))
            returning = me and Member.everything.filter(campaign=campaign, account=me).exists()
            _sit(request, seats.join(me, token=token, **form.cleaned_data))
            return redirect("mine" if returning else "new_character", campaign.pk)
    return show_form(request, "join", form, campaign=campaign)


@by_link
def way_back(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST uses the link up, because chat apps fetch links to preview them."""
    member, why = seats.seat_behind(token), None
    if request.method == "POST":
        try:
            _sit(request, seats.come_back(signed_in(request), token=token))
            return redirect(member.campaign)
        except Missing:
            raise
        except Refusal as refusal:
            why = refusal
    return render(request, "campaigns/way_back.html", {"seat": member, "why": why})


def _sit(request: HttpRequest, member: Member) -> None:
    if not request.user.is_authenticated:
        auth.login(request, member.account)
