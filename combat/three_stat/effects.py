"""Saving throws, spells, potions and traps."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.errors import Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import Span, bold, joined, tag
from campaigns.sight import secret
from characters.models import Character
from combat.field import Combatant, is_hidden, is_open, require_command, require_may_harm
from combat.models import Foe
from combat.naming import affliction_tag, describe, fall, file_lines, openly, verb
from combat.services.conditions import afflict
from combat.three_stat import narration
from combat.three_stat.field import ThreeStatField
from rules.three_stat.effects import TRAP, Effect, Outcome, Resolved, Saving, Source, resolve
from rules.words import counted, signed


@journalled
def save(
    action: Action,
    *,
    who: Sequence[str],
    whom: Sequence[str] = (),
    source_dice: int | None = None,
    extra: int = 0,
    secret: bool = False,
) -> None:
    """`who` save against the first of `whom`, or against a trap."""
    field = ThreeStatField.for_action(action)
    subjects = living(field.pick(action.member, who))
    require_command(action, subjects)
    origin, source = source_of(action, field, whom, source_dice)
    effect = Effect(saving=Saving.NEGATES)
    resolved = resolve(action.dice, effect, source, list(map(field.fighter, subjects)), extra=extra)
    action.mention(subjects)
    action.secret = secret or all(map(is_hidden, subjects))
    against = _called(origin, source, "something unseen") if origin else "a trap"
    saves = verb(subjects, " saves against ", " save against ")
    action.tell(describe(subjects), saves, against, narration.extra_tag(extra))
    _tell_outcomes(action, effect, origin, subjects, resolved)


@journalled
def apply_effect(
    action: Action,
    *,
    whom: Sequence[str],
    effect: Effect,
    source: Sequence[str] = (),
    source_dice: int | None = None,
    name: str = "",
    printed: str = "",
    extra: int = 0,
) -> None:
    """`printed` is the book's dice, for the journal. Without a source it is a trap or a potion."""
    field = ThreeStatField.for_action(action)
    subjects = living(field.pick(action.member, whom))
    origin, rolling = source_of(action, field, source, source_dice)
    require_right(action, field, effect, origin, subjects)
    work(action, field, effect, origin, rolling, subjects, name=name, printed=printed, extra=extra)


def work(
    action: Action,
    field: ThreeStatField,
    effect: Effect,
    origin: Combatant | None,
    rolling: Source,
    subjects: list[Combatant],
    *,
    name: str,
    printed: str,
    extra: int = 0,
) -> None:
    resolved = resolve(
        action.dice, effect, rolling, list(map(field.fighter, subjects)), extra=extra
    )
    usual = "healing" if effect.heals else "an effect" if origin else "a trap"
    cause = (name or usual.capitalize()) + (f", from {openly(origin)}" if origin else "")
    if isinstance(origin, Character):
        field.mark_acted(action, [origin])
    for subject, outcome in zip(subjects, resolved.outcomes, strict=True):
        field.set_hp(action, subject, outcome.hp_left, cause)
        if outcome.afflicted and resolved.inflicted:
            afflict(action, subject, resolved.inflicted)

    action.secret = all(map(is_hidden, [*subjects, *([origin] if origin else [])]))
    action.tell(
        [_called(origin, rolling, "Something unseen"), ": "] if origin else None,
        bold(name or (usual if origin else usual.capitalize())),
        " on ",
        describe(subjects, unseen="something unseen"),
        narration.extra_tag(extra),
    )
    action.lines.append(_terms(effect, printed, resolved))
    _tell_outcomes(action, effect, origin, subjects, resolved)


def living(subjects: list[Combatant]) -> list[Combatant]:
    if alive := [subject for subject in subjects if subject.hp]:
        return alive
    raise Refusal("Everyone you chose is dead. To bring someone back, raise their HP by hand.")


