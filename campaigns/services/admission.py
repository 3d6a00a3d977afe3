"""Accounts that come without a campaign's invitation, and links that set a forgotten password."""

from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns import attempts, limits
from campaigns.errors import Missing, Refusal
from campaigns.models import Account, SignUpLink
from campaigns.services.accounts import set_sign_in, setup_token
from campaigns.services.seats import new_token


def sign_up_is_open() -> bool:
    return settings.OPEN_SIGN_UP and setup_token() is None


def open_links() -> QuerySet[SignUpLink]:
    return SignUpLink.objects.filter(until__gt=timezone.now())


def invite(*, name: str = "") -> SignUpLink:
    if setup_token():
        raise Refusal("Create the first account first, with the link that “retinue” prints.")
    now = timezone.now()
    SignUpLink.objects.filter(until__lte=now).delete()
    if open_links().count() >= limits.SIGN_UP_LINKS:
        raise Refusal(f"At most {limits.SIGN_UP_LINKS} invitations can wait. Revoke one first.")
    until = now + timedelta(days=limits.SIGN_UP_LINK_DAYS)
    return SignUpLink.objects.create(token=new_token(), name=name, until=until)


def link_behind(token: str) -> SignUpLink:
    if link := open_links().filter(token=token).first():
        return link
    raise Missing("This invitation has been used or has run out. Ask the host for a new one.")


@transaction.atomic
def sign_up(link: SignUpLink | None, *, name: str, username: str, password: str) -> Account:
    # Deleting is the claim, so that two people cannot both use one link.
    if link and not open_links().filter(pk=link.pk).delete()[0]:
        raise Refusal("This invitation has just been used. Ask the host for a new one.")
    account = Account(name=name)
    set_sign_in(account, username=username, password=password)
    return account


def reset_token(account: Account) -> str:
    return _signer(account).sign(str(account.pk))


def account_behind(token: str) -> Account:
    claimed = token.partition(".")[0]
    known = Account.objects.exclude(username=None)
    if claimed.isdecimal() and len(claimed) < 19 and (account := known.filter(pk=claimed).first()):
        try:
            _signer(account).unsign(token, max_age=timedelta(hours=limits.RESET_HOURS))
            return account
        except signing.BadSignature:
            pass
    raise Missing("This link has been used or has run out. Ask the host for a new one.")


@transaction.atomic
def reset_password(token: str, *, password: str) -> Account:
    Account.objects.select_for_update().get(pk=account_behind(token).pk)
    account = account_behind(token)  # again under the lock, so that it works only once
    account.set_password(password)
    account.save(update_fields=["password"])
    attempts.PASSWORDS_FOR.forget(str(account.username))
    return account


def _signer(account: Account) -> signing.TimestampSigner:
    """Any change of password spoils the signature."""
    return signing.TimestampSigner(sep=".", salt=f"retinue.reset.{account.password}")
