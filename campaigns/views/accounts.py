"""The first account, signing in and out, and one's own account."""

from hashlib import sha256
from typing import cast

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.cache import cache
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from campaigns import forms, limits
from campaigns.errors import Missing, Refusal
from campaigns.models import Account
from campaigns.services import accounts, table


def signed_in(request: HttpRequest) -> Account | None:
    return request.user if isinstance(request.user, Account) else None


def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not accounts.opens_setup(token):
        raise Http404(Missing("This link has been used, or is not the one the server printed."))
    form = forms.SetupForm(request.POST or None)
    if form.is_valid():
        try:
            auth.login(request, accounts.create_founder(**form.cleaned_data))
            return redirect("home")
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return render(request, "campaigns/setup.html", {"form": form})


def sign_in(request: HttpRequest) -> HttpResponse:
    form = forms.SignInForm(request.POST or None)
    if form.is_valid():
        try:
            auth.login(request, _authenticate(request, **form.cleaned_data))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            onward = request.GET.get("next", "")
            safe = onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)
            return redirect(onward if safe else "home")
    return render(request, "campaigns/sign_in.html", {"form": form})


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("home")


@login_required
def account(request: HttpRequest) -> HttpResponse:
    me = cast(Account, request.user)
    naming = "name" in request.POST
    name_form = forms.NameForm(request.POST if naming else None, initial={"name": me.name})
    form_class = forms.ChangePasswordForm if me.username else forms.AddPasswordForm
    sent = None if naming else request.POST or None
    password_form = form_class(sent, initial={"username": me.username})
    if name_form.is_valid():
        table.rename_account(me, name=name_form.cleaned_data["name"])
    elif not (password_form.is_valid() and _save_sign_in(request, me, password_form)):
        context = {"name_form": name_form, "password_form": password_form}
        return render(request, "campaigns/account.html", context)
    messages.success(request, "Saved.")
    return redirect("account")


def _save_sign_in(request: HttpRequest, me: Account, form: Form) -> bool:
    given = form.cleaned_data
    try:
        if me.username:
            _authenticate(request, username=me.username, password=given["current"])
        changed = Account.objects.get(pk=me.pk)
        accounts.set_sign_in(changed, username=given["username"], password=given["password"])
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return False
    request.user = changed
    auth.update_session_auth_hash(request, changed)
    return True


def _authenticate(request: HttpRequest, *, username: str, password: str) -> Account:
    attempt = sha256(f"{request.META.get('REMOTE_ADDR')} {username}".encode()).hexdigest()
    if (failures := cache.get(attempt, 0)) >= limits.SIGN_IN_FAILURES:
        minutes = limits.SIGN_IN_WINDOW_SECONDS // 60
        raise Refusal(f"Too many wrong passwords. Try again in {minutes} minutes.")
    if found := auth.authenticate(request, username=username, password=password):
        cache.delete(attempt)
        return found
    cache.set(attempt, failures + 1, limits.SIGN_IN_WINDOW_SECONDS)
    raise Refusal("That username and password do not match.")
