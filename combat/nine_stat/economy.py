"""Paying for a deed with the action, the bonus action or a prepared reaction."""

from collections.abc import Iterable

from campaigns.journal.action import Action
from campaigns.journal.story import tag
from characters.models import Character
from combat.field import Combatant
from combat.naming import about
from combat.nine_stat.field import NineStatField, poise_of
from combat.order import acting_place, order_of, seeming_turn, turn_at
from rules.nine_stat.turn import Cost, Payment, pay


def have_the_turn(field: NineStatField) -> set[Combatant]:
    """A character also has the turn that only seems to be theirs, or a refusal would tell why."""
    if field.encounter is None:
        return set(field.everyone)
    order = order_of(field)
    real, (seeming, _) = (
        turn_at(order, acting_place(field.encounter)),
        seeming_turn(order, field.encounter),
    )
    covering = seeming.members if seeming and isinstance(seeming.row, Character) else ()
    return {*(real.members if real else ()), *covering}


def warn_of_focus(action: Action, one: Combatant) -> None:
    if focus := poise_of(one).focus:
        action.warn(f"This will break {one.name}’s focus on {focus['spell']}.")


def price(
    field: NineStatField, one: Combatant, *, own_turn: bool, small: bool = False, combine: str = ""
) -> Payment:
    """Outside a fight, deeds are free."""
    poise, unable = poise_of(one), field.why_unable(one)
    if field.encounter is None:
        return Payment((), unable)
    payment = pay(
        one.name,
        spent=poise.spent,
        own_turn=own_turn,
        prepared=bool(poise.trigger) and not poise.parrying,
        small=small,
        combined=Cost(combine) if combine else None,
    )
    return Payment(payment.costs, unable or payment.why_not)


def settle_up(action: Action, field: NineStatField, one: Combatant, payment: Payment) -> None:
    """Any deed ends a focus, after a warning."""
    poise = poise_of(one)
    warn_of_focus(action, one)
    field.break_focus(action, one)
    if Cost.REACTION in payment.costs:
        if poise.trigger and len(payment.costs) == 1:
            action.lines.append(about(one, tag("reaction", "warning"), f" {poise.trigger}"))
        action.write(poise, trigger="", parrying=False)
    if len(payment.costs) > 1:
        action.lines.append(about(one, tag(" + ".join(payment.costs), "warning")))
    action.write(poise, spent=sorted({*poise.spent, *map(str, payment.costs)}))
    field.mark_acted(action, [one] if Cost.ACTION in payment.costs else [])


def spend(
    action: Action,
    field: NineStatField,
    doers: Iterable[Combatant],
    *,
    small: bool = False,
    combine: str = "",
) -> None:
    acting = have_the_turn(field)
    for one in doers:
        payment = price(field, one, own_turn=one in acting, small=small, combine=combine)
        action.forbid(payment.why_not)
        settle_up(action, field, one, payment)
