"""The first account, signing in and out, and one's own account."""

from typing import cast

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from campaigns import attempts, forms
from campaigns.errors import Missing
from campaigns.models import Account
from campaigns.services import accounts, admission, endings, table
from campaigns.views.doors import (
    address,
    authenticate,
    by_link,
    confirm_password,
    refusals_on,
    show_form,
)


def signed_in(request: HttpRequest) -> Account | None:
    return request.user if isinstance(request.user, Account) else None


@by_link
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not accounts.opens_setup(token):
        raise Missing("This link has been used, or is not the one the server printed.")
    form = forms.SetupForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            auth.login(request, accounts.create_founder(**form.cleaned_data))
            return redirect("home")
    return show_form(request, "setup", form)


def sign_in(request: HttpRequest) -> HttpResponse:
    form = forms.SignInForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            auth.login(request, authenticate(request, **form.cleaned_data))
            onward = request.GET.get("next", "")
            safe = onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)
            return redirect(onward if safe else "home")
    return show_form(request, "sign_in", form, open_sign_up=admission.sign_up_is_open())


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    me = signed_in(request)
    auth.logout(request)
    if me:
        accounts.challenge_screens(me)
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


@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    me = cast(Account, request.user)
    form_class = forms.PasswordForm if me.username else forms.SureForm
    form = form_class(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form):
            if me.username:
                confirm_password(request, me.username, form.cleaned_data["password"])
            endings.delete_account(me)
            auth.logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("home")
    needed = [seat for seat in me.seats.select_related("campaign") if endings.is_needed(seat)]
    return show_form(request, "delete_account", form, needed=needed)


def _save_sign_in(request: HttpRequest, me: Account, form: Form) -> bool:
    given = form.cleaned_data
    with refusals_on(form):
        if me.username:
            confirm_password(request, me.username, given["current"])
        if given["username"] != me.username:
            attempts.SIGN_UPS.spend(address(request))
        changed = Account.objects.get(pk=me.pk)
        accounts.set_sign_in(changed, username=given["username"], password=given["password"])
        request.user = changed
        auth.update_session_auth_hash(request, changed)
        if given["password"]:
            accounts.challenge_screens(changed)
    return not form.errors
