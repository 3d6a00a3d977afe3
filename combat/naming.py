"""How the journal speaks of combatants, without giving away the hidden ones."""

from collections.abc import Sequence

from campaigns.journal.action import Action
from campaigns.journal.story import Span, bold, formula_working, tag
from campaigns.sight import secret
from characters.models import Character, Rank
from combat.field import Combatant, is_hidden
from combat.models import Foe, Group
from rules.clock import time_left
from rules.conditions import Inflicted
from rules.words import listed

MOST_IN_FULL = 4


def about(combatant: Combatant | Group, *span: Span) -> Span:
    """Words that players get only if they know that this one is there."""
    return secret(list(span), unless=not is_hidden(combatant))


def describe(combatants: Sequence[Combatant], *, unseen: str | None = None) -> Span:
    """ "Galadan", "6 of the front rank", "11 Goblins". `unseen` stands in if all are hidden."""
    seen = [one for one in combatants if not is_hidden(one)]
    instead = _describe(seen) if seen else unseen and bold(unseen)
    return secret(_describe(combatants), instead, unless=len(seen) == len(combatants))


def verb(combatants: Sequence[Combatant], one: str, many: str) -> Span:
    seen = sum(not is_hidden(combatant) for combatant in combatants)
    words = [one if count <= 1 else many for count in (len(combatants), seen)]
    return secret(words[0], words[1], unless=words[0] == words[1])


def aside(action: Action, left_out: Sequence[Combatant], why: str) -> None:
    if left_out:
        seen = not all(map(is_hidden, left_out))
        action.lines.append(secret([describe(left_out), f": {why}"], unless=seen))


def tell_attack(
    action: Action, attackers: Sequence[Combatant], targets: Sequence[Combatant], *verbs: str
) -> list[Span]:
    """The title of an attack, which is secret if players know of nobody in it."""
    action.secret = all(map(is_hidden, (*attackers, *targets)))
    mixed = len(set(map(is_hidden, attackers))) > 1
    return [
        describe(attackers, unseen="Something unseen"),
        secret(None, " and something unseen") if mixed else None,
        verbs[1] if mixed else verb(attackers, *verbs),
        describe(targets, unseen="something unseen"),
    ]


def file_lines(action: Action, full: Sequence[Span], brief: Span, *, hidden: bool) -> None:
    """A few lines stand as they are; many fold away behind the brief.

    When someone hidden took part players get only the brief, since the lines could be counted.
    """
    lines = [secret(line, unless=not hidden) for line in full]
    if len(full) > MOST_IN_FULL:
        action.lines.append(brief)
        action.details += lines
    else:
        action.lines += [*lines, secret(None, brief) if hidden else None]


def fall(combatant: Combatant) -> Span:
    return tag("dead" if isinstance(combatant, Character) else "falls")


def affliction_tag(inflicted: Inflicted) -> Span:
    name, lasts = inflicted.affliction.name, inflicted.lasts
    if lasts is None:
        return tag(name, "condition")
    dice: Span = (
        [f" ({lasts.amount.formula.text}: ", formula_working(lasts.amount), ")"]
        if lasts.amount.terms
        else None
    )
    return [tag(f"{name} {time_left(lasts.seconds)}", "condition"), dice]


def _describe(combatants: Sequence[Combatant]) -> Span:
    characters = [one for one in combatants if isinstance(one, Character)]
    groups: dict[Group, list[Foe]] = {}
    for one in combatants:
        if isinstance(one, Foe):
            groups.setdefault(one.group, []).append(one)
    names = [one.name for one in characters]
    if len(characters) > 2:
        ranks = {one.rank for one in characters}
        body = Rank(ranks.pop()).label.lower() if len(ranks) == 1 else "party"
        names = [f"{len(characters)} of the {body}"]
    for group, foes in groups.items():
        names.append(foes[0].name if len(foes) == 1 else f"{len(foes)} {group.plural}")
    return bold(listed(names))


def openly(combatant: Combatant) -> str:
    """A name that can be stored where players will read it."""
    return "something unseen" if is_hidden(combatant) else combatant.name
