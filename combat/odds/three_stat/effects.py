"""Saving throws, traps and spells."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from campaigns.errors import Missing, Refusal
from characters.models import BookSpell, Character
from characters.services.holders import find_item
from characters.three_stat.grimoire import grimoire, spell_at
from combat.field import Combatant
from combat.odds.answers import (
    UNSHARED,
    Asker,
    Odds,
    Row,
    Table,
    amount,
    average,
    between,
    by_name,
    chance_row,
    dotted,
    each_passes,
    named,
    names_of,
)
from combat.three_stat.casting import cast_on, used_on
from combat.three_stat.effects import living, source_among
from combat.three_stat.field import ThreeStatField
from rules.odds.chances import CERTAIN, mean, percent
from rules.odds.spells import reach_chances
from rules.odds.three_stat import effect_odds, save_chance
from rules.three_stat.effects import TRAP, Effect, Saving, Source
from rules.three_stat.potions import draught
from rules.three_stat.spells import Spell

# The pools that are tried in place of one that the asker may not know.
POOLS = (1, 2, 3, 4, 6, 8)


def save(
    asker: Asker[ThreeStatField],
    *,
    who: Sequence[str],
    whom: Sequence[str],
    source_dice: int | None,
    extra: int,
    **_: object,
) -> Odds:
    subjects, picked = living(asker.rollers(who)), asker.pick(whom)
    origin, source = source_among(asker.field, picked, source_dice)
    title = f"Save: {names_of(subjects)} against {source.name if origin else 'a trap'}"
    if origin and source_dice is None and not asker.knows(origin):
        return _against_unknown(title, asker.field, subjects, extra)
    chances = [
        (one.name, save_chance(asker.field.profile(one).save.value + extra, source.dice))
        for one in subjects
    ]
    return each_passes(title, "save", chances)


def effect(
    asker: Asker[ThreeStatField],
    *,
    whom: Sequence[str],
    effect: Effect,
    source: Sequence[str],
    source_dice: int | None,
    extra: int,
    **_: object,
) -> Odds:
    subjects = living(asker.pick(whom))
    origin, rolling = source_among(asker.field, asker.pick(source), source_dice)
    title = f"{rolling.name} → {names_of(subjects)}" if origin else f"On {names_of(subjects)}"
    saves = effect.saving is not Saving.NONE
    if saves and origin and source_dice is None and not asker.knows(origin):
        if asker.knows(*subjects):
            return _against_unknown(title, asker.field, subjects, extra)
        return Odds(title, UNSHARED)
    return _worked(title, asker, effect, rolling, subjects, extra)


def cast(asker: Asker[ThreeStatField], *, book_id: int, whom: Sequence[str], extra: int) -> Odds:
    field = asker.field
    known = BookSpell.objects.filter(pk=book_id, character__in=field.party).first()
    if known is None:
        raise Missing("That spell is no longer in the book.")
    caster = next(one for one in field.party if one.pk == known.character_id)
    spell = spell_at(grimoire(field.campaign), known.slug)
    _, source = source_among(field, asker.rollers([caster.key]), None)
    subjects = cast_on(field, caster, spell, asker.pick(whom))
    title = f"{spell.name}: {caster.name} → {names_of(subjects)}"
    odds = _worked(title, asker, spell.effect(caster.level), source, subjects, extra, spell)
    return replace(named(spell.name, odds), brief=odds.line)


def use_item(asker: Asker[ThreeStatField], *, item_id: int, whom: Sequence[str]) -> Odds:
    item, holder = find_item(asker.field.campaign, item_id)
    if isinstance(holder, Character):
        asker.rollers([holder.key])
    if (effect := draught(item.name, item.potency, harms=item.harms)) is None:
        raise Refusal("Nothing is rolled.")
    subject = used_on(asker.field, asker.member, item, holder, whom)
    return _worked(f"{item.name} on {subject.name}", asker, effect, TRAP, [subject], 0)


def _worked(
    title: str,
    asker: Asker[ThreeStatField],
    effect: Effect,
    source: Source,
    subjects: list[Combatant],
    extra: int,
    spell: Spell | None = None,
) -> Odds:
    if not asker.knows(*subjects):
        return _on_unknown(title, effect, source, extra)
    field, reached = asker.field, [CERTAIN] * len(subjects)
    if spell:
        reached = reach_chances(spell, [field.hit_dice(one) for one in subjects])
    each = [effect_odds(effect, source, field.fighter(one), extra=extra) for one in subjects]
    pairs = list(zip(reached, each, strict=True))
    saves = [odds.save for odds in each if odds.save is not None]
    kills = [share * odds.kill for share, odds in pairs]
    held = [share * odds.afflict for share, odds in pairs]
    changes = [share * abs(mean(odds.change)) for share, odds in pairs]

    deadly = effect.saving is Saving.OR_DIE or (effect.points > 0 and not effect.heals)
    condition = effect.affliction.name if effect.affliction else ""
    points = "healed" if effect.heals else "damage"
    change = f"{amount(sum(changes))} {points}"
    line = dotted(
        saves and f"{between(saves)} to save",
        deadly and _how_many(kills, "to die"),
        condition and (f"{condition}, no roll" if min(held) == 1 else _how_many(held, condition)),
        effect.points and (change if any(changes) or not effect.heals else "nothing to heal"),
    )
    columns = {
        "Saves": list(map(percent, saves)),
        "Dies": list(map(percent, kills)) if deadly else [],
        condition.capitalize(): list(map(percent, held)) if condition else [],
        points.capitalize(): list(map(amount, changes)) if effect.points else [],
    }
    shown = {head: cells for head, cells in columns.items() if cells}
    rows = (Row(one.name, [c[at] for c in shown.values()]) for at, one in enumerate(subjects))
    tables = [by_name(("Subject", *shown), rows)] if shown else []
    brief = f"{between(saves)} save" if saves else ""
    return Odds(title, line or "nothing is rolled", brief, tables)


def _how_many(chances: list[Fraction], what: str) -> str:
    if len(chances) == 1:
        return f"{percent(chances[0])} {what}"
    return f"expect {amount(sum(chances))} {what}"


def _against_unknown(
    title: str, field: ThreeStatField, subjects: list[Combatant], extra: int
) -> Odds:
    pools = [field.profile(one).save.value + extra for one in subjects]
    against = {dice: [save_chance(pool, dice) for pool in pools] for dice in POOLS[:3]}
    line = "to save: " + dotted(*(f"{average(each)} v {dice}d" for dice, each in against.items()))

    def tables() -> Iterator[Table]:
        rows = (
            Row(one.name, [percent(save_chance(pool, dice)) for dice in POOLS])
            for one, pool in zip(subjects, pools, strict=True)
        )
        yield by_name(("Against", *(f"{dice}d" for dice in POOLS)), rows)

    return Odds(title, line, f"≤{percent(max(against[1]))}", tables(), UNSHARED)


def _on_unknown(title: str, effect: Effect, source: Source, extra: int) -> Odds:
    if effect.saving is Saving.NONE:
        return Odds(title, UNSHARED) if effect.heals else Odds(title, "no save", note=UNSHARED)
    saves = {dice: save_chance(dice + extra, source.dice) for dice in POOLS}
    line = "they save " + dotted(*(f"{percent(saves[dice])} with {dice}d" for dice in POOLS[:3]))
    table = Table(("With", "They save"), [chance_row(f"{d}d", c) for d, c in saves.items()])
    return Odds(title, line, tables=[table], note=UNSHARED)
