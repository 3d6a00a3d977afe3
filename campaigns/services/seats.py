"""Getting a seat: founding a campaign, joining one, and coming back after losing a phone."""

from datetime import timedelta
from secrets import token_urlsafe

from django.db import transaction
from django.utils import timezone

from campaigns import limits
from campaigns.errors import Forbidden, Missing, Refusal
from campaigns.journal.action import Action, Actor, housekeeping, journalled, require_in_play
from campaigns.journal.story import Span, bold
from campaigns.models import Account, Campaign, Entry, Game, Member, Role
from campaigns.rulesets import rulesets
from campaigns.services.accounts import create_guest


def new_token() -> str:
    return token_urlsafe(16)


@transaction.atomic
def found_campaign(
    account: Account, *, name: str, game: str = Game.THREE_STAT, key: str | None = None
) -> Member:
    if earlier := _seat_taken_with(key, author__account=account):
        return earlier
    # Those they started count even after they have left, or there would be no end to it.
    started = Entry.objects.filter(number=1, author__account=account)
    if max(account.seats.count(), started.count()) >= limits.CAMPAIGNS_PER_ACCOUNT:
        raise Refusal(f"An account has at most {limits.CAMPAIGNS_PER_ACCOUNT} campaigns.")
    campaign = Campaign.objects.create(
        name=name, game=game, slot_limits=rulesets[game].slot_limits, invitation=new_token()
    )
    member = campaign.members.create(account=account, name=account.name, role=Role.REFEREE)
    _open(Actor(member, key))
    return member


@transaction.atomic
def join(account: Account | None, *, token: str, name: str, key: str | None = None) -> Member:
    """Without an account, the new member gets one that has only a name."""
    campaign = campaign_behind(token, lock=True)
    if earlier := _seat_taken_with(key, campaign=campaign):
        return earlier
    seat = Member.everything.filter(campaign=campaign, account=account).first() if account else None
    if seat and not seat.deleted:
        return seat
    if seat and not seat.left:
        raise Forbidden("You were removed from this campaign. A referee can bring you back.")
    require_in_play(campaign)
    require_room(campaign)
    if name.casefold() in {member.name.casefold() for member in campaign.members.all()}:
        raise Refusal(
            f"Someone here is already called {name}. If that is you on a new phone, ask the "
            "referee for a way back in. If not, add an initial."
        )
    member = seat or Member(campaign=campaign, account=account or create_guest(name=name))
    member.name, member.deleted, member.left = name, False, False
    member.save()
    _note_arrival(Actor(member, key), " is back at the table" if seat else " joins the table")
    return member


def campaign_behind(token: str, *, lock: bool = False) -> Campaign:
    campaigns = Campaign.objects.select_for_update() if lock else Campaign.objects.all()
    if campaign := campaigns.filter(invitation=token).first():
        return campaign
    raise Missing("This invitation is no longer open. Ask the referee for a new one.")


def require_room(campaign: Campaign) -> None:
    if campaign.members.count() >= limits.MEMBERS:
        raise Refusal(f"A campaign has at most {limits.MEMBERS} members.")


def seat_behind(token: str) -> Member:
    open_to_it = Member.objects.filter(way_back=token, way_back_until__gt=timezone.now())
    if member := open_to_it.filter(account__username=None).select_related("campaign").first():
        return member
    raise Missing("This link has been used or has run out. Ask the referee for a new one.")


@transaction.atomic
def come_back(account: Account | None, *, token: str) -> Member:
    """Move the seat to another account, so the link opens nothing else that the old one had."""
    campaign = Campaign.objects.select_for_update().get(pk=seat_behind(token).campaign_id)
    member = seat_behind(token)  # again under the lock, so that two phones cannot both use it
    others = Member.everything.filter(campaign=campaign).exclude(pk=member.pk)
    if account and others.filter(account=account).exists():
        raise Refusal(
            f"This link is for {member.name}, and this browser already has a seat at the table. "
            f"Open it on {member.name}’s phone, or sign out first."
        )
    member.account = account or create_guest(name=member.name)
    member.way_back = member.way_back_until = None
    member.save()
    _note_arrival(Actor(member), " is back, on a new device", unseats=True)
    return member


@journalled
def _open(action: Action) -> None:
    for furnish in rulesets[action.campaign.game].furnish:
        furnish(action)
    action.undoable = False
    action.tell(bold(action.member.name), " starts the campaign")


@housekeeping
def _note_arrival(action: Action, words: Span, *, unseats: bool = False) -> None:
    action.undoable, action.unseats = False, unseats
    action.tell(bold(action.member.name), words)


def _seat_taken_with(key: str | None, **where: object) -> Member | None:
    """The seat from the first copy of a form that was just sent twice."""
    recent = Entry.objects.filter(written__gt=timezone.now() - timedelta(minutes=5), **where)
    entry = recent.filter(key=key).first() if key else None
    return entry.author if entry else None
