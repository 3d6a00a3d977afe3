"""Rests, and position and hp changed by hand."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.errors import Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import Span, formula_working
from characters.models import Character
from combat.field import is_hidden, require_command
from combat.naming import aside, describe, file_lines, verb
from combat.nine_stat import narration
from combat.nine_stat.field import NineStatField, poise_of
from combat.nine_stat.might import rerollable
from rules.nine_stat import harm


@journalled
@rerollable("rest", apart=True)
def rest(action: Action, *, who: Sequence[str] = (), long: bool = False) -> None:
    """With nobody named, all whom the member plays. Afterwards they may choose their spells."""
    field = NineStatField.for_action(action)
    named = field.pick(action.member, who) or [
        c for c in field.party if c.is_played_by(action.member)
    ]
    require_command(action, named)
    party = [one for one in named if isinstance(one, Character) and not poise_of(one).dead]
    if not (resting := [one for one in party if one.hp]):
        raise Refusal(
            "Nobody you chose can rest. Rest does not bring anyone back from Death’s gate."
        )
    action.forbid("There is no resting in the middle of a fight." if field.encounter else None)
    lines: list[Span] = []
    results = []
    for one in resting:
        before = field.fighter(one)
        recovery = harm.rest(action.dice, before, long=long)
        field.set_vitals(action, one, recovery.after, hurt=False)
        field.break_focus(action, one)
        action.write(one.nine_stat, rested=True)
        for known in field.sheets[one.key].spells:
            action.write(known, spent=0)
        if recovery.after != before.vitals:
            dice: Span = [formula_working(recovery.roll), " "] if recovery.roll else None
            lines.append(
                [f"{one.name} ", dice, narration.change(one, before.vitals, recovery.after)]
            )
            results.append((one, before.vitals, recovery.after))
    kind = f"a {'long' if long else 'short'} rest"
    action.tell(describe(resting), verb(resting, " takes ", " take "), kind)
    file_lines(action, lines, narration.toll(results, ""), hidden=False)
    aside(action, [one for one in party if not one.hp], "still at Death’s gate")


@journalled
def change_pool(action: Action, *, whom: Sequence[str], by: int, pool: str) -> None:
    """Ordinary damage goes to position while there is any; ordinary healing goes to hp."""
    field = NineStatField.for_action(action)
    subjects, reach, results = field.pick(action.member, whom), harm.Reach(pool), []
    require_command(action, subjects)
    for one in subjects:
        fighter = field.fighter(one)
        if by <= 0:
            after = harm.suffer(fighter.vitals, -by, reach).after
        elif reach is harm.Reach.POSITION:
            after = harm.steadied(fighter, by)
        else:
            if not one.hp:
                why = (
                    "is dead, and the dead stay dead"
                    if fighter.vitals.dead
                    else "needs help or magic"
                )
                action.forbid(f"{one.name} {why}.")
            after = harm.healed(replace(fighter, vitals=replace(fighter.vitals, dead=False)), by)
        if after != fighter.vitals:
            field.set_vitals(action, one, after, hurt=by < 0)
            results.append((one, fighter.vitals, after))
    if results:
        action.secret = all(is_hidden(one) for one, *_ in results)
        action.tell(narration.toll(results, ""))
