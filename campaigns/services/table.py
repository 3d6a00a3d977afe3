"""What a referee does about the campaign and the people in it."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaigns import limits
from campaigns.errors import Missing, Refusal
from campaigns.journal.action import Action, Actor, housekeeping, journalled
from campaigns.journal.edits import Edit, apply_edit
from campaigns.journal.story import bold
from campaigns.models import Account, Member
from campaigns.services.seats import new_token, require_room


@journalled
def edit_campaign(action: Action, *, edit: Edit) -> None:
    action.require_referee("change the campaign")
    if words := apply_edit(action, action.campaign, edit):
        action.tell(bold("Campaign"), ": ", words)


@housekeeping
def set_invitation(action: Action, *, is_open: bool) -> None:
    """Either way, the old link stops working."""
    action.require_referee("change the invitation")
    action.write(action.campaign, invitation=new_token() if is_open else None)
    action.undoable, action.secret = False, True
    action.tell("A new invitation replaces the old" if is_open else "The invitation is revoked")


@housekeeping
def set_view_link(action: Action, *, is_open: bool) -> None:
    """Either way, screens that have the old link go dark at once."""
    action.require_referee("change the table view’s link")
    campaign = action.campaign
    if is_open or campaign.view_token:
        action.undoable, action.secret, action.unseats = False, True, bool(campaign.view_token)
        # The id lets a stream watch its campaign before the link has been checked.
        action.write(campaign, view_token=f"{campaign.pk}-{new_token()}" if is_open else None)
        action.tell(f"The table view’s link is {'new' if is_open else 'revoked'}")


@housekeeping
def set_role(action: Action, *, member_id: int, role: str) -> None:
    member = other_member(action, member_id, "change roles")
    if member.left:
        raise Refusal(f"{member.name} has left the table.")
    if member.role != role:
        action.write(member, role=role)
        action.undoable = False
        action.tell(bold(member.name), f" is now a {role}")


@housekeeping
def remove_member(action: Action, *, member_id: int) -> None:
    """Their characters stay, for a referee to play or reassign."""
    member = other_member(action, member_id, "remove members")
    if not member.deleted:
        action.remove(member)
        action.unseats = True
        action.tell(bold(member.name), " is removed from the table")


@housekeeping
def restore_member(action: Action, *, member_id: int) -> None:
    member = other_member(action, member_id, "bring members back")
    if member.left:
        raise Refusal(f"{member.name} chose to leave, and can come back by the invitation.")
    if member.deleted:
        require_room(action.campaign)
        action.write(member, deleted=False)
        action.tell(bold(member.name), " is brought back to the table")


@housekeeping
def offer_way_back(action: Action, *, member_id: int) -> None:
    member = other_member(action, member_id, "give a way back in")
    if member.left:
        raise Refusal(f"{member.name} chose to leave, and can come back by the invitation.")
    if member.account.username:
        raise Refusal(f"{member.name} has a password, and can sign in with it on any device.")
    until = timezone.now() + timedelta(hours=limits.WAY_BACK_HOURS)
    action.write(member, way_back=new_token(), way_back_until=until)
    action.undoable = False
    action.tell(bold(member.name), " is given a way back in")


@transaction.atomic
def rename_account(account: Account, *, name: str) -> None:
    account.name = name
    account.save(update_fields=["name"])
    for seat in account.seats.exclude(name=name).order_by("campaign_id"):
        _rename_seat(Actor(seat), name=name)


@housekeeping
def _rename_seat(action: Action, *, name: str) -> None:
    action.tell(bold(action.member.name), " is now called ", bold(name))
    action.write(action.member, name=name)
    action.undoable = False


def other_member(action: Action, member_id: int, deed: str) -> Member:
    """Nobody can remove or demote themselves, so a campaign always keeps a referee."""
    action.require_referee(deed)
    member = Member.everything.filter(campaign=action.campaign, pk=member_id).first()
    if member is None:
        raise Missing("There is no such member.")
    if member == action.member:
        raise Refusal("You cannot do that to your own seat. Ask another referee.")
    return member
