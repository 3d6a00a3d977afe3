"""What came of a fight: for the entry that ends it, and for the page until time moves on."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import QuerySet
from markupsafe import Markup

from campaigns.journal.story import Span, as_html, bold
from campaigns.live.shared import shared
from campaigns.models import Campaign, Member
from campaigns.queries import compiled, first
from campaigns.sight import Sight, secret
from characters.models import Character
from characters.services.holders import living
from combat.field import Field
from combat.models import Encounter, Foe, State
from rules.words import listed


def outcome(field: Field, encounter: Encounter) -> list[Span]:
    now, alive = field.campaign.clock, [foe for foe in field.foes if foe.hp]
    lines = [
        _fate("Slain", [foe for foe in field.foes if not foe.hp]),
        _fate("Routed or helpless", [foe for foe in alive if foe.is_beaten(now)]),
        _fate("Still standing", [foe for foe in alive if not foe.is_beaten(now)]),
    ]
    if went_in := [one for one in field.party if one.key in encounter.entered]:
        lines += _losses(field.campaign, [one for one in went_in if not one.hp])
    return [line for line in lines if line]


def aftermath(member: Member) -> list[Markup]:
    """Nothing, unless a fight has only just ended."""
    lines = Sight(member).of(shared(_latest_outcome, member.campaign))
    return [Markup(as_html(line)) for line in lines]


def _latest_outcome(campaign: Campaign) -> list[Span]:
    ended = first(_ended_at(campaign, campaign.clock))
    return outcome(Field(campaign, ended), ended) if ended else []


@compiled
def _ended_at(campaign: Campaign, clock: int) -> QuerySet[Encounter]:
    return campaign.encounters.filter(state=State.ENDED, ended_at=clock)


def _losses(campaign: Campaign, fallen: Sequence[Character]) -> list[Span]:
    if not fallen:
        return ["The party lost nobody"]
    alive = set(living(campaign).filter(hp=0))
    fates = {
        "The party’s dead": [one.name for one in fallen if one not in alive],
        "At Death’s gate": [one.name for one in fallen if one in alive],
    }
    return [[f"{fate}: ", bold(listed(names))] for fate, names in fates.items() if names]


def _fate(fate: str, foes: Sequence[Foe]) -> Span:
    def line(some: Sequence[Foe]) -> Span:
        counts = Counter(foe.group for foe in some)
        one_each = {foe.group: foe.name for foe in some}
        names = [f"{n} {group.plural}" if n > 1 else one_each[group] for group, n in counts.items()]
        return [f"{fate}: ", bold(listed(names))] if some else None

    # Not is_hidden, which holds of every foe once the fight is over.
    seen = [foe for foe in foes if not (foe.unseen or foe.group.hidden)]
    return secret(line(foes), line(seen), unless=seen == foes)
