"""Finding a character, and checking that the actor may play it."""

from campaigns.errors import Forbidden, Missing
from campaigns.journal.action import Action
from campaigns.models import Campaign
from characters.models import Character


def find(campaign: Campaign, character_id: int) -> Character:
    if character := campaign.characters.filter(pk=character_id).first():
        return character
    raise Missing("There is no such character. They may have been deleted.")


def require_control(action: Action, character: Character) -> None:
    if not character.is_played_by(action.member):
        raise Forbidden(f"{character.name} is not yours to play.")
    action.rests_on(character, "owner_id")


def controlled(action: Action, character_id: int) -> Character:
    character = find(action.campaign, character_id)
    require_control(action, character)
    return character
