"""How many encounters, groups, foes and kinds of monster there is room for."""

from django.db.models import Q

from campaigns.errors import Refusal
from campaigns.journal.action import Action
from campaigns.journal.undo import put_back
from campaigns.models import Campaign
from combat import limits
from combat.models import Beast, Encounter, Foe, Group, State


def require_room_for_foes(encounter: Encounter, newcomers: int) -> None:
    present = Foe.objects.filter(group__encounter=encounter, group__deleted=False)
    if present.count() + newcomers > limits.FOES:
        raise Refusal(f"An encounter has at most {limits.FOES} foes.")


def require_room_for_groups(encounter: Encounter, newcomers: int) -> None:
    if encounter.groups.count() + newcomers > limits.GROUPS:
        raise Refusal(f"An encounter has at most {limits.GROUPS} groups.")


def require_room_for_encounters(campaign: Campaign, newcomers: int) -> None:
    if campaign.encounters.filter(state=State.PREPARED).count() + newcomers > limits.PREPARED:
        raise Refusal(f"A campaign has at most {limits.PREPARED} prepared encounters.")


def require_room_for_beasts(campaign: Campaign, newcomers: int) -> None:
    if Beast.objects.filter(campaign=campaign).count() + newcomers > limits.BEASTS:
        raise Refusal(f"A bestiary has at most {limits.BEASTS:,} monsters of its own.")


def verify_room_for_foes(action: Action) -> None:
    encounters = put_back(action, Encounter, "state")
    if encounters and Encounter.objects.filter(pk__in=encounters, state=State.PREPARED):
        require_room_for_encounters(action.campaign, 0)
    if put_back(action, Beast):
        require_room_for_beasts(action.campaign, 0)
    foes, groups = put_back(action, Foe), put_back(action, Group, "encounter_id")
    if foes or groups:
        gained = Q(groups__in=groups) | Q(groups__foes__in=foes)
        for encounter in action.campaign.encounters.filter(gained).distinct():
            require_room_for_foes(encounter, 0)
            require_room_for_groups(encounter, 0)
