from campaigns.models.account import Account
from campaigns.models.campaign import Campaign, Game, Member, Role
from campaigns.models.doors import Attempts, SignUpLink
from campaigns.models.entry import Entry, Touch
from campaigns.models.tracked import Tracked

__all__ = [
    "Account",
    "Attempts",
    "Campaign",
    "Entry",
    "Game",
    "Member",
    "Role",
    "SignUpLink",
    "Touch",
    "Tracked",
]
