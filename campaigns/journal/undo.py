"""Undo and redo, for every kind of entry."""

from collections import Counter

from django.db.models import Model, Q
from django.db.models.functions import Coalesce

from campaigns.errors import Blocked, Conflict, Forbidden, Missing, Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.changes import load_rows, row_key
from campaigns.journal.story import as_text
from campaigns.models import Entry, Member, Touch
from campaigns.services.seats import require_room
from campaigns.sight import Sight


def may_turn(member: Member, entry: Entry) -> bool:
    """A player has their own entries, until a referee has undone or redone one."""
    if not entry.undoable or entry.reverses_id or entry.revised:
        return False
    theirs = entry.author_id == member.pk and entry.turned_by_id in (None, member.pk)
    return member.is_referee or theirs


@journalled
def undo(action: Action, *, number: int | None = None) -> None:
    """Without a number, the member's own latest entry that still stands."""
    own = Q(author=action.member, undoable=True, undone=False, reverses=None)
    entry = _find(action, number, own, "There is nothing of yours to undo.")
    if entry.undone:
        raise Conflict("That has already been undone.")
    _turn(action, entry)


@journalled
def redo(action: Action, *, number: int | None = None) -> None:
    """Without a number, the entry that the member undid last."""
    own = Q(author=action.member, reverses__undone=True, reverses__turned_by=action.member)
    found = _find(action, number, own, "There is nothing of yours to redo.")
    entry = found.reverses if number is None and found.reverses else found
    if not entry.undone:
        raise Conflict("That still stands, so there is nothing to redo.")
    _turn(action, entry)


def put_back(action: Action, model: type[Model], *places: str) -> list[int]:
    """The ids of rows that an undo or redo has brought back, or moved by one of these columns.

    It writes them past the services that keep to the limits. Any other action gets none.
    """
    if action.reverses is None:
        return []
    prefix = row_key(model, "")
    return [
        int(change["row"].removeprefix(prefix))
        for change in action.changes.as_json()
        if change["row"].startswith(prefix)
        and (change["after"].get("deleted") is False or change["after"].keys() & places)
    ]


def require_unblocked(member: Member, entry: Entry, verb: str) -> dict[str, set[str]]:
    """Returns the fields that the entry touched, by row."""
    touched = {
        row: set(fields.split()) for row, fields in entry.touches.values_list("row", "fields")
    }
    if blocker := _blocker(member, entry, touched):
        if not Sight(member).entries().filter(pk=blocker.pk).exists():
            raise Conflict(f"Cannot {verb} that: the referee has changed the same thing since.")
        raise Blocked(f"Cannot {verb} that: {_name(member, blocker)}", number=blocker.number)
    return touched


def _find(action: Action, number: int | None, latest: Q, nothing: str) -> Entry:
    entries = Sight(action.member).entries()
    if entry := entries.filter(latest if number is None else Q(number=number)).first():
        return entry
    raise Refusal(nothing) if number is None else Missing("There is no such entry.")


def _turn(action: Action, entry: Entry) -> None:
    verb = "redo" if entry.undone else "undo"
    if not entry.undoable or entry.reverses_id:
        raise Refusal("That entry cannot be undone.")
    if entry.revised:
        raise Conflict("That result has been revised. Undo the revision first.")
    if not may_turn(action.member, entry):
        raise Forbidden(f"Only a referee can {verb} that.")
    if not action.member.is_referee and role_changed_at(action.member) > entry.number:
        raise Forbidden(f"You have been a referee since, so only a referee can {verb} that.")
    touched = require_unblocked(action.member, entry, verb)
    rows = load_rows(change["row"] for change in entry.changes)
    for change in entry.changes:
        row, values = rows[change["row"]], change["after" if entry.undone else "before"]
        if isinstance(row, Member) and values.get("deleted"):
            if row == action.member:
                raise Refusal("You cannot remove yourself. Ask another referee.")
            action.unseats = True
        elif isinstance(row, Member) and row.deleted:
            require_room(action.campaign)
        if isinstance(row, Entry) and row.undone:
            raise Conflict("The result that this revised has been undone. Redo that first.")
        action.write(row, **values)
    action.changes.touched = touched
    action.tell("Redid: " if entry.undone else "Undid: ", entry.story["title"])
    action.secret, action.reverses = entry.secret, entry
    entry.undone, entry.turned_by = not entry.undone, action.member
    entry.save(update_fields=["undone", "turned_by"])


def role_changed_at(member: Member) -> int:
    """The number of the entry that last did, or 0.

    Someone who has stepped down must not go on running the game by undo and redo.
    """
    touches = Touch.objects.filter(row=row_key(Member, member.pk))
    rows = touches.values_list("entry__number", "fields")
    return max((number for number, fields in rows if "role" in fields.split()), default=0)


def _blocker(member: Member, entry: Entry, touched: dict[str, set[str]]) -> Entry | None:
    """The newest later entry that touched the same fields and has not been cancelled out."""
    since = entry.reversals.first() or entry
    later = Touch.objects.filter(row__in=touched, entry_id__gt=since.pk).order_by("entry_id")
    steps: dict[int, int] = {}
    is_undone = Coalesce("entry__reverses__undone", "entry__undone")
    columns = ("row", "fields", "entry", "entry__reverses", is_undone)
    for row, fields, step, root, undone in later.values_list(*columns):
        # What has been undone no longer builds on anything.
        theirs = {field for field in fields.split() if not (undone and field[0] == "<")}
        if _clash(member, touched[row], theirs, redoing=entry.undone):
            steps[step] = root or step
    # An entry and its undo cancel out, as do an undo and its redo.
    turns = Counter(steps.values())
    standing = next((root for root in reversed(steps.values()) if turns[root] % 2), None)
    return Entry.objects.get(pk=standing) if standing else None


def _clash(member: Member, ours: set[str], theirs: set[str], *, redoing: bool) -> bool:
    def marked(fields: set[str], mark: str) -> set[str]:
        return {field[1:] for field in fields if field[0] == mark}

    we_wrote, they_wrote = ({f for f in fields if f[0] not in "?<"} for fields in (ours, theirs))
    needed = we_wrote | (set() if member.is_referee else marked(ours, "?"))
    needed |= marked(ours, "<") if redoing else set()
    return "deleted" in ours | theirs or bool(needed & they_wrote or we_wrote & marked(theirs, "<"))


def _name(member: Member, blocker: Entry) -> str:
    named = f"entry {blocker.number}, “{as_text(Sight(member).of(blocker.story['title']))}”,"
    if blocker.undone:
        return f"it rests on {named} which has been undone. Redo that first."
    if not blocker.undoable:
        return f"{named} has happened since."
    return f"{named} came afterwards and depends on it. Undo that first."
