"""Surprise and reaction, when two sides first meet."""

from campaigns.journal.action import Action, journalled
from campaigns.journal.story import Span, bold, faces
from combat.field import Combatant, Field
from combat.services.conditions import afflict
from rules.clock import read_duration
from rules.conditions import SURPRISED, affliction, inflict
from rules.three_stat.meeting import SURPRISE_CHANCE, roll_chance, roll_reaction
from rules.words import signed

SURPRISES = {
    (True, True): "both sides are surprised, and neither gains",
    (True, False): "the party is surprised",
    (False, True): "the foes are surprised",
    (False, False): "nobody is surprised",
}
_FOR_A_ROUND = affliction(SURPRISED, read_duration("1 round"))


@journalled
def roll_surprise(
    action: Action, *, party: int = SURPRISE_CHANCE, foes: int = SURPRISE_CHANCE
) -> None:
    action.require_referee("roll for surprise")
    action.tell(bold("Surprise"))
    surprise(action, Field.for_action(action), party, foes)


def surprise(
    action: Action, field: Field, party: int = SURPRISE_CHANCE, foes: int = SURPRISE_CHANCE
) -> None:
    """The chances are in 6. In a fight, a side that alone is surprised loses the round."""
    ours = roll_chance(action.dice, party, "Is the party surprised")
    theirs = roll_chance(action.dice, foes, "Are the foes surprised")
    words = SURPRISES[ours.happens, theirs.happens]
    action.lines.append(
        ["party ", faces([ours.face]), " foes ", faces([theirs.face]), " → ", bold(words)]
    )
    if field.encounter and ours.happens != theirs.happens:
        side: list[Combatant] = [*field.party] if ours.happens else [*field.foes]
        caught = {one.key: one for one in side if field.is_fighting(one)}
        for one in caught.values():
            afflict(action, one, inflict(action.dice, _FOR_A_ROUND))
        action.write(
            field.encounter, owed=[key for key in field.encounter.owed if key not in caught]
        )


@journalled
def react(action: Action, *, modifier: int = 0) -> None:
    action.require_referee("roll a reaction")
    reaction = roll_reaction(action.dice, modifier)
    bonus: Span = f" {signed(modifier)}" if modifier else None
    action.secret = True
    action.tell(bold("Reaction"), " ", faces(reaction.faces), bonus, " → ", bold(reaction.mood))
