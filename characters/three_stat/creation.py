"""Bringing characters into being: one at a time, by the dozen, or as a copy."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.journal.action import Action, journalled
from campaigns.journal.story import Span, bold, faces, formula_working, tag
from characters.models import Character, Rank, ThreeStatSheet
from characters.services.access import controlled
from characters.services.belongings import new_item
from characters.services.newcomers import copy_of, names_for, twin_of
from characters.services.party import owner_for
from characters.three_stat.retainers import hear_answers
from characters.three_stat.sheets import profile_of
from rules.encumbrance import Gear
from rules.three_stat.classes import Class
from rules.three_stat.creation import RolledScores, Scores, roll_gold, roll_scores
from rules.three_stat.experience import Career
from rules.three_stat.meeting import USUAL_WAGE
from rules.words import counted


@dataclass(frozen=True)
class Calling:
    """What newcomers are, apart from their names and scores."""

    of_class: Class
    level: int
    kit: Sequence[Gear] = ()
    rank: int = Rank.FRONT

    @property
    def xp(self) -> int:
        return (
            Career(self.of_class.name, self.of_class.column, self.level, 0).needs(self.level) or 0
        )


@journalled
def create_character(
    action: Action,
    *,
    calling: Calling,
    name: str = "",
    scores: Scores | None = None,
    call: int | None = None,
    gold: int | None = None,
    owner_id: int | None = None,
) -> None:
    """Scores and gold are rolled unless given. The call arrives before the die is cast."""
    owner = owner_for(action, owner_id)
    (name,) = names_for(action, 1, [name] if name else [])
    called_it = False
    if scores is None:
        rolled = roll_scores(action.dice, call=call, label=f"{name}’s scores")
        scores, called_it = rolled.scores, rolled.called_it
        action.lines.append(_scores_line(rolled))
    else:
        action.lines.append(f"{scores}, typed in")
    if gold is None:
        purse = roll_gold(action.dice)
        gold = purse.total
        action.lines.append([formula_working(purse), f" → {gold} gp"])
    character = Character(name=name, owner=owner, gp=gold, xp=calling.xp)
    enrol(action, calling, [(character, scores)], offered_twos=called_it)
    action.tell(bold(name), f" joins the party: {calling.of_class.name} {calling.level}")


@journalled
def hire(
    action: Action,
    *,
    employer_id: int,
    count: int,
    calling: Calling,
    names: Sequence[str] = (),
    wage: int = USUAL_WAGE,
    share: int | None = None,
    offer: int | None = None,
) -> None:
    """With an `offer`, its modifier, each applicant's reaction decides whether they come."""
    employer = controlled(action, employer_id)
    applicants = names_for(action, count, names)
    eager = None if offer is None else hear_answers(action, applicants, offer)
    recruits = []
    for name in (name for name in applicants if eager is None or name in eager):
        rolled = roll_scores(action.dice, label=f"{name}’s scores")
        henchman = Character(name=name, owner_id=employer.owner_id, employer=employer, share=share)
        henchman.xp = calling.xp
        recruits.append((henchman, rolled.scores))
        action.details.append([f"{name} ", _scores_line(rolled)])
    if not recruits:
        action.tell("Nobody will work for ", bold(employer.name))
        return
    for stats in enrol(action, calling, recruits, wage=wage):
        if eager and eager[stats.character.name]:
            action.write(stats, loyalty=stats.loyalty + 1)
    action.tell(
        bold(employer.name), " hires ", bold(counted(len(recruits), "henchman", "henchmen"))
    )
    action.lines.append(", ".join(henchman.name for henchman, _ in recruits))
    if calling.level > employer.level:
        action.lines.append(tag("above their employer’s level", "warning"))


@journalled
def duplicate(action: Action, *, character_id: int) -> None:
    original = controlled(action, character_id)
    twin = twin_of(action, original, hp=profile_of(original, original.three_stat).max_hp.value)
    afresh = {"burns_until": None, "fuel_left": 0, "back_pay": 0}
    action.create([copy_of(original.three_stat, character=twin, **afresh)])
    action.create([copy_of(spell, character=twin) for spell in original.book.all()])


def enrol(
    action: Action,
    calling: Calling,
    recruits: Sequence[tuple[Character, Scores]],
    **terms: object,
) -> list[ThreeStatSheet]:
    sheets = []
    for character, scores in recruits:
        character.campaign, character.rank = action.campaign, calling.rank
        character.class_name, character.level = calling.of_class.name, calling.level
        stats = ThreeStatSheet(
            character=character,
            column=calling.of_class.column.value,
            **terms,
            **scores._asdict(),
        )
        character.hp = profile_of(character, stats).max_hp.value
        sheets.append(stats)
    action.create([character for character, _ in recruits])
    action.create(sheets)
    action.create([new_item(character, gear) for character, _ in recruits for gear in calling.kit])
    return sheets


def _scores_line(rolled: RolledScores) -> Span:
    call = None
    if rolled.call:
        call = [" ", tag("called it", "warning") if rolled.called_it else f"(called {rolled.call})"]
    return [faces([rolled.face]), f" → {rolled.scores}", call]
