"""The one write path: lock the campaign, apply the change, append an entry, raise the revision."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.db import transaction
from django.db.models import Model, QuerySet

from campaigns.errors import Forbidden, Missing, Objection, Refusal
from campaigns.journal.changes import Changes, row_key
from campaigns.journal.story import Span, prose, tag
from campaigns.live.announce import announce
from campaigns.models import Campaign, Entry, Member, Touch, Tracked
from campaigns.queries import compiled, first, update
from campaigns.rulesets import rulesets
from campaigns.sight import secret
from rules.dice import RandomDice
from rules.table_dice import TableDice

Arguments = ParamSpec("Arguments")
ANYWAY = "1"


@dataclass(frozen=True)
class Actor:
    """Who acts, with what dice. Two requests with the same `key` happen once.

    `anyway` holds the objections that they have heard and insist against; ANYWAY stands for all.
    """

    member: Member
    key: str | None = None
    dice: TableDice = field(default_factory=lambda: TableDice(RandomDice()))
    anyway: frozenset[str] = frozenset()
    remark: str = ""


class Action:
    """What a service has in hand while it holds the campaign's lock."""

    def __init__(self, campaign: Campaign, member: Member, actor: Actor) -> None:
        self.campaign, self.member, self.dice = campaign, member, actor.dice
        self.anyway = set(actor.anyway)
        self.changes = Changes()
        self.title: Span = None
        self.lines: list[Span] = [prose(actor.remark)] if actor.remark else []
        self.details: list[Span] = []
        self.consequences: list[Span] = []
        self.offers: list[dict[str, Any]] = []
        self.recipe: dict[str, Any] = {}
        self.ends_offers = False
        self.secret = False
        self.undoable = True
        self.unseats = False
        self.reverses: Entry | None = None

    def tell(self, *title: Span) -> None:
        """An action that tells nothing leaves no entry."""
        self.title = list(title)

    def write(self, row: Model, **values: Any) -> None:
        self.changes.write(row, **values)

    def create(self, rows: Sequence[Tracked]) -> None:
        self.changes.create(rows)

    def remove(self, row: Tracked) -> None:
        self.changes.write(row, deleted=True)

    def mention(self, rows: Iterable[Model]) -> None:
        """File the entry under rows that took part without changing."""
        for row in rows:
            self.changes.mention(row)

    def rests_on(self, row: Model, column: str) -> None:
        """A player may not undo this once the field that let them do it has changed."""
        self.changes.touched[row_key(type(row), row.pk)].add(f"?{column}")

    def builds_on(self, row: Model, *columns: str) -> None:
        """Whatever set these fields cannot be undone while this entry stands."""
        self.changes.touched[row_key(type(row), row.pk)].update(f"<{name}" for name in columns)

    def claim(self, invariant: str) -> None:
        """Entries with the same claim undo only in order, which guards a rule spanning rows."""
        self.changes.touched[row_key(Campaign, self.campaign.pk)].add(f"!{invariant}")

    def has_claimed(self, invariant: str) -> bool:
        return self.has_written(self.campaign, f"!{invariant}")

    def has_written(self, row: Model, column: str) -> bool:
        return column in self.changes.touched.get(row_key(type(row), row.pk), ())

    def offer(self, heading: str, label: str, verb: str, **field: int) -> None:
        """Give referees a button on the entry, which posts one field to journal/NUMBER/verb/."""
        ((name, value),) = field.items()
        self.offers.append(
            {"heading": heading, "label": label, "verb": verb, "name": name, "value": value}
        )

    def warn(self, why: str) -> None:
        """Stop to ask, unless they have been asked."""
        if not self.anyway & {why, ANYWAY}:
            raise Objection(why)

    def forbid(self, why: str | None) -> None:
        """If there is a reason: refuse a player, and let a referee overrule it on the record."""
        if why and not self.member.is_referee:
            raise Refusal(f"{why} A referee can overrule this.")
        if why:
            self.warn(why)
            self.consequences.append([tag("overruled", "warning"), secret(f" {why}")])

    def require_referee(self, deed: str) -> None:
        if not self.member.is_referee:
            raise Forbidden(f"Only a referee can {deed}.")


