"""What takes no attack roll: reactions, other actions, stance, state of mind and focus."""

from collections.abc import Sequence

from campaigns.errors import Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import Span, bold, prose
from characters.models import Mind
from characters.nine_stat.shelves import from_library
from combat.field import Combatant, is_hidden, is_open, require_command
from combat.naming import describe, verb
from combat.nine_stat.economy import have_the_turn, spend
from combat.nine_stat.field import NineStatField, poise_of
from rules.nine_stat.creature import Stance
from rules.nine_stat.turn import Cost

PARRY = "parry"


@journalled
def prepare(action: Action, *, who: Sequence[str], trigger: str = PARRY) -> None:
    """A reaction has one use, and lapses at its owner's next turn."""
    field, chosen = _chosen(action, who)
    if field.encounter is None:
        raise Refusal("Reactions are prepared in a fight.")
    chosen, acting = [one for one in chosen if one.hp] or chosen, have_the_turn(field)
    parrying = trigger.lower() == PARRY

    def why_not(one: Combatant) -> str | None:
        if one not in acting:
            return f"A reaction is prepared on one’s own turn, and it is not {one.name}’s."
        if Cost.REACTION in poise_of(one).spent:
            return f"{one.name} has already used their reaction this turn."
        if parrying and field.fighter(one).stance is not Stance.MELEE:
            return f"Parrying is for melee, and {one.name} is not in melee."
        return field.why_unable(one)

    if not (allowed := [one for one in chosen if not why_not(one)]):
        action.forbid(why_not(chosen[0]))
    for one in (ready := allowed or chosen):
        action.write(poise_of(one), trigger=trigger, parrying=parrying)
    # What a foe is waiting for is not something that players can see.
    action.secret = not all(map(is_open, ready))
    action.tell(describe(ready), verb(ready, " prepares: ", " prepare: "), trigger)


@journalled
def do(
    action: Action, *, who: Sequence[str], text: str = "", small: bool = False, combine: str = ""
) -> None:
    """Anything that the app has no rule for. Out of turn, it fires the prepared reaction."""
    field, chosen = _chosen(action, who)
    acting = have_the_turn(field)
    chosen = [one for one in chosen if one.hp] or chosen
    spend(action, field, chosen, small=small, combine=combine)
    used = (
        "reaction" if chosen[0] not in acting else Cost.BONUS if small and not combine else "action"
    )
    _tell(action, chosen, verb(chosen, " uses their ", " use their "), str(used))
    action.lines.append(prose(text) if text else None)


@journalled
def set_stance(action: Action, *, who: Sequence[str], stance: str) -> None:
    field, chosen = _chosen(action, who)
    if moved := [one for one in chosen if field.fighter(one).stance != stance]:
        for one in moved:
            vanishes = stance == Stance.HIDDEN and field.fighter(one).stance is Stance.MELEE
            if vanishes and field.encounter and not action.member.is_referee:
                action.forbid(f"{one.name} is face to face with a foe, and cannot just hide.")
            field.set_stance(action, one, Stance(stance))
        where = {"melee": "in melee", "ranged": "at range"}.get(stance, stance)
        _tell(action, moved, verb(moved, " is ", " are "), where)


@journalled
def set_mind(action: Action, *, who: Sequence[str], mind_id: int | None) -> None:
    _, chosen = _chosen(action, who)
    mind = from_library(action, Mind, mind_id) if mind_id else None
    if changed := [one for one in chosen if poise_of(one).mind_id != mind_id]:
        for one in changed:
            action.write(poise_of(one), mind_id=mind_id)
        _tell(action, changed, ": state of mind ", bold(mind.name) if mind else "ordinary")
        action.secret = not all(map(is_open, changed))


@journalled
def end_focus(action: Action, *, who: Sequence[str]) -> None:
    """The caster lets go, or has lost sight of the spell."""
    field, chosen = _chosen(action, who)
    if not (focused := [one for one in chosen if poise_of(one).focus]):
        raise Refusal("Nobody you chose is keeping focus.")
    for one in focused:
        field.break_focus(action, one)
    _tell(action, focused, ": focus ends")


def _chosen(action: Action, keys: Sequence[str]) -> tuple[NineStatField, list[Combatant]]:
    field = NineStatField.for_action(action)
    chosen = field.pick(action.member, keys)
    require_command(action, chosen)
    return field, chosen


def _tell(action: Action, who: Sequence[Combatant], *words: Span) -> None:
    action.secret = all(map(is_hidden, who))
    action.tell(describe(who), *words)
