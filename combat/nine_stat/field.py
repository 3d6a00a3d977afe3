"""The field, with everyone's 9-stat numbers, and the one way that their vitals are written."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.functional import cached_property

from campaigns.journal.action import Action
from campaigns.journal.story import Span, formula_working, tag
from campaigns.sight import secret
from characters.models import Character, NineStatSheet, Poise
from characters.nine_stat.figures import fighter_of, weapon_of
from characters.nine_stat.sheets import Sheet, party_sheets
from combat.field import Combatant, Field, foes_with, groups_with, is_open
from combat.models import Foe, Group, NineStatMonster
from combat.naming import about
from rules.nine_stat.creature import UNARMED, Fighter, Stance, Vitals, Weapon
from rules.nine_stat.harm import regain_position
from rules.nine_stat.turn import roll_initiative, tiebreak


def poise_of(combatant: Combatant) -> Poise:
    return combatant.nine_stat


def stats_of(row: Combatant | Group) -> NineStatSheet | NineStatMonster:
    return row.group.nine_stat if isinstance(row, Foe) else row.nine_stat


class NineStatField(Field):
    load_groups = staticmethod(groups_with("nine_stat__weapon", "nine_stat__spare"))
    load_foes = staticmethod(foes_with("nine_stat__mind"))

    @cached_property
    def sheets(self) -> dict[str, Sheet]:
        return {sheet.character.key: sheet for sheet in party_sheets(self.campaign)}

    @cached_property
    def party(self) -> list[Character]:
        return [sheet.character for sheet in self.sheets.values()]

    def weapons(self, combatant: Combatant) -> list[Weapon]:
        """The one in hand comes first."""
        if isinstance(combatant, Character):
            return [weapon_of(item) for item in self.sheets[combatant.key].weapons] or [UNARMED]
        monster = combatant.group.nine_stat
        return [weapon_of(monster.weapon), *([weapon_of(monster.spare)] if monster.spare else [])]

    def fighter(self, one: Combatant) -> Fighter:
        weapon = self.weapons(one)[0]
        fighter = fighter_of(one.key, one.name, one.hp, stats_of(one), poise_of(one), weapon)
        parrying = fighter.parrying and self.can_act(one)
        return replace(fighter, stance=self.stance(one), parrying=parrying)

    def stance(self, one: Combatant) -> Stance:
        lurks = isinstance(one, Foe) and (one.unseen or one.group.hidden)
        return Stance.HIDDEN if lurks else Stance(poise_of(one).stance)

    def in_sight(self, action: Action, targets: list[Combatant]) -> list[Combatant]:
        """The hidden cannot be attacked."""
        if seen := [one for one in targets if self.stance(one) is not Stance.HIDDEN]:
            return seen
        action.forbid(f"{targets[0].name} is hidden.")
        return targets

    def why_unable(self, combatant: Combatant) -> str | None:
        if combatant.hp:
            return super().why_unable(combatant)
        state = "dead" if poise_of(combatant).dead else "at Death’s gate"
        return f"{combatant.name} is {state} and cannot act."

    def takes_turn(self, combatant: Combatant) -> bool:
        """The helpless too: they regain position, and their reaction lapses."""
        return combatant.hp > 0

    def tiebreak(self, row: Character | Group) -> tuple[int, ...]:
        stats = stats_of(row)
        seat = row.pk if stats.seat is None else stats.seat
        return tiebreak(foe=isinstance(row, Group), dexterity=stats.dexterity, seat=seat)

    def roll_late_initiative(self, action: Action, group: Group) -> None:
        together = replace(self.fighter(self.groups[group][0]), name=group.title)
        action.write(group, initiative=roll_initiative(action.dice, together).total)

    def begin_turn(self, action: Action, combatants: Sequence[Combatant]) -> None:
        now, first_round = self.campaign.clock, self.encounter and self.encounter.round == 1
        regained: list[Span] = []
        for one in combatants:
            poise = poise_of(one)
            if not one.hp or poise.turn_began == now:
                continue
            # In round 1 all is fresh already, and whoever seemed to go first may have spent it.
            if not first_round:
                if poise.trigger:
                    lapse = secret(f"{one.name}’s reaction lapses", unless=is_open(one))
                    action.lines.append(lapse)
                action.write(poise, spent=[], trigger="", parrying=False)
            recovery, was = regain_position(action.dice, self.fighter(one)), poise.position
            action.write(poise, turn_began=now, position=recovery.after.position)
            if recovery.roll:
                line: list[Span] = [f"{one.name} ", formula_working(recovery.roll)]
                regained.append(
                    secret([*line, f" position {was} → {poise.position}"], unless=is_open(one))
                )
        action.lines += regained

    def set_vitals(self, action: Action, one: Combatant, vitals: Vitals, *, hurt: bool) -> None:
        """Losing anything to a blow breaks focus. Reaching 0 hp starts the 15 minutes."""
        poise, stood = poise_of(one), one.hp > 0
        action.write(one, hp=vitals.hp)
        action.write(poise, position=vitals.position, dead=vitals.dead)
        if vitals.hp:
            action.write(poise, alone_since=None)
        elif stood:
            action.write(poise, alone_since=self.campaign.clock, trigger="", parrying=False)
        if hurt or not vitals.hp:
            self.break_focus(action, one)

    def set_stance(self, action: Action, one: Combatant, stance: Stance) -> None:
        """A foe that players have not been told of is revealed, alone, once it leaves hiding."""
        if isinstance(one, Foe) and stance is not Stance.HIDDEN:
            for other in self.groups[one.group] if one.group.hidden else ():
                action.write(other, unseen=True)
            action.write(one.group, hidden=False)
            action.write(one, unseen=False)
        action.write(poise_of(one), stance=stance.value)

    def break_focus(self, action: Action, one: Combatant) -> None:
        """The spell ends, and takes its condition with it."""
        poise, now = poise_of(one), self.campaign.clock
        if not (focus := poise.focus):
            return
        action.write(poise, focus=None)
        action.consequences.append(
            about(one, f"{one.name} ", tag(f"loses focus on {focus['spell']}", "warning"))
        )
        for target in (other for other in self.everyone if other.key in focus["targets"]):
            held = target.conditions_at(now)
            if (rest := [kept for kept in held if kept.name != focus["condition"]]) != held:
                action.write(target, conditions=target.stored(rest))
                freed = f"{target.name} is no longer {focus['condition']}"
                action.consequences.append(about(target, freed))
