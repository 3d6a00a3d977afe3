"""Conditions put on and taken off by hand."""

from collections.abc import Sequence

from campaigns.errors import Refusal
from campaigns.journal.action import Action, journalled
from characters import limits
from combat.field import Combatant, Field, is_hidden, require_command, running
from combat.naming import affliction_tag, describe
from rules.conditions import Affliction, Inflicted, condition_name, inflict, with_condition


def afflict(action: Action, combatant: Combatant, inflicted: Inflicted) -> None:
    now = action.campaign.clock
    conditions = with_condition(combatant.conditions_at(now), inflicted.condition(now))
    if len(conditions) > limits.CONDITIONS:
        raise Refusal(f"Nobody can have more than {limits.CONDITIONS} conditions at once.")
    action.write(combatant, conditions=combatant.stored(conditions))


@journalled
def add_condition(action: Action, *, whom: Sequence[str], affliction: Affliction) -> None:
    subjects = _subjects(action, whom)
    inflicted = inflict(action.dice, affliction)
    for subject in subjects:
        afflict(action, subject, inflicted)
    action.secret = all(map(is_hidden, subjects))
    action.tell(describe(subjects), ": ", affliction_tag(inflicted))


@journalled
def end_condition(action: Action, *, whom: Sequence[str], name: str) -> None:
    name, freed = condition_name(name), []
    for subject in _subjects(action, whom):
        held = subject.conditions_at(action.campaign.clock)
        if (rest := [one for one in held if one.name != name]) != held:
            action.write(subject, conditions=subject.stored(rest))
            freed.append(subject)
    if not freed:
        raise Refusal(f"Nobody you chose is {name}.")
    action.secret = all(map(is_hidden, freed))
    action.tell(describe(freed), f": no longer {name}")


def _subjects(action: Action, keys: Sequence[str]) -> list[Combatant]:
    subjects = Field(action.campaign, running(action.campaign)).pick(action.member, keys)
    require_command(action, subjects)
    return subjects
