"""Casting a spell."""

from collections.abc import Sequence

from campaigns.errors import Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import Span, bold, joined, tag
from campaigns.sight import secret
from characters.models import Character, Spell
from characters.nine_stat.figures import spell_of
from characters.nine_stat.shelves import from_library
from characters.nine_stat.spellbook import why_barred
from combat.field import Combatant, is_hidden, require_command, require_may_harm
from combat.models import Foe
from combat.naming import about, affliction_tag, describe, file_lines
from combat.nine_stat import narration
from combat.nine_stat.economy import spend
from combat.nine_stat.field import NineStatField, poise_of
from combat.nine_stat.might import rerollable
from combat.services.conditions import afflict
from rules.nine_stat import spells
from rules.nine_stat.checks import Luck
from rules.nine_stat.creature import Edge, Stance, Vitals


@journalled
@rerollable("cast")
def cast(
    action: Action,
    *,
    who: Sequence[str],
    spell_id: int,
    whom: Sequence[str] = (),
    edge: int = 0,
    extra: int = 0,
    combine: str = "",
) -> None:
    field = NineStatField.for_action(action)
    caster = field.pick_one(action.member, who, "to cast it")
    require_command(action, [caster])
    known = [k.spell for k in field.sheets[caster.key].spells] if caster.key in field.sheets else []
    row = next((k for k in known if k.pk == spell_id), None) or from_library(
        action, Spell, spell_id
    )
    spell = spell_of(row)
    targets = [one for one in field.pick(action.member, whom) if not poise_of(one).dead]
    if not targets and (
        spell.harms or spell.effect != spells.Effect() or spell.keyword is spells.Keyword.DUEL
    ):
        raise Refusal(f"{row.name} needs a living target.")
    if spell.harms:
        require_may_harm(action, targets)
        targets = targets if targets == [caster] else field.in_sight(action, targets)
    if isinstance(caster, Character):
        _use_known(action, field, caster, row)
    else:
        _use_innate(action, caster, row)
    spend(action, field, [caster], small=row.bonus_action, combine=combine)

    before = {one.key: field.fighter(one).vitals for one in (caster, *targets)}
    fighters = [field.fighter(one) for one in targets]
    result = spells.cast(
        action.dice, spell, field.fighter(caster), fighters, Luck(extra, Edge(edge))
    )
    if spell.harms and field.fighter(caster).stance is Stance.HIDDEN:
        field.set_stance(action, caster, Stance.RANGED)
    for landing in result.landings:
        one = field.by_key[landing.target.key]
        field.set_vitals(
            action, one, landing.target.vitals, hurt=bool(landing.harm and landing.harm.lost)
        )
        if landing.afflicted and result.inflicted:
            afflict(action, one, result.inflicted)
    if row.focus and result.worked and caster.hp:
        condition = result.inflicted.affliction.name if result.inflicted else ""
        held = [landing.target.key for landing in result.landings if landing.afflicted]
        action.write(
            poise_of(caster), focus={"spell": row.name, "condition": condition, "targets": held}
        )

    action.secret = all(map(is_hidden, (caster, *targets)))
    on: Span = [" on ", describe(targets, unseen="something unseen")] if targets else None
    action.tell(describe([caster], unseen="Something unseen"), " casts ", bold(row.name), on)
    _tell(action, field, caster, result, before)


def _use_known(action: Action, field: NineStatField, caster: Character, spell: Spell) -> None:
    """A cast spends its use whether or not it works."""
    known = next((k for k in field.sheets[caster.key].spells if k.spell_id == spell.pk), None)
    if known is None or not known.copies:
        state = "does not know" if known is None else "has not made active"
        action.forbid(f"{caster.name} {state} {spell.name}.")
    elif not known.uses_left:
        action.forbid(f"{caster.name} has no uses of {spell.name} left.")
    else:
        action.write(known, spent=known.spent + 1)
    action.forbid(why_barred(caster, spell))
    action.write(caster.nine_stat, rested=False)


def _use_innate(action: Action, caster: Foe, spell: Spell) -> None:
    """A foe's active spells are whichever it turns out to cast, within its attunement."""
    poise = caster.nine_stat
    used = poise.cast | {str(spell.pk): poise.cast.get(str(spell.pk), 0) + 1}
    active = [(one, used[str(one.pk)]) for one in Spell.everything.filter(pk__in=used)]
    need = spells.attuned((one.cost, spells.copies_for(times, one.uses)) for one, times in active)
    if used[str(spell.pk)] > spell.uses and not spell.multi_use:
        action.forbid(f"{caster.name} has no uses of {spell.name} left.")
    elif need > (has := caster.group.nine_stat.attunement):
        action.forbid(f"{caster.name}’s spells would take {need} attunement of {has}.")
    action.write(poise, cast=used)


def _tell(
    action: Action,
    field: NineStatField,
    caster: Combatant,
    result: spells.Cast,
    before: dict[str, Vitals],
) -> None:
    steps: list[Span] = []
    if result.check:
        verdict = bold("works" if result.worked else "fails")
        steps.append(
            [narration.rolled(field, result.check.roll), f" v {result.check.dc} → ", verdict]
        )
    landed = any(not one.duel or one.duel.success for one in result.landings)
    for roll, what in ((result.damage, "damage"), (result.healing, "healing")):
        if roll and landed:
            steps.append([narration.dice_of(caster, roll), f" → {roll.total} {what}"])
    if result.inflicted and result.inflicted.lasts and landed:
        steps.append(affliction_tag(result.inflicted))
    action.lines.append(about(caster, joined(steps)))

    lines: list[Span] = []
    results = []
    for landing in result.landings:
        one, parts = field.by_key[landing.target.key], list[Span]()
        old, new = before[one.key], landing.target.vitals
        if landing.duel:
            parts.append(
                narration.versus(landing.duel) + ("" if landing.duel.success else ", resisted")
            )
            for d20 in (landing.duel.roll, landing.duel.against):
                said = [f"{field.by_key[d20.roller].name} ", narration.rolled(field, d20)]
                action.details.append(
                    secret(said, unless=not is_hidden(one) and not is_hidden(caster))
                )
        if landing.harm or landing.gained is not None:
            parts.append(
                narration.change(one, old, new, landing.harm.wasted if landing.harm else 0)
            )
        if landing.afflicted and result.inflicted:
            parts.append(tag(result.inflicted.affliction.name, "condition"))
        if parts:
            lines.append([f"{one.name}: ", joined(parts)])
            results.append((one, old, new))
    if lines:
        hidden = any(is_hidden(one) for one, *_ in results)
        file_lines(action, lines, narration.toll(results, "Nobody is hurt"), hidden=hidden)
    if poise_of(caster).focus:
        action.lines.append(
            secret(
                [f"{caster.name} ", tag("keeps focus", "condition")], unless=not is_hidden(caster)
            )
        )
