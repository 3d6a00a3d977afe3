"""What every game's pages show of a fight. All of it goes through Sight."""

from collections.abc import Callable
from typing import Any, TypeVar

from campaigns.live.shared import shared
from campaigns.models import Campaign, Member
from campaigns.sight import Sight, secret
from characters.display import condition_tags
from characters.models import Character
from combat.field import Field, is_hidden
from combat.models import Encounter, Foe, Group
from combat.order import Turn, acting_place, order_of, seeming_turn, turn_at

Data = dict[str, Any]
Game = TypeVar("Game", bound=Field)


def fight(
    member: Member, field: Game, card: Callable[[Game, Group], Data], turns: Data | None
) -> Data:
    scene: Data = {"groups": shared(_cards, member.campaign, field, card)}
    if encounter := field.encounter:
        scene["encounter"] = secret({"id": encounter.pk, "name": encounter.name})
        if encounter.running:
            scene["fight"] = turns or _order(member, field, encounter)
    seen: Data = Sight(member).of(scene)
    return seen | {"foes_standing": sum(group["standing"] for group in seen["groups"])}


def _cards(_: Campaign, field: Field, card: Callable[[Any, Group], Data]) -> list[Data]:
    return [secret(card(field, group), unless=not is_hidden(group)) for group in field.groups]


def group_card(
    field: Field, group: Group, figures: list[str], controls: Data, pip: Callable[[Foe], Data]
) -> Data:
    """`pip` gives the game's own part of each foe; `controls`, what a referee can edit."""
    foes, now = field.groups[group], field.campaign.clock
    pips = [
        {
            "key": foe.key,
            "name": foe.name,
            "number": foe.number if group.highest > 1 else "",
            "down": not foe.hp,
            "fighting": field.is_fighting(foe),
            "able": field.can_act(foe),
            "acted": field.has_acted(foe),
            "tags": condition_tags(foe, now) if foe.hp else [],
            "hp": secret(foe.hp, unless=group.shared),
        }
        | pip(foe)
        for foe in foes
    ]
    standing = [foe for foe in foes if field.is_fighting(foe)]
    switches = {"id": group.pk, "hidden": group.hidden, "shared": group.shared}
    switches["unseen"] = sum(foe.unseen for foe in standing)
    return {
        "key": group.key,
        "title": group.title,
        "standing": secret(len(standing), sum(not foe.unseen for foe in standing)),
        "foes": [secret(one, unless=not foe.unseen) for foe, one in zip(foes, pips, strict=True)],
        "figures": secret(" · ".join(filter(None, figures)), unless=group.shared),
        "controls": secret(switches | {"name": group.name, "plural": group.plural} | controls),
    }


def _order(member: Member, field: Field, encounter: Encounter) -> Data:
    order = order_of(field)
    real, (seeming, round) = turn_at(order, acting_place(encounter)), seeming_turn(order, encounter)
    standing = [turn for turn in order if turn.standing]

    def place(turn: Turn, before: Turn | None) -> Any:
        mine = isinstance(turn.row, Character) and turn.row.is_played_by(member)
        shown: Data = {
            "key": turn.row.key,
            "name": turn.name,
            "initiative": turn.row.initiative,
            "able": turn.able,
            "mine": mine or member.is_referee,
            "tied": before is not None and before.place.ties_with(turn.place),
        }
        if before and before.hidden:
            shown["tied"] = secret(shown["tied"], False)
        return secret(shown, unless=not turn.hidden)

    return {
        "individual": True,
        "round": secret(encounter.round, round),
        "order": [place(*pair) for pair in zip(standing, [None, *standing], strict=False)],
        "acting": secret(*(turn.row.key if turn else "" for turn in (real, seeming))),
        "now": secret(*(f"{t.name} to act" if t else "nobody can act" for t in (real, seeming))),
        "next": "Next turn",
    }
