"""Attacks, charges and sneak attacks, by one or in a volley."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.errors import Refusal
from campaigns.journal.action import Action, journalled
from campaigns.sight import secret
from combat.field import Combatant, is_hidden, require_command, require_may_harm
from combat.naming import aside, file_lines, tell_attack
from combat.nine_stat import narration, strike_story
from combat.nine_stat.economy import have_the_turn, price, settle_up, warn_of_focus
from combat.nine_stat.field import NineStatField, poise_of
from combat.nine_stat.might import rerollable
from rules.nine_stat.checks import Luck
from rules.nine_stat.creature import Edge, Fighter, Stance, Vitals
from rules.nine_stat.strike import CHARGE_DC, Manoeuvre, Outcome, Plan, Strike, volley, why_not
from rules.nine_stat.turn import Cost, Payment

_VERBS = {
    Manoeuvre.ATTACK: (" attacks ", " attack "),
    Manoeuvre.CHARGE: (" charges ", " charge "),
    Manoeuvre.SNEAK: (" sneaks up on ", " sneak up on "),
}


@journalled
@rerollable("attack")
def attack(
    action: Action,
    *,
    who: Sequence[str],
    whom: Sequence[str],
    manoeuvre: str = Manoeuvre.ATTACK,
    edge: int = 0,
    extra: int = 0,
    combine: str = "",
    stealth: int = 0,
    charge_dc: int = CHARGE_DC,
    spread: bool | None = None,
    bypass: Sequence[int] = (),
) -> None:
    field = NineStatField.for_action(action)
    chosen, targets = field.pick(action.member, who), field.pick(action.member, whom)
    require_command(action, chosen)
    require_may_harm(action, targets)
    if charge_dc != CHARGE_DC:
        action.require_referee("change a charge’s DC")
    plan = Plan(Manoeuvre(manoeuvre), Luck(extra, Edge(edge)), charge_dc, Edge(stealth))
    ready = _ready(action, field, chosen, plan.manoeuvre, combine)
    line, spreads = field.line_up(chosen, _reachable(action, field, targets), spread)

    before = {one.key: field.fighter(one).vitals for one in (*line, *chosen)}
    for fighter, _ in ready:
        warn_of_focus(action, field.by_key[fighter.key])
    attackers, defenders = [fighter for fighter, _ in ready], [field.fighter(one) for one in line]
    blows = volley(action.dice, attackers, defenders, plan, spread=spreads, bypass=bypass)
    if not blows:
        raise Refusal("Choose a target other than the attacker.")
    struck = [field.by_key[blow.attacker.key] for blow in blows]
    payments = {fighter.key: payment for fighter, payment in ready}
    for one in struck:
        settle_up(action, field, one, payments[one.key])
    for blow in blows:
        _apply(action, field, blow)
    _tell(action, field, blows, plan.manoeuvre, before)
    able = [field.by_key[fighter.key] for fighter, _ in ready]
    aside(action, [one for one in chosen if one.hp and one not in able], f"cannot {manoeuvre}")
    aside(action, [one for one in able if one not in struck], "no target left")


def attackers_among(
    field: NineStatField, chosen: list[Combatant], move: Manoeuvre, combine: str
) -> list[tuple[Fighter, Payment]]:
    """Those whom the rules allow. If there are none, those who would try, each with why not."""
    acting, offers = have_the_turn(field), []
    for one in chosen:
        own_turn = one in acting
        fighter, plain = field.fighter(one), move is Manoeuvre.ATTACK
        if plain and own_turn and Cost.ACTION in poise_of(one).spent and field.encounter:
            light = next((weapon for weapon in field.weapons(one) if weapon.light), fighter.weapon)
            fighter = replace(fighter, weapon=light)
        small = fighter.weapon.light and move is not Manoeuvre.CHARGE
        payment = price(field, one, own_turn=own_turn, small=small, combine=combine)
        offers.append(
            (fighter, replace(payment, why_not=payment.why_not or why_not(move, fighter)))
        )
    if allowed := [offer for offer in offers if not offer[1].why_not]:
        return allowed
    return [offer for offer in offers if offer[0].vitals.hp] or offers


def in_reach(targets: list[Combatant]) -> list[Combatant]:
    living = [one for one in targets if not poise_of(one).dead]
    if not living:
        raise Refusal("Those targets are dead.")
    return [one for one in living if one.hp] or living


def unhidden(field: NineStatField, targets: list[Combatant]) -> list[Combatant]:
    """Whom `in_sight` leaves, without its objection."""
    return [one for one in targets if field.fighter(one).stance is not Stance.HIDDEN] or targets


def _ready(
    action: Action, field: NineStatField, chosen: list[Combatant], move: Manoeuvre, combine: str
) -> list[tuple[Fighter, Payment]]:
    """If the rules allow nobody, the reason stops a player."""
    ready = attackers_among(field, chosen, move, combine)
    action.forbid(ready[0][1].why_not)
    return ready


def _reachable(action: Action, field: NineStatField, targets: list[Combatant]) -> list[Combatant]:
    return field.in_sight(action, in_reach(targets))


def _apply(action: Action, field: NineStatField, blow: Strike) -> None:
    harmed = blow.attacker if blow.outcome is Outcome.PARRIED else blow.target
    for fighter in (blow.attacker, blow.target):
        one = field.by_key[fighter.key]
        hurt = fighter is harmed and blow.harm is not None and blow.harm.lost > 0
        field.set_vitals(action, one, fighter.vitals, hurt=hurt)
        if fighter is blow.attacker or fighter.stance is not Stance.HIDDEN:
            field.set_stance(action, one, fighter.stance)
    if blow.parry:
        poise = poise_of(field.by_key[blow.target.key])
        spent = sorted({*poise.spent, Cost.REACTION.value})
        action.write(poise, trigger="", parrying=False, spent=spent)


def _tell(
    action: Action,
    field: NineStatField,
    blows: Sequence[Strike],
    move: Manoeuvre,
    before: dict[str, Vitals],
) -> None:
    attackers = [field.by_key[blow.attacker.key] for blow in blows]
    targets = [field.by_key[key] for key in dict.fromkeys(blow.target.key for blow in blows)]
    weapons = {blow.attacker.weapon.name for blow in blows}
    hidden = any(map(is_hidden, (*attackers, *targets)))
    armed = secret(f" with {weapons.pop()}", unless=not hidden) if len(weapons) == 1 else None
    action.tell(tell_attack(action, attackers, targets, *_VERBS[move]), armed)

    told = strike_story.in_a_volley if len(blows) > 1 else strike_story.alone
    lines = [told(field, blow) for blow in blows]
    involved = dict.fromkeys((*targets, *attackers))
    results = [(one, before[one.key], field.fighter(one).vitals) for one in involved]
    file_lines(action, lines, narration.toll(results, "No harm done"), hidden=hidden)
    for blow in blows:
        action.details += [secret(d, unless=not hidden) for d in strike_story.details(field, blow)]

    action.recipe["may_bypass"] = [number for number, blow in enumerate(blows) if blow.may_bypass]
    for number in action.recipe["may_bypass"]:
        hit = f"{blows[number].attacker.name} on {blows[number].target.name}"
        action.offer(
            "", "Bypass position" + (f": {hit}" if len(blows) > 1 else ""), "bypass", blow=number
        )
