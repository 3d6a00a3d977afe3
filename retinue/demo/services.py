"""Making a demo, and the links that sign its accounts in."""

from django.core import signing
from django.db import transaction
from django.db.models import F
from django.urls import reverse

from campaigns.errors import Missing
from campaigns.models import Account, Campaign, Member
from campaigns.services.accounts import create_guest
from campaigns.services.seats import found_campaign, join
from retinue.demo import barrow_road

PLAYERS = ("Ana", "Ben", "Cas")
LINK_DAYS = 30
_SIGNER = signing.TimestampSigner(salt="retinue.demo")


@transaction.atomic
def create_demo(account: Account | None = None) -> Campaign:
    """Its referee is the given account, or a new one with no password."""
    referee = found_campaign(account or create_guest(name="Referee"), name=barrow_road.NAME)
    token = referee.campaign.invitation or ""
    names = (
        f"{name} (demo)" if name.casefold() == referee.name.casefold() else name for name in PLAYERS
    )
    barrow_road.build(referee, [join(None, token=token, name=name) for name in names])
    Campaign.objects.filter(pk=referee.campaign_id).update(demo_revision=F("revision"))
    return referee.campaign


def unplayed_demo() -> Campaign:
    """A demo that nobody has touched or claimed. One that was played is kept, and another made."""
    for campaign in Campaign.objects.filter(demo_revision=F("revision")):
        if all(map(_only_for_demo, campaign.members.all())):
            return campaign
    return create_demo()


def link_for(member: Member) -> str:
    return reverse("enter_demo", args=[_SIGNER.sign(f"{member.pk}.{member.account_id}")])


def seat_behind(token: str) -> Member:
    try:
        seat, account = _SIGNER.unsign(token, max_age=LINK_DAYS * 86400).split(".")
        member = Member.objects.get(pk=seat, account_id=int(account))
    except (signing.BadSignature, Member.DoesNotExist):
        member = None
    if member is None or not _only_for_demo(member):
        raise Missing("This demo link no longer works. Run “retinue demo” for a new one.")
    return member


def _only_for_demo(member: Member) -> bool:
    """Once an account has a password or another campaign it is someone's, and no link opens it."""
    return not member.account.username and member.account.seats.count() == 1
