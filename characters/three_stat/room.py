"""How many formations and spells there is room for."""

from campaigns.errors import Refusal
from campaigns.journal.action import Action
from campaigns.journal.undo import put_back
from campaigns.models import Campaign
from characters import limits
from characters.models import BookSpell, Formation, ThreeStatSpell


def require_room_for_formations(campaign: Campaign, newcomers: int) -> None:
    if campaign.formations.count() + newcomers > limits.FORMATIONS:
        raise Refusal(f"A campaign has at most {limits.FORMATIONS} formations.")


def require_room_for_spells(campaign: Campaign, newcomers: int) -> None:
    if ThreeStatSpell.objects.filter(campaign=campaign).count() + newcomers > limits.OWN_SPELLS:
        raise Refusal(f"A campaign has at most {limits.OWN_SPELLS} spells of its own.")


def require_room_in_book(character_id: int, newcomers: int) -> None:
    if BookSpell.objects.filter(character=character_id).count() + newcomers > limits.BOOK:
        raise Refusal(f"A book holds at most {limits.BOOK} spells.")


def verify_three_stat_room(action: Action) -> None:
    if put_back(action, Formation):
        require_room_for_formations(action.campaign, 0)
    if put_back(action, ThreeStatSpell):
        require_room_for_spells(action.campaign, 0)
    if ids := put_back(action, BookSpell):
        for caster in {known.character_id for known in BookSpell.objects.filter(pk__in=ids)}:
            require_room_in_book(caster, 0)
