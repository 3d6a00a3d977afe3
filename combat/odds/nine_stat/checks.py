"""Checks, contests, help at Death's gate, and spells."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.errors import Missing, Refusal
from campaigns.sight import Sight, secret
from characters.models import AskedCheck, Spell
from characters.nine_stat.figures import spell_of
from characters.nine_stat.shelves import shelf_for
from combat.field import Combatant
from combat.nine_stat.attacks import unhidden
from combat.nine_stat.checks import luck_for
from combat.nine_stat.field import NineStatField, poise_of
from combat.odds.answers import (
    UNSHARED,
    Asker,
    Odds,
    Row,
    amount,
    average,
    between,
    by_name,
    dotted,
    each_passes,
    names_of,
)
from combat.odds.nine_stat.attacks import ORDINARY
from rules.nine_stat.checks import DC_LADDER, Luck
from rules.nine_stat.creature import Ability, Edge
from rules.nine_stat.harm import give_help
from rules.nine_stat.spells import Keyword
from rules.odds.chances import Ones, percent
from rules.odds.d20 import Throw, contest_chance
from rules.odds.nine_stat import ordinary
from rules.odds.spells import cast_odds

COMMON = ("easy", "medium", "hard")


def check(
    asker: Asker[NineStatField],
    *,
    who: Sequence[str],
    abilities: Sequence[str],
    dc: int | None,
    edge: int,
    extra: int,
    **_: object,
) -> Odds:
    chosen = asker.rollers(who)
    rollers = [one for one in chosen if one.hp] or chosen
    return _checked(asker.field, rollers, abilities, dc, Luck(extra, Edge(edge)))


def answer(
    asker: Asker[NineStatField], *, asked_id: int, ability: str, edge: int, extra: int
) -> Odds:
    asked = AskedCheck.objects.filter(pk=asked_id, character__in=asker.field.party).first()
    if asked is None:
        raise Missing("That check has already been rolled or withdrawn.")
    rollers, dc = asker.rollers([asked.character.key]), Sight(asker.member).of(secret(asked.dc))
    choice = [ability] if ability else asked.abilities
    return _checked(asker.field, rollers, choice, dc, luck_for(asked, edge, extra))


def contest(
    asker: Asker[NineStatField],
    *,
    who: Sequence[str],
    whom: Sequence[str],
    abilities: Sequence[str],
    against: str,
    edge: int,
    extra: int,
    **_: object,
) -> Odds:
    one, other = _pair(asker, who, whom)
    fighter, known = asker.field.fighter(one), asker.knows(other)
    chance = contest_chance(
        fighter,
        asker.field.fighter(other) if known else ordinary(),
        fighter.best([Ability(ability) for ability in abilities]),
        Ability(against) if against else None,
        luck=Luck(extra, Edge(edge)),
    )
    title = f"Contest: {one.name} → {other.name}"
    if known:
        return Odds(title, f"{percent(chance)} to win", percent(chance))
    line = f"{percent(chance)} to beat an ordinary foe"
    return Odds(title, line, f"~{percent(chance)}", note=ORDINARY)


def help_up(
    asker: Asker[NineStatField],
    *,
    who: Sequence[str],
    whom: Sequence[str],
    edge: int,
    extra: int,
    **_: object,
) -> Odds:
    helper, fallen = map(asker.field.fighter, _pair(asker, who, whom))
    if not fallen.vitals.at_gate:
        raise Refusal(f"{fallen.name} is not at Death’s gate.")
    attempt, _vitals = give_help(Ones(), helper, fallen, Luck(extra, Edge(edge)))
    chance = percent(Throw.like(attempt.roll).reaches(attempt.dc))
    return Odds(f"Help: {helper.name} → {fallen.name}", f"{chance} to bring them back", chance)


def cast(
    asker: Asker[NineStatField],
    *,
    who: Sequence[str],
    spell_id: int,
    whom: Sequence[str],
    edge: int,
    extra: int,
    **_: object,
) -> Odds:
    field, luck = asker.field, Luck(extra, Edge(edge))
    (caster,) = asker.rollers([field.pick_one(asker.member, who, "to cast it").key])
    spell = spell_of(_spell(asker, caster, spell_id))
    targets = [one for one in asker.pick(whom) if not poise_of(one).dead]
    targets = unhidden(field, targets) if spell.harms else targets
    title = f"{spell.name}: {caster.name}" + (f" → {names_of(targets)}" if targets else "")
    if not (targets and asker.knows(*targets)):
        works = percent(cast_odds(spell, field.fighter(caster), ordinary(), luck).works)
        if spell.keyword is Keyword.DUEL:
            line = f"{spell.name}: {works} to work on an ordinary foe"
            return Odds(title, line, f"~{works}", note=ORDINARY)
        return Odds(title, f"{spell.name}: {works} to work", works, note=UNSHARED * bool(targets))

    each = [cast_odds(spell, field.fighter(caster), field.fighter(one), luck) for one in targets]
    chances, falls = [odds.works for odds in each], sum(odds.falls for odds in each)
    line = dotted(
        f"{spell.name}: {between(chances)} to work",
        spell.effect.damage and f"{amount(sum(odds.lost for odds in each))} damage",
        falls and f"expect {amount(falls)} to fall",
    )
    rows = (
        Row(one.name, (percent(odds.works), amount(odds.lost), percent(odds.falls)))
        for one, odds in zip(targets, each, strict=True)
    )
    table = by_name(("Target", "Works", "Damage", "Falls"), rows)
    note = "What a failure does is left out." if spell.keyword is Keyword.DEPENDENT else ""
    return Odds(title, line, average(chances), [table], note)


def _checked(
    field: NineStatField,
    rollers: list[Combatant],
    abilities: Sequence[str],
    dc: int | None,
    luck: Luck,
) -> Odds:
    """Without a DC that the asker knows, the chances against each on the ladder."""
    choice = [Ability(ability) for ability in abilities]
    which = " or ".join(ability.name for ability in choice)
    title = f"{which}: {names_of(rollers)}"
    throws = [(f.name, Throw.of(f, f.best(choice), luck)) for f in map(field.fighter, rollers)]
    if dc is not None:
        odds = each_passes(title, "pass", [(name, throw.reaches(dc)) for name, throw in throws])
        return replace(odds, title=f"{title}, DC {dc}")
    steps = (
        f"{words} {average([throw.reaches(DC_LADDER[words]) for _, throw in throws])}"
        for words in COMMON
    )
    ladder = DC_LADDER.values()
    rows = (Row(name, [percent(throw.reaches(step)) for step in ladder]) for name, throw in throws)
    return Odds(
        title, f"{which}: {dotted(*steps)}", tables=[by_name(("DC", *map(str, ladder)), rows)]
    )


def _pair(
    asker: Asker[NineStatField], who: Sequence[str], whom: Sequence[str]
) -> tuple[Combatant, Combatant]:
    ours, theirs = asker.rollers(who), asker.pick(whom)
    if len(ours) != 1 or len(theirs) != 1:
        raise Refusal("Choose just one on each side.")
    return ours[0], theirs[0]


def _spell(asker: Asker[NineStatField], caster: Combatant, spell_id: int) -> Spell:
    sheet = asker.field.sheets.get(caster.key)
    known = next((k.spell for k in sheet.spells if k.spell_id == spell_id), None) if sheet else None
    if row := known or shelf_for(asker.member, Spell).filter(pk=spell_id).first():
        return row
    raise Missing("That spell is not in the library.")
