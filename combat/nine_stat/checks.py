"""Ability checks: rolled at once, asked for and answered, or contested."""

from collections.abc import Sequence

from django.db.models import QuerySet

from campaigns.errors import Missing, Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import Span, bold
from campaigns.sight import secret as for_referees
from characters.models import AskedCheck, Character
from combat.field import Combatant, is_hidden, require_command
from combat.naming import about, describe, tell_attack, verb
from combat.nine_stat import narration
from combat.nine_stat.field import NineStatField
from combat.nine_stat.might import rerollable
from rules.nine_stat import checks
from rules.nine_stat.creature import Ability, Edge
from rules.words import listed

MOST_WAITING = 500


@journalled
@rerollable("check", apart=True)
def roll_check(
    action: Action,
    *,
    who: Sequence[str],
    abilities: Sequence[str],
    dc: int | None = None,
    topic: str = "",
    edge: int = 0,
    extra: int = 0,
    secret: bool = False,
) -> None:
    """Each rolls their best of the abilities. Without a DC there is only a total."""
    field = NineStatField.for_action(action)
    chosen = field.pick(action.member, who)
    require_command(action, chosen)
    rollers = _conscious(action, field, chosen)
    luck = checks.Luck(extra, Edge(edge))
    for one in rollers:
        action.lines.append(_roll(action, field, one, abilities, dc, luck, named=len(rollers) > 1))
    action.secret = secret or all(map(is_hidden, rollers))
    action.tell(describe(rollers), verb(rollers, " checks ", " check "), _choice(abilities, topic))


@journalled
def ask(
    action: Action,
    *,
    who: Sequence[str],
    abilities: Sequence[str],
    dc: int | None,
    topic: str = "",
    edge: int = 0,
    extra: int = 0,
) -> None:
    action.require_referee("ask for a check")
    field = NineStatField.for_action(action)
    chosen = _conscious(action, field, field.pick(action.member, who))
    if not (asked := [one for one in chosen if isinstance(one, Character)]):
        raise Refusal("Only characters can be asked. Roll for foes yourself.")
    if dc is None:
        raise Refusal("A check that is asked for needs a DC.")
    if _waiting(action).count() + len(asked) > MOST_WAITING:
        raise Refusal(f"At most {MOST_WAITING} checks can be waiting. Roll or withdraw some.")
    terms = {"about": topic, "abilities": list(abilities), "dc": dc, "bonus": extra, "edge": edge}
    action.create([AskedCheck(character=one, **terms) for one in asked])
    must = verb(asked, " is asked for ", " are asked for ")
    action.tell(describe(asked), must, _choice(abilities, topic), for_referees(f", DC {dc}"))


@journalled
@rerollable("answer", apart=True)
def answer(
    action: Action, *, asked_id: int | None = None, ability: str = "", edge: int = 0, extra: int = 0
) -> None:
    """Without an id, a referee rolls all that wait. Without an ability, the best is rolled."""
    field = NineStatField.for_action(action)
    waiting = _chosen(action, asked_id)
    rollers = field.pick(action.member, [asked.character.key for asked in waiting])
    require_command(action, rollers)
    rollers = _conscious(action, field, rollers)
    for asked in (waiting := [asked for asked in waiting if asked.character in rollers]):
        if ability and ability not in asked.abilities:
            raise Refusal(f"This check is for {_choice(asked.abilities)}.")
        one, luck = field.by_key[asked.character.key], luck_for(asked, edge, extra)
        choice = [ability] if ability else asked.abilities
        action.lines.append(
            _roll(action, field, one, choice, asked.dc, luck, named=len(waiting) > 1)
        )
        action.remove(asked)
    topics = listed(sorted({asked.about for asked in waiting} - {""}))
    action.tell(
        describe(rollers), verb(rollers, " makes", " make"), " the check", topics and f": {topics}"
    )


@journalled
def withdraw(action: Action, *, asked_id: int | None = None) -> None:
    action.require_referee("withdraw a check")
    waiting = _chosen(action, asked_id)
    for asked in waiting:
        action.remove(asked)
    action.tell("No check after all for ", describe(list({asked.character for asked in waiting})))


@journalled
@rerollable("contest")
def contest(
    action: Action,
    *,
    who: Sequence[str],
    whom: Sequence[str],
    abilities: Sequence[str],
    against: str = "",
    topic: str = "",
    edge: int = 0,
    extra: int = 0,
    secret: bool = False,
) -> None:
    field = NineStatField.for_action(action)
    one = field.pick_one(action.member, who, "to start the contest")
    other = field.pick_one(action.member, whom, "to oppose them")
    require_command(action, [one])
    _conscious(action, field, [one])
    fighter = field.fighter(one)
    result = checks.contest(
        action.dice,
        fighter,
        field.fighter(other),
        fighter.best([Ability(ability) for ability in abilities]),
        Ability(against) if against else None,
        luck=checks.Luck(extra, Edge(edge)),
    )
    action.mention([one, other])
    action.tell(
        tell_attack(action, [one], [other], " against ", " against "), topic and f": {topic}"
    )
    action.secret |= secret
    rolls = [narration.rolled(field, roll) for roll in (result.roll, result.against)]
    winner = describe([one if result.success else other], unseen="something unseen")
    action.lines.append([rolls[0], " v ", rolls[1], " → ", winner, " wins"])


def luck_for(asked: AskedCheck, edge: int, extra: int) -> checks.Luck:
    """The referee's terms together with the roller's own."""
    return checks.Luck(extra + asked.bonus, checks.net_edge([Edge(edge), Edge(asked.edge)]))


def _conscious(action: Action, field: NineStatField, chosen: list[Combatant]) -> list[Combatant]:
    """The held and the sleeping still make checks; those at Death's gate do nothing at all."""
    if not (standing := [one for one in chosen if one.hp]):
        action.forbid(field.why_unable(chosen[0]))
    return standing or chosen


def _roll(
    action: Action,
    field: NineStatField,
    one: Combatant,
    abilities: Sequence[str],
    dc: int | None,
    luck: checks.Luck,
    *,
    named: bool,
) -> Span:
    fighter = field.fighter(one)
    ability = fighter.best([Ability(ability) for ability in abilities])
    roll = checks.roll_d20(action.dice, fighter, ability, luck=luck)
    verdict: Span = None
    if dc is not None:
        passed = checks.Check(roll, dc).success
        verdict = [for_referees(f" v {dc}"), " → ", bold("success" if passed else "failure")]
    action.mention([one])
    return about(one, f"{one.name} " if named else None, narration.rolled(field, roll), verdict)


def _choice(abilities: Sequence[str], topic: str = "") -> str:
    return " or ".join(Ability(ability).name for ability in abilities) + (topic and f": {topic}")


def _waiting(action: Action) -> QuerySet[AskedCheck]:
    present = {"character__deleted": False, "character__retired": False}
    return AskedCheck.objects.filter(character__campaign=action.campaign, **present)


def _chosen(action: Action, asked_id: int | None) -> list[AskedCheck]:
    waiting = _waiting(action).select_related("character")
    if asked_id is None:
        action.require_referee("settle everyone’s checks")
    if found := list(waiting if asked_id is None else waiting.filter(pk=asked_id)):
        return found
    raise Missing("That check has already been rolled or withdrawn.")
