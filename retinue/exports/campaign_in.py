"""A file into a new campaign: checked whole, given new ids, and stored in one transaction."""

from typing import IO

from django.db import IntegrityError, transaction

from campaigns import limits
from campaigns.errors import Refusal
from campaigns.journal.action import Action, Actor, journalled
from campaigns.journal.story import bold
from campaigns.models import Account, Entry, Member, Role, Touch
from campaigns.services.accounts import create_guest
from campaigns.services.seats import new_token
from retinue.exports.checking import check_campaign
from retinue.exports.database import Batch, reserve_ids
from retinue.exports.reading import CAMPAIGN_FILE, File, read_file
from retinue.exports.rows import renumbered
from retinue.exports.shapes import Ids, damaged
from retinue.exports.tables import CAMPAIGN, MEMBER, tables


def import_campaign(account: Account, stream: IO[bytes], *, key: str | None = None) -> Member:
    """The account takes the seat of whoever exported the file, as a referee."""
    if earlier := _imported_with(account, key):
        return earlier
    _require_room(account)
    file = read_file(stream, CAMPAIGN_FILE)
    check_campaign(file)
    ids = _new_ids(file)
    seat = ids[MEMBER][file.head["seat"]]
    members = [renumbered(MEMBER, text, ids) for text in file.tables.pop(MEMBER).values()]
    batches = _batches(file, ids)
    try:
        with transaction.atomic():
            # A second copy of the form waits here, and then finds the first one's campaign.
            Account.objects.select_for_update().get(pk=account.pk)
            if earlier := _imported_with(account, key):
                return earlier
            _require_room(account)
            batches.append(seats := Batch(Member))
            for row in members:
                if row["id"] == seat:
                    seats.add(row | {"account_id": account.pk, "role": Role.REFEREE.value})
                else:
                    seats.add(row | {"account_id": create_guest(name=row["name"]).pk})
            for batch in batches:
                batch.insert()
            member = Member.objects.get(pk=seat)
            _arrive(Actor(member, key), partial=file.head.get("view") == Role.PLAYER)
    except IntegrityError as error:
        raise damaged(f"its rows contradict each other ({str(error).splitlines()[0]})") from None
    return member


def _new_ids(file: File) -> Ids:
    """In the same order as the old, since undo and ties in initiative go by which is older."""
    ids = {}
    for label, table in tables().items():
        old = sorted(file.tables.get(label, ()))
        ids[label] = dict(zip(old, reserve_ids(table.model, len(old)), strict=True))
    return ids


def _batches(file: File, ids: Ids) -> list[Batch]:
    """The file is emptied as they fill."""
    batches, touches = [], Batch(Touch, with_ids=False)
    for label, texts in file.tables.items():
        batches.append(batch := Batch(tables()[label].model))
        for pk in sorted(texts):
            row = renumbered(label, texts.pop(pk), ids)
            batch.add(row | {"invitation": new_token()} if label == CAMPAIGN else row)
            for touched, fields in row.get("touches", {}).items():
                touches.add({"entry_id": row["id"], "row": touched, "fields": fields})
    return [*batches, touches]


@journalled
def _arrive(action: Action, *, partial: bool) -> None:
    action.undoable = False
    action.tell(bold(action.member.name), " imports the campaign")
    if partial:
        action.lines.append("From a player’s copy, with no foes or secrets and nothing to undo.")


def _imported_with(account: Account, key: str | None) -> Member | None:
    theirs = Entry.objects.filter(campaign__members__account=account, author__account=account)
    entry = theirs.filter(key=key).first() if key else None
    return entry.author if entry else None


def _require_room(account: Account) -> None:
    if account.seats.count() >= limits.CAMPAIGNS_PER_ACCOUNT:
        raise Refusal(f"An account has at most {limits.CAMPAIGNS_PER_ACCOUNT} campaigns.")
