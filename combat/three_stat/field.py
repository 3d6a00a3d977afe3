"""The field, with everyone's 3-stat numbers."""

from django.utils.functional import cached_property

from campaigns import limits
from campaigns.journal.action import Action
from characters.models import Character, Delve
from characters.three_stat.sheets import Sheet, party_sheets
from combat.field import Combatant, Field, groups_with
from combat.models import Group, MonsterFigures
from rules.clock import read_duration
from rules.three_stat.classes import CLASSES
from rules.three_stat.conversion import attack_count, hit_dice
from rules.three_stat.creation import Scores
from rules.three_stat.initiative import roll_initiative
from rules.three_stat.profile import Profile, monster_profile, npc_profile
from rules.three_stat.volley import Fighter, read_rider


def profile_of(monster: MonsterFigures) -> Profile:
    if not monster.class_name:
        return monster_profile(hit_dice(monster.hd), monster.armour)
    scores = Scores(monster.phy, monster.men, monster.spr)
    level = 0 if monster.hd == "0" else hit_dice(monster.hd)
    return npc_profile(scores, CLASSES[monster.class_name].column, level, monster.armour)


class ThreeStatField(Field):
    load_groups = staticmethod(groups_with("three_stat"))

    @cached_property
    def sheets(self) -> dict[str, Sheet]:
        return {sheet.character.key: sheet for sheet in party_sheets(self.campaign)}

    @cached_property
    def party(self) -> list[Character]:
        return [sheet.character for sheet in self.sheets.values()]

    @cached_property
    def delve(self) -> Delve:
        return Delve.of(self.campaign)

    @cached_property
    def _monsters(self) -> dict[Group, Profile]:
        return {group: profile_of(group.three_stat) for group in self.groups}

    def roll_late_initiative(self, action: Action, group: Group) -> None:
        action.write(group, initiative=roll_initiative(action.dice, group.plural))

    def profile(self, combatant: Combatant | Group) -> Profile:
        if isinstance(combatant, Character):
            return self.sheets[combatant.key].profile
        return self._monsters[combatant if isinstance(combatant, Group) else combatant.group]

    def hit_dice(self, combatant: Combatant) -> int:
        if isinstance(combatant, Character):
            return max(1, combatant.level)
        return hit_dice(combatant.group.three_stat.hd)

    def set_hp(self, action: Action, one: Combatant, hp: int, cause: str = "") -> None:
        """A character's death is noted for the memorial, in words that any player may read."""
        if isinstance(one, Character) and one.hp and not hp:
            where = {"died_at": self.campaign.clock, "died_where": self.delve.place}
            action.write(one.three_stat, died_how=cause[: limits.REMARK], **where)
        action.write(one, hp=hp)

    def fighter(self, combatant: Combatant) -> Fighter:
        """Who may act is settled before anyone becomes a Fighter."""
        plain = (combatant.key, combatant.name, combatant.hp, self.profile(combatant))
        if isinstance(combatant, Character):
            return Fighter(*plain)
        monster = combatant.group.three_stat
        rider = read_rider(monster.rider, read_duration(monster.rider_lasts))
        return Fighter(*plain, attacks=attack_count(monster.attacks), rider=rider)
