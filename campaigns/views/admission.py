"""Signing up, the host's invitations to do so, and setting a forgotten password."""

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns import attempts, forms, limits, links
from campaigns.errors import Missing
from campaigns.models import SignUpLink
from campaigns.services import accounts, admission
from campaigns.views.accounts import signed_in
from campaigns.views.doors import address, by_link, refusals_on, show_form


def sign_up(request: HttpRequest) -> HttpResponse:
    if not admission.sign_up_is_open():
        raise Http404(Missing("Accounts here are by invitation. Ask your referee or the host."))
    return _sign_up(request, None)


@by_link
def invited(request: HttpRequest, token: str) -> HttpResponse:
    return _sign_up(request, admission.link_behind(token))


def _sign_up(request: HttpRequest, link: SignUpLink | None) -> HttpResponse:
    if me := signed_in(request):
        # A guest who was signed in to a new account would lose the old one, and its seats.
        advice = "Sign out to make another." if me.username else "Add a password to it here."
        messages.success(request, f"This browser already has {me.name}’s account. {advice}")
        return redirect("account")
    form = forms.SetupForm(request.POST or None, initial={"name": link.name if link else ""})
    if form.is_valid():
        with refusals_on(form):
            attempts.SIGN_UPS.spend(address(request))
            auth.login(request, admission.sign_up(link, **form.cleaned_data))
            return redirect("home")
    return show_form(request, "sign_up", form)


@login_required
def invitations(request: HttpRequest) -> HttpResponse:
    _require_host(request)
    form = forms.InviteForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form):
            admission.invite(**form.cleaned_data)
            return redirect("invitations")
    waiting = [(one, links.link(request, "invited", one.token)) for one in admission.open_links()]
    about = {"days": limits.SIGN_UP_LINK_DAYS, "local": links.is_local(links.origin(request))}
    return show_form(request, "invitations", form, waiting=waiting, **about)


@require_POST
def revoke(request: HttpRequest, link_id: int) -> HttpResponse:
    _require_host(request)
    SignUpLink.objects.filter(pk=link_id).delete()
    return redirect("invitations")


@by_link
def reset(request: HttpRequest, token: str) -> HttpResponse:
    account = admission.account_behind(token)
    form = forms.NewPasswordForm(request.POST or None)
    if form.is_valid():
        auth.login(request, admission.reset_password(token, **form.cleaned_data))
        accounts.challenge_screens(account)
        messages.success(request, "Your password is changed, and other devices are signed out.")
        return redirect("home")
    return show_form(request, "reset", form, username=account.username)


def _require_host(request: HttpRequest) -> None:
    if not ((me := signed_in(request)) and me.founder):
        raise Http404(Missing("Only the host of this server can invite referees."))
