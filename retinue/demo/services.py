"""Making a demo, and the links that sign its accounts in."""

from django.core import signing
from django.db import transaction
from django.db.models import F
from django.urls import reverse

from campaigns.errors import Missing
from campaigns.models import Account, Campaign, Game, Member
from campaigns.services.accounts import create_guest
from campaigns.services.seats import found_campaign, join
from retinue.demo import barrow_road, black_tower

PLAYERS = ("Ana", "Ben", "Cas")
LINK_DAYS = 30
_SIGNER = signing.TimestampSigner(salt="retinue.demo")


@transaction.atomic
def create_demo(account: Account | None = None) -> Campaign:
    """A campaign of each game, with the same people. Returns the first.

    Their referee is the given account, or a new one with no password.
    """
    account = account or create_guest(name="Referee")
    taken = account.name.casefold()
    players = [create_guest(name=f"{n} B." if n.casefold() == taken else n) for n in PLAYERS]
    campaigns = []
    for game, script in ((Game.THREE_STAT, barrow_road), (Game.NINE_STAT, black_tower)):
        referee = found_campaign(account, name=script.NAME, game=game)
        token = referee.campaign.invitation or ""
        script.build(referee, [join(player, token=token, name=player.name) for player in players])
        Campaign.objects.filter(pk=referee.campaign_id).update(demo_revision=F("revision"))
        campaigns.append(referee.campaign)
    return campaigns[0]


def unplayed_demo() -> Campaign:
    """A demo that nobody has touched or claimed. One that was played is kept, and another made."""
    for campaign in Campaign.objects.filter(demo_revision=F("revision"), game=Game.THREE_STAT):
        members = list(campaign.members.all())
        theirs = Campaign.objects.filter(members__account=members[0].account)
        untouched = [one.demo_revision == one.revision for one in theirs]
        if all(map(_only_for_demo, members)) and untouched == [True] * len(Game):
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
    """Once an account has a password or a real campaign it is someone's, and no link opens it."""
    real = Member.everything.filter(account=member.account, campaign__demo_revision=None)
    return not member.account.username and not real.exists()
