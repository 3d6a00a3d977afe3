"""Handing over, leaving, archiving and deleting."""

from django.db import transaction
from django.db.models import QuerySet

from campaigns.errors import Forbidden, Refusal
from campaigns.journal.action import Action, Actor, housekeeping, take_lock
from campaigns.journal.story import bold
from campaigns.live.announce import announce
from campaigns.models import Account, Campaign, Member, Role
from campaigns.services.accounts import create_guest
from campaigns.services.table import other_member


@housekeeping
def hand_over(action: Action, *, member_id: int) -> None:
    heir = other_member(action, member_id, "hand the campaign over")
    if heir.deleted:
        raise Refusal(f"{heir.name} is no longer at the table.")
    if not heir.account.username:
        raise Refusal(
            f"{heir.name} has no password, so the campaign would be lost with their phone. "
            "Ask them to add one under Your account."
        )
    action.write(heir, role=Role.REFEREE)
    action.write(action.member, role=Role.PLAYER)
    action.undoable = False
    action.tell(bold(action.member.name), " hands the campaign over to ", bold(heir.name))


@housekeeping
def leave(action: Action) -> None:
    """Their characters stay, and are theirs again if they come back by an invitation."""
    member = action.member
    if is_needed(member):
        raise Refusal(
            f"{action.campaign.name} has no other referee with a password. "
            "Hand it over or delete it first."
        )
    action.write(member, deleted=True, left=True, role=Role.PLAYER, way_back=None)
    action.undoable, action.unseats = False, True
    action.tell(bold(member.name), " leaves the table")


def is_needed(member: Member) -> bool:
    """Whether the campaign would be left with no referee, or with one who lives in a cookie."""
    referees = Member.objects.filter(campaign_id=member.campaign_id, role=Role.REFEREE)
    others = referees.exclude(pk=member.pk).exclude(account__username=None)
    return member.is_referee and not others.exists()


@housekeeping
def set_archived(action: Action, *, archived: bool) -> None:
    action.require_referee("archive the campaign or bring it back")
    if action.campaign.archived != archived:
        action.write(action.campaign, archived=archived)
        action.undoable = False
        action.tell("The campaign is archived" if archived else "The campaign is back in play")


@transaction.atomic
def delete_campaign(actor: Actor, *, name: str) -> None:
    """Really: every row goes by cascade, and so does each guest who had no other seat."""
    campaign, member = take_lock(actor)
    if not member.is_referee:
        raise Forbidden("Only a referee can delete the campaign.")
    if _plain(name) != _plain(campaign.name):
        raise Refusal(f"That is not this campaign’s name. To delete it, type “{campaign.name}”.")
    seated = list(Member.everything.filter(campaign=campaign).values_list("account", flat=True))
    announce(campaign.pk, campaign.revision, unseats=True)
    campaign.delete()
    guests = Account.objects.filter(pk__in=seated, username=None, seats=None)
    guests.exclude(pk=member.account_id).delete()


@transaction.atomic
def delete_account(account: Account) -> None:
    """Each seat stays, with its characters and entries, held by an account that nobody has."""
    # In one order, so that two people who leave the same campaigns at once cannot deadlock.
    theirs = Campaign.objects.filter(pk__in=_seats(account).values("campaign"))
    list(theirs.select_for_update().order_by("pk"))
    # Without a first account the server would count as new, and its setup link would work again.
    if Account.objects.filter(pk=account.pk, founder=True).exists():
        raise Refusal("The host’s account cannot be deleted until another has taken its place.")
    for seat in _seats(account):
        if not seat.deleted:
            leave(Actor(seat))
        nobody = create_guest(name=seat.name)
        _seats(account).filter(pk=seat.pk).update(account=nobody, left=True, way_back=None)
    Account.objects.filter(pk=account.pk).delete()


def _seats(account: Account) -> QuerySet[Member]:
    return Member.everything.filter(account=account)


def _plain(name: str) -> str:
    """Phones capitalise, and curl apostrophes."""
    return " ".join(name.replace("’", "'").casefold().split())
