"""Keeping, correcting and deleting a campaign's monsters. Players hear nothing of it."""

from collections.abc import Sequence

from campaigns.errors import Missing
from campaigns.journal.action import Action, journalled
from campaigns.journal.edits import Edit, apply_edit
from campaigns.journal.story import Span, bold, prose, tag
from combat.bestiary.beasts import beast_at, classics
from combat.models import Beast, MonsterFigures
from combat.services.groups import open_group
from combat.services.room import require_room_for_beasts
from rules.statblocks import Unread
from rules.words import counted

MOST_UNREAD_TOLD = 50


def shelve(action: Action, beasts: Sequence[Beast]) -> None:
    """Their slugs begin with the entry's number, by which the page finds what one paste brought."""
    _begin(action)
    require_room_for_beasts(action.campaign, len(beasts))
    for place, beast in enumerate(beasts):
        beast.campaign, beast.slug = action.campaign, f"{action.campaign.revision + 1}-{place}"
    action.create(beasts)
    called = beasts[0].name if len(beasts) == 1 else counted(len(beasts), "monster")
    action.tell("Into the bestiary: ", bold(called))


def unread_lines(unread: Sequence[Unread]) -> list[Span]:
    """With their text, which would otherwise be lost when the box empties."""
    return [
        [tag("not read", "danger"), f" {block.message} ", prose(block.original)]
        for block in unread[:MOST_UNREAD_TOLD]
    ]


@journalled
def add_beasts(action: Action, *, beasts: Sequence[Beast], unread: Sequence[Unread] = ()) -> None:
    shelve(action, beasts)
    action.lines += unread_lines(unread)


@journalled
def keep_group(action: Action, *, group_id: int) -> None:
    group = open_group(action, group_id)
    shelve(action, [Beast(name=group.name, **group.three_stat.figures)])


@journalled
def edit_beast(action: Action, *, slug: str, edit: Edit) -> None:
    beast = _own(action, slug)
    name = beast.name
    if words := apply_edit(action, beast, edit):
        settle_doubt(action, beast, edit.field)
        action.tell("Bestiary, ", bold(name), ": ", words)


@journalled
def confirm_beast(action: Action, *, slug: str) -> None:
    beast = _own(action, slug)
    if beast.doubts:
        action.write(beast, doubts={})
        action.tell("Bestiary, ", bold(beast.name), ": checked")


@journalled
def delete_beast(action: Action, *, slug: str) -> None:
    """A classic goes back to its first figures."""
    _begin(action)
    beast = beast_at(action.campaign, slug)
    if beast.pk is None:
        raise Missing("That is not one of the campaign’s own monsters.")
    action.claim(f"beast-{slug}")
    action.remove(beast)
    action.tell(
        "Bestiary, ", bold(beast.name), ": as it was" if slug in classics() else ": deleted"
    )


def settle_doubt(action: Action, row: MonsterFigures, field: str) -> None:
    """A field that someone has corrected needs no more checking."""
    field = "class_name" if field in ("phy", "men", "spr") else field
    action.write(row, doubts={name: why for name, why in row.doubts.items() if name != field})


def _own(action: Action, slug: str) -> Beast:
    _begin(action)
    beast = beast_at(action.campaign, slug)
    if beast.pk is None:
        beast.campaign = action.campaign
        action.claim(f"beast-{slug}")
        action.create([beast])
    return beast


def _begin(action: Action) -> None:
    action.require_referee("change the bestiary")
    action.secret = True
