"""What the pages outside a campaign share: who is asking, and how often they may try."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import wraps
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from django.contrib import auth
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns import attempts
from campaigns.errors import Missing, Refusal, TooMany
from campaigns.models import Account
from campaigns.web import View


def address(request: HttpRequest) -> str:
    """Under IPv6 one household has a whole /64."""
    given: str = request.META.get("REMOTE_ADDR") or ""
    try:
        parsed = ip_address(given)
    except ValueError:
        return given
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return given


def authenticate(request: HttpRequest, *, username: str, password: str) -> Account:
    if found := _try_password(request, username, password):
        return found
    raise Refusal("That username and password do not match.")


def confirm_password(request: HttpRequest, username: str, password: str) -> None:
    """For someone who is signed in, and so typed no username."""
    if not _try_password(request, username, password):
        raise Refusal("That is not your current password.")


def _try_password(request: HttpRequest, username: str, password: str) -> Account | None:
    place = address(request)
    both = f"{place} {username}"
    # Someone who keeps trying while they wait must not use up the tries of their whole club.
    attempts.PASSWORDS.check(both)
    attempts.PASSWORDS_FROM.spend(place)
    attempts.PASSWORDS.spend(both)
    attempts.PASSWORDS_FOR.spend(username)
    if found := auth.authenticate(request, username=username, password=password):
        attempts.PASSWORDS.forget(both)
        attempts.PASSWORDS_FROM.refund(place)
        attempts.PASSWORDS_FOR.refund(username)
    return found


def by_link(view: View) -> View:
    """A page that a token opens. It raises Missing for a token that opens nothing."""

    @wraps(view)
    def guarded(request: HttpRequest, token: str) -> HttpResponse:
        try:
            attempts.DEAD_LINKS.check(address(request))
            try:
                return view(request, token)
            except Missing as missing:
                attempts.DEAD_LINKS.spend(address(request))
                raise Http404(missing) from None
        except TooMany as why:
            return render(request, "campaigns/wait.html", {"why": why}, status=why.status)

    return guarded


@contextmanager
def refusals_on(form: Form) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, str(refusal))


def show_form(request: HttpRequest, name: str, form: Form, **context: Any) -> HttpResponse:
    return render(request, f"campaigns/{name}.html", {"form": form, **context})
