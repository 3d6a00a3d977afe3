from campaigns.journal.action import Actor
from campaigns.models import Member
from rules.dice import Faces
from rules.table_dice import TableDice


def rolling(member: Member, *faces: int) -> Actor:
    """Someone whose dice will show these faces, as if by chance."""
    return Actor(member, dice=TableDice(Faces(*faces)))
