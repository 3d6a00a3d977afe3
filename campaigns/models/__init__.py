from campaigns.models.account import Account
from campaigns.models.campaign import Campaign, Game, Member, Role
from campaigns.models.entry import Entry, Touch
from campaigns.models.tracked import Tracked

__all__ = ["Account", "Campaign", "Entry", "Game", "Member", "Role", "Touch", "Tracked"]
