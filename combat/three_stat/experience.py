"""Awarding XP for the foes defeated and the treasure shared since the last award."""

from collections import Counter
from dataclasses import dataclass

from campaigns.errors import Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import Span, bold, tag
from campaigns.limits import TALLY
from campaigns.models import Campaign
from characters.models import Character, Delve
from characters.services.holders import marchers
from characters.three_stat.editing import hp_following
from characters.three_stat.sheets import career_of
from combat.models import Foe, Group, State, ThreeStatMonster
from rules.three_stat.classes import Column, combat_bonus
from rules.three_stat.experience import Gain, award, monster_xp
from rules.words import listed


@dataclass(frozen=True)
class Reckoning:
    delve: Delve
    defeated: list[Foe]
    monsters: int
    treasure: int
    bonus: int
    gains: list[tuple[Character, Gain]]

    @property
    def total(self) -> int:
        return self.monsters + self.treasure + self.bonus

    @property
    def by_group(self) -> list[tuple[Group, int, int]]:
        """Each group, how many of it, and the XP for one."""
        counts = Counter(foe.group for foe in self.defeated)
        return [(group, count, xp_for(group.three_stat)) for group, count in counts.items()]


def xp_for(monster: ThreeStatMonster) -> int:
    return monster_xp(monster.hd) if monster.xp is None else monster.xp


def reckon(
    campaign: Campaign, *, monsters: int | None = None, treasure: int | None = None, bonus: int = 0
) -> Reckoning:
    """`monsters` and `treasure` replace what has been counted."""
    met = Foe.objects.filter(
        group__encounter__campaign=campaign,
        group__encounter__deleted=False,
        group__deleted=False,
        awarded=False,
    ).exclude(group__encounter__state=State.PREPARED)
    met = met.select_related("group__three_stat", "group__encounter")
    defeated = [foe for foe in met if _is_defeated(foe, campaign.clock)]
    delve = Delve.of(campaign)
    monsters = (
        sum(xp_for(foe.group.three_stat) for foe in defeated) if monsters is None else monsters
    )
    treasure = delve.treasure if treasure is None else treasure
    survivors = list(marchers(campaign).select_related("three_stat").order_by("id"))
    gains = award(monsters + treasure + bonus, [career_of(one) for one in survivors])
    return Reckoning(
        delve, defeated, monsters, treasure, bonus, list(zip(survivors, gains, strict=True))
    )


def _is_defeated(foe: Foe, now: int) -> bool:
    """The slain and the routed, and those whom the end of the fight left helpless."""
    ended_at = foe.group.encounter.ended_at
    return not (foe.is_fighting(now) if ended_at is None else foe.can_act(ended_at))


def promotion(character: Character, gain: Gain) -> str:
    """What a new level brings, or nothing if there is none."""
    if gain.level == character.level:
        return ""
    column = Column(character.three_stat.column)
    cb = combat_bonus(column, gain.level)
    return f"level {gain.level}" + (
        f", CB {cb}" if cb > combat_bonus(column, character.level) else ""
    )


@journalled
def award_xp(
    action: Action, *, monsters: int | None = None, treasure: int | None = None, bonus: int = 0
) -> None:
    action.require_referee("award XP")
    reckoning = reckon(action.campaign, monsters=monsters, treasure=treasure, bonus=bonus)
    if not reckoning.gains:
        raise Refusal("Nobody is alive and out of camp to earn it.")
    if not (reckoning.total or reckoning.defeated or reckoning.delve.treasure):
        raise Refusal("There is no XP to award yet.")
    for foe in reckoning.defeated:
        action.write(foe, awarded=True)
        action.builds_on(foe, "hp", "conditions")
    action.write(reckoning.delve, treasure=0)
    parts = (("monsters", reckoning.monsters), ("treasure", reckoning.treasure), ("bonus", bonus))
    action.tell(bold(f"{reckoning.total:,} XP"), f" among {len(reckoning.gains)}")
    action.lines.append(listed([f"{xp:,} for {what}" for what, xp in parts if xp]) or None)
    for one, gain in reckoning.gains:
        line: Span = f"{one.name} +{gain.earned - gain.lost:,} → {gain.xp:,}"
        action.details.append(line)
        if news := promotion(one, gain):
            action.lines.append([bold(one.name), " reaches ", tag(news, "warning")])
        with hp_following(action, one, told=False):
            action.write(one, xp=min(gain.xp, TALLY), level=gain.level)