def journalled(
    service: Callable[Concatenate[Action, Arguments], None],
) -> Callable[Concatenate[Actor, Arguments], Entry | None]:
    """Make a function of an Action into one transaction that an Actor can perform."""
    return _performer(service, in_archive=False)


def housekeeping(
    service: Callable[Concatenate[Action, Arguments], None],
) -> Callable[Concatenate[Actor, Arguments], Entry | None]:
    """The same, for what concerns access and not play: an archived campaign still allows it."""
    return _performer(service, in_archive=True)


def take_lock(actor: Actor) -> tuple[Campaign, Member]:
    """Both are read again under the lock: either may have changed or gone while they waited."""
    if (campaign := first(_locked(actor.member.campaign_id))) is None:
        raise Missing("This campaign has been deleted.")
    if (member := first(_seat(campaign, actor.member.pk, actor.member.account_id))) is None:
        raise Missing("You are no longer at this table.")
    return campaign, member


@compiled
def _locked(campaign_id: int) -> QuerySet[Campaign]:
    return Campaign.objects.select_for_update().filter(pk=campaign_id)


@compiled
def _seat(campaign: Campaign, member_id: int, account_id: int) -> QuerySet[Member]:
    return campaign.members.filter(pk=member_id, account=account_id)


@compiled
def _answered(campaign: Campaign, key: str) -> QuerySet[Entry]:
    return campaign.entries.filter(key=key).order_by()


def require_in_play(campaign: Campaign) -> None:
    if campaign.archived:
        raise Refusal(
            "This campaign is archived, so nothing in it can change. "
            "A referee can bring it back on the Table page."
        )


def _performer(
    service: Callable[Concatenate[Action, Arguments], None], *, in_archive: bool
) -> Callable[Concatenate[Actor, Arguments], Entry | None]:
    @wraps(service)
    def perform(actor: Actor, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Entry | None:
        with transaction.atomic():
            campaign, member = take_lock(actor)
            if actor.key and (done := first(_answered(campaign, actor.key))):
                if done.author_id != member.pk:
                    raise Forbidden("Someone else has used that request key.")
                return done
            if not in_archive:
                require_in_play(campaign)
            action = Action(campaign, member, actor)
            service(action, *args, **kwargs)
            if action.title is None:
                transaction.set_rollback(True)
                return None
            return _commit(action, actor.key)

    return perform


def _commit(action: Action, key: str | None) -> Entry:
    campaign, ruleset = action.campaign, rulesets[action.campaign.game]
    action.changes.save()
    for step in (*(() if action.reverses else ruleset.settle), *ruleset.verify):
        step(action)
        action.changes.save()
    action.dice.finish()
    campaign.revision += 1
    update(Campaign, [campaign], ["revision"])
    entry = Entry.objects.create(
        campaign=campaign,
        number=campaign.revision,
        author=action.member,
        key=key,
        story={
            "title": action.title,
            "lines": [*action.lines, *action.consequences],
            "details": action.details,
            "offers": secret(action.offers, [], unless=not action.offers),
            "ends_offers": action.ends_offers,
        },
        recipe=action.recipe,
        rolls=[asdict(roll) for roll in action.dice.rolls],
        # What cannot be undone is about access, and its old values are keys to the campaign.
        changes=action.changes.as_json() if action.undoable else [],
        secret=action.secret,
        real_dice=action.dice.real,
        undoable=action.undoable,
        reverses=action.reverses,
    )
    Touch.objects.bulk_create(
        Touch(entry=entry, row=row, fields=" ".join(sorted(fields)))
        for row, fields in action.changes.touched.items()
    )
    announce(campaign.pk, campaign.revision, unseats=action.unseats)
    return entry