def source_of(
    action: Action, field: ThreeStatField, keys: Sequence[str], dice: int | None
) -> tuple[Combatant | None, Source]:
    origin, source = source_among(field, field.pick(action.member, keys), dice)
    action.mention([origin] if origin else [])
    return origin, source


def source_among(
    field: ThreeStatField, picked: Sequence[Combatant], dice: int | None
) -> tuple[Combatant | None, Source]:
    origin, source = None, TRAP
    if picked:
        origin = picked[0]
        many = isinstance(origin, Foe) and len(picked) > 1
        name = origin.group.plural if isinstance(origin, Foe) and many else origin.name
        source = Source(origin.key, name, field.profile(origin).power.value)
    return origin, source if dice is None else replace(source, dice=dice)


def require_right(
    action: Action,
    field: ThreeStatField,
    effect: Effect,
    origin: Combatant | None,
    subjects: list[Combatant],
) -> None:
    """A player may do anything to their own; their caster also reaches foes and helps allies."""
    if not (isinstance(origin, Character) and origin.is_played_by(action.member)):
        require_command(action, subjects)
        return
    require_command(action, [origin])
    action.forbid(field.why_unable(origin))
    if effect.harms:
        require_may_harm(action, subjects)


def _called(origin: Combatant, source: Source, unseen: str) -> Span:
    return secret(bold(source.name), bold(unseen), unless=not is_hidden(origin))


def _terms(effect: Effect, printed: str, resolved: Resolved) -> Span:
    terms: list[Span] = []
    if effect.points:
        amount = f"{effect.points} {'healing' if effect.heals else 'damage'}"
        terms.append(amount if printed.isdecimal() or not printed else f"{printed} → {amount}")
    if effect.ignores_armour and effect.points and not effect.heals:
        terms.append("ignores armour")
    if effect.saving is not Saving.NONE:
        terms.append(f"save {effect.saving}")
    if resolved.inflicted:
        terms.append(affliction_tag(resolved.inflicted))
    return joined(terms, ", ")


def _tell_outcomes(
    action: Action,
    effect: Effect,
    origin: Combatant | None,
    subjects: list[Combatant],
    resolved: Resolved,
) -> None:
    full, results = [], []
    for subject, outcome in zip(subjects, resolved.outcomes, strict=True):
        marks: list[Span] = [" saves" if outcome.save and outcome.save.saved else None]
        if outcome.afflicted and effect.affliction:
            marks += [" ", tag(effect.affliction.name, "condition")]
        elif outcome.save and not outcome.save.saved and not outcome.change and outcome.hp_left:
            marks.append(" fails")
        results.append((subject, outcome.change, outcome.hp_left, marks))
        named = f"{subject.name} " if len(subjects) > 1 or not outcome.save else None
        full.append([named, _outcome(effect, origin, subject, outcome)])
    hidden = any(map(is_hidden, subjects))
    file_lines(action, full, narration.toll(results, nothing=""), hidden=hidden)


def _outcome(
    effect: Effect, origin: Combatant | None, subject: Combatant, outcome: Outcome
) -> Span:
    line: list[Span] = []
    results: list[Span] = []
    if outcome.save:
        line += [narration.save_working(subject, origin, outcome.save), " "]
        results.append(bold("saved" if outcome.save.saved else "failed"))
    if outcome.change < 0:
        armour = 0 if effect.ignores_armour else outcome.subject.profile.armour.value
        points = counted(outcome.points, "point")
        results.append(narration.damage_working(subject, points, armour, -outcome.change))
    elif effect.heals:
        healed = f"{signed(outcome.change)} HP" if outcome.change else "already whole"
        results.append(secret(bold(healed), bold("healed"), unless=is_open(subject)))
    if outcome.afflicted and effect.affliction:
        results.append(tag(effect.affliction.name, "condition"))
    return [*line, "→ ", joined(results, ", "), None if outcome.hp_left else [" ", fall(subject)]]
