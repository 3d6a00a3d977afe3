"""Entries that change nothing: notes and free rolls."""

from campaigns.errors import Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.pools import pool_working, successes
from campaigns.journal.story import bold, formula_working, prose
from rules.formula import Formula, read_formula, roll_formula
from rules.three_stat.pool import read_pool, roll_pool


@journalled
def write_note(action: Action, *, text: str, secret: bool = False) -> None:
    action.secret = secret
    action.tell(bold(action.member.name), " notes")
    action.lines.append(prose(text))


@journalled
def roll_freely(action: Action, *, text: str, extra: int = 0, secret: bool = False) -> None:
    action.secret = secret
    dice = free_dice(text, extra)
    if isinstance(dice, int):
        pool = roll_pool(action.dice, dice)
        action.tell(bold(action.member.name), f" rolls a pool of {pool.size}")
        action.lines.append([pool_working(pool), " → ", bold(successes(pool))])
        return
    rolled = roll_formula(action.dice, dice)
    action.tell(bold(action.member.name), f" rolls {dice.text}")
    action.lines.append([formula_working(rolled), " → ", bold(f"{rolled.total:,}")])


def free_dice(text: str, extra: int) -> int | Formula:
    """The size of a pool, or a formula."""
    if size := read_pool(text):
        return size + extra
    formula = read_formula(text)
    if not formula.terms:
        raise Refusal(f"“{text}” has no dice in it. Try 3d6+1, 2d20kh1, or 4d for a pool.")
    if extra:
        raise Refusal("Extra dice are for pools. Write them into the formula instead.")
    return formula
