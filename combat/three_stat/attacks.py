"""Attacks, from one blow to a volley."""

from collections.abc import Sequence

from campaigns.errors import Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import Span, tag
from campaigns.sight import secret
from combat.field import Combatant, is_hidden, require_command, require_may_harm
from combat.naming import aside, describe, openly, tell_attack, verb
from combat.services.conditions import afflict
from combat.three_stat.field import ThreeStatField
from combat.three_stat.narration import extra_tag, pool_line, tell_blows
from combat.three_stat.quivers import Quivers
from rules.three_stat.rolls import attack as roll_attack
from rules.three_stat.volley import Blow, volley


@journalled
def attack(
    action: Action,
    *,
    who: Sequence[str],
    whom: Sequence[str] = (),
    extra: int = 0,
    spread: bool | None = None,
    shoot: bool = False,
) -> None:
    field = ThreeStatField.for_action(action)
    chosen, targets = field.pick(action.member, who), field.pick(action.member, whom)
    require_command(action, chosen)
    require_may_harm(action, targets)
    attackers, again = _ready(action, field, chosen)
    quivers = Quivers(field)
    attackers, unarmed = archers(quivers, attackers) if shoot else (attackers, [])
    flags = [extra_tag(extra), [" ", tag("again this round", "warning")] if again else None]
    if not whom:
        _attack_nobody(action, field, attackers, extra, flags)
        quivers.loose(action, attackers if shoot else [])
        return

    standing = in_reach(field, targets)
    line, spread = field.line_up(attackers, standing, spread)
    fighters = [[field.fighter(one) for one in side] for side in (attackers, line)]
    blows = volley(action.dice, *fighters, extra=extra, spread=spread)
    if not blows:
        raise Refusal("None of those targets is standing." if not standing else "Choose a target.")

    for blow in blows:
        target = field.by_key[blow.target.key]
        field.set_hp(action, target, blow.hp_left, _cause(blow, field.by_key[blow.attacker.key]))
        if blow.inflicted:
            afflict(action, target, blow.inflicted)
    struck = [field.by_key[blow.attacker.key] for blow in blows]
    field.mark_acted(action, struck)
    aimed_at = standing if len(blows) > 1 else [field.by_key[blows[0].target.key]]
    verbs = (" shoots at ", " shoot at ") if shoot else (" attacks ", " attack ")
    action.tell(tell_attack(action, struck, aimed_at, *verbs), *flags)
    tell_blows(action, blows, field.by_key)
    quivers.loose(action, struck if shoot else [])
    aside(action, unarmed, "nothing to shoot")
    idle = [one for one in chosen if one.hp and one not in (*attackers, *unarmed)]
    aside(action, [one for one in idle if not field.can_act(one)], "cannot act")
    aside(action, [one for one in idle if field.can_act(one)], "already acted")
    _tell_unspent(action, field, [one for one in attackers if one not in struck])


def attackers_among(
    field: ThreeStatField, chosen: list[Combatant]
) -> tuple[list[Combatant], str | None]:
    """Those who would attack and, if the rules allow none of them, why not."""
    able = [one for one in chosen if field.can_act(one)]
    why_not = None if able else field.why_unable(chosen[0])
    able = able or [one for one in chosen if one.hp] or chosen
    return [one for one in able if not field.has_acted(one)] or able, why_not


def archers(
    quivers: Quivers, attackers: list[Combatant]
) -> tuple[list[Combatant], list[Combatant]]:
    """Those who can shoot, and the rest."""
    unarmed = quivers.cannot_shoot(attackers)
    if armed := [one for one in attackers if one not in unarmed]:
        return armed, unarmed
    raise Refusal("Nobody chosen has a ranged weapon and something to shoot from it.")


def in_reach(field: ThreeStatField, targets: list[Combatant]) -> list[Combatant]:
    return [one for one in targets if field.is_fighting(one)] or [one for one in targets if one.hp]


def _ready(
    action: Action, field: ThreeStatField, chosen: list[Combatant]
) -> tuple[list[Combatant], bool]:
    """Those who attack, and whether it is their second time: only if all of them have acted."""
    attackers, why_not = attackers_among(field, chosen)
    action.forbid(why_not)
    return attackers, field.has_acted(attackers[0])


def _tell_unspent(action: Action, field: ThreeStatField, unspent: list[Combatant]) -> None:
    """Those whose targets had all fallen keep their attack, for whoever else is in sight."""
    enemies = (one for one in field.everyone if unspent and type(one) is not type(unspent[0]))
    if others := [one for one in enemies if field.is_fighting(one) and not is_hidden(one)]:
        line: Span = [describe(unspent), ": still to act. Attack again for ", describe(others), "."]
        action.lines.append(secret(line, unless=not all(map(is_hidden, unspent))))
    else:
        aside(action, unspent, "no target left")


def _attack_nobody(
    action: Action, field: ThreeStatField, attackers: list[Combatant], extra: int, flags: list[Span]
) -> None:
    for one in attackers:
        fighter = field.fighter(one)
        pool, label = fighter.profile.attack.value + extra, f"{one.name} attacks"
        rolled = roll_attack(action.dice, pool=pool, armour=0, attacks=fighter.attacks, label=label)
        line = pool_line(one, rolled.roll, named=len(attackers) > 1)
        action.lines.append(secret(line, unless=not is_hidden(one)))
    field.mark_acted(action, attackers)
    action.mention(attackers)
    action.secret = all(map(is_hidden, attackers))
    action.tell(describe(attackers), verb(attackers, " rolls", " roll"), " to attack", *flags)


def _cause(blow: Blow, attacker: Combatant) -> str:
    rider = blow.attacker.rider if blow.save and not is_hidden(attacker) else None
    return f"Slain by {openly(attacker)}" + (f"’s {rider.name}" if rider else "")
