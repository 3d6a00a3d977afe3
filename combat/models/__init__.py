from combat.models.encounter import Encounter, Foe, Group, State
from combat.models.nine_stat import FoeKind, Might, NineStatFoe, NineStatMonster
from combat.models.three_stat import Beast, MonsterFigures, ThreeStatMonster

__all__ = [
    "Beast",
    "Encounter",
    "Foe",
    "FoeKind",
    "Group",
    "Might",
    "MonsterFigures",
    "NineStatFoe",
    "NineStatMonster",
    "State",
    "ThreeStatMonster",
]
