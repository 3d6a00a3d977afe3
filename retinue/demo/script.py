from campaigns.journal.action import Action, Actor, journalled
from campaigns.journal.story import bold
from campaigns.models import Member
from combat.services.encounters import encounter_for
from rules.dice import Faces
from rules.table_dice import TableDice


def rolling(member: Member, *faces: int) -> Actor:
    """Someone whose dice will show these faces, as if by chance."""
    return Actor(member, dice=TableDice(Faces(*faces)))


@journalled
def prepare(action: Action, *, name: str) -> None:
    """An encounter with a name of its own, where a referee's is named after its first foes."""
    encounter_for(action, None, name)
    action.secret = True
    action.tell("The encounter ", bold(name), " is prepared")
