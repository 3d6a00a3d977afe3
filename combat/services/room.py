"""How many foes and groups an encounter has room for."""

from django.db.models import Q

from campaigns.errors import Refusal
from campaigns.journal.action import Action
from campaigns.journal.undo import put_back
from combat import limits
from combat.models import Encounter, Foe, Group


def require_room_for_foes(encounter: Encounter, newcomers: int) -> None:
    present = Foe.objects.filter(group__encounter=encounter, group__deleted=False)
    if present.count() + newcomers > limits.FOES:
        raise Refusal(f"An encounter has at most {limits.FOES} foes.")


def require_room_for_groups(encounter: Encounter, newcomers: int) -> None:
    if encounter.groups.count() + newcomers > limits.GROUPS:
        raise Refusal(f"An encounter has at most {limits.GROUPS} groups.")


def verify_room_for_foes(action: Action) -> None:
    foes, groups = put_back(action, Foe), put_back(action, Group, "encounter_id")
    if foes or groups:
        gained = Q(groups__in=groups) | Q(groups__foes__in=foes)
        for encounter in action.campaign.encounters.filter(gained).distinct():
            require_room_for_foes(encounter, 0)
            require_room_for_groups(encounter, 0)
