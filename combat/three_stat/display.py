"""A fight shaped for the templates. All of it goes through Sight."""

from typing import Any

from campaigns.models import Member
from campaigns.sight import Sight, secret
from characters.models import Character
from characters.tags import condition_tags
from combat.field import is_hidden
from combat.models import Encounter, Foe, Group
from combat.order import acting_place, order_of, seeming_turn, turn_at
from combat.three_stat.field import ThreeStatField
from combat.three_stat.forms import GROUP_FIELDS
from combat.three_stat.rounds import ACTS, sides_to_come
from rules.three_stat.classes import shorthand
from rules.three_stat.conversion import attack_count
from rules.words import counted


def fight(member: Member, field: ThreeStatField) -> dict[str, Any]:
    scene: dict[str, Any] = {
        "groups": [_group(field, group, foes) for group, foes in field.groups.items()]
    }
    if encounter := field.encounter:
        scene["encounter"] = secret({"id": encounter.pk, "name": encounter.name})
        if encounter.running:
            turns = _order(member, field, encounter) if encounter.individual else _sides(encounter)
            scene["fight"] = {"round": encounter.round, "individual": encounter.individual, **turns}
    seen: dict[str, Any] = Sight(member).of(scene)
    return seen | {"foes_standing": sum(group["standing"] for group in seen["groups"])}


def _group(field: ThreeStatField, group: Group, foes: list[Foe]) -> Any:
    monster, profile, now = group.three_stat, field.profile(group), field.campaign.clock
    attacks = attack_count(monster.attacks)
    figures = [
        f"HD {monster.hd}",
        f"AC {profile.armour.value}",
        counted(attacks, "attack") if attacks > 1 else "",
        monster.rider,
    ]
    if monster.class_name:
        level = shorthand(monster.class_name, 0).rstrip("0") + monster.hd
        figures[0] = f"{level} · attack {profile.attack.value}d · save {profile.save.value}d"
    pips = [
        {
            "key": foe.key,
            "name": foe.name,
            "number": foe.number if group.highest > 1 else "",
            "down": not foe.hp,
            "able": field.can_act(foe),
            "acted": field.has_acted(foe),
            "tags": condition_tags(foe, now) if foe.hp else [],
            "hp": secret(foe.hp, unless=group.shared),
        }
        for foe in foes
    ]
    stored = {
        name: getattr(monster if hasattr(monster, name) else group, name) for name in GROUP_FIELDS
    }
    card = {
        "key": group.key,
        "title": group.title,
        "standing": sum(foe.hp > 0 for foe in foes),
        "foes": pips,
        "figures": secret(" · ".join(filter(None, figures)), unless=group.shared),
        "max_hp": secret(profile.max_hp.value, unless=group.shared),
        "controls": secret(
            {"id": group.pk, "hidden": group.hidden, "shared": group.shared, **stored}
            | {"classed": bool(monster.class_name)}
        ),
    }
    return secret(card, unless=not is_hidden(group))


def _sides(encounter: Encounter) -> dict[str, Any]:
    now, *later = sides_to_come(encounter)
    return {
        "side": now.value,
        "now": f"{ACTS[now]} ({encounter.party_die} v {encounter.foes_die})",
        "next": ACTS[later[0]].capitalize() if later else "Next round",
    }


def _order(member: Member, field: ThreeStatField, encounter: Encounter) -> dict[str, Any]:
    order, place = order_of(field), acting_place(encounter)
    real, seeming = turn_at(order, place), seeming_turn(order, place)
    places = [
        secret(
            {
                "key": turn.row.key,
                "name": turn.name,
                "initiative": turn.row.initiative,
                "able": turn.able,
                "mine": isinstance(turn.row, Character) and turn.row.is_played_by(member),
            },
            unless=not is_hidden(turn.row),
        )
        for turn in order
        if turn.standing
    ]
    return {
        "order": places,
        "acting": secret(*(turn.row.key if turn else "" for turn in (real, seeming))),
        "now": secret(*(f"{t.name} to act" if t else "nobody can act" for t in (real, seeming))),
        "next": "Next turn",
    }
