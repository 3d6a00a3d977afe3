from combat.models.encounter import Encounter, Foe, Group, State
from combat.models.nine_stat import FoeKind, Might, NineStatFoe, NineStatMonster
from combat.models.three_stat import ThreeStatMonster

__all__ = [
    "Encounter",
    "Foe",
    "FoeKind",
    "Group",
    "Might",
    "NineStatFoe",
    "NineStatMonster",
    "State",
    "ThreeStatMonster",
]
