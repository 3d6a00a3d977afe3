"""Memorised spells and potions, whose dice, save and condition are already written down."""

from collections.abc import Sequence

from campaigns.errors import Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import bold, formula_working
from campaigns.models import Member
from characters.models import Character, Item
from characters.services.holders import Holder, held
from characters.services.moving import spend
from characters.three_stat.spellbook import in_book
from combat.field import Combatant, require_may_harm
from combat.three_stat.effects import living, require_right, source_of, work
from combat.three_stat.field import ThreeStatField
from rules.three_stat.effects import TRAP, Effect
from rules.three_stat.potions import draught
from rules.three_stat.spells import Spell, at_level, reach


@journalled
def cast(action: Action, *, book_id: int, whom: Sequence[str] = (), extra: int = 0) -> None:
    """With nobody chosen, a spell that does no harm is on its caster."""
    field = ThreeStatField.for_action(action)
    known, spell = in_book(action, book_id)
    origin, rolling = source_of(action, field, [known.character.key], None)
    assert isinstance(origin, Character)
    effect = spell.effect(origin.level)
    chosen = cast_on(field, origin, spell, field.pick(action.member, whom))
    require_right(action, field, effect, origin, chosen)
    if known.ready > 0:
        action.write(known, cast=known.cast + 1)
    else:
        action.forbid(f"{origin.name} has no {spell.name} memorised.")

    places, rolls = reach(action.dice, spell, [field.hit_dice(one) for one in chosen])
    for rolled in rolls:
        action.lines.append([f"Reach {rolled.formula.text}: ", formula_working(rolled)])
    subjects: list[Combatant] = [chosen[place] for place in places]
    if subjects and effect != Effect():
        printed = at_level(spell.dice, origin.level)
        work(
            action,
            field,
            effect,
            origin,
            rolling,
            subjects,
            name=spell.name,
            printed=printed,
            extra=extra,
        )
    else:
        field.mark_acted(action, [origin])
        action.tell(bold(origin.name), " casts ", bold(spell.name))
        action.lines.append(None if subjects else "It takes hold of nobody.")


def cast_on(
    field: ThreeStatField, caster: Character, spell: Spell, picked: list[Combatant]
) -> list[Combatant]:
    if not picked and spell.hostile:
        raise Refusal(f"Choose whom {spell.name} is cast on.")
    chosen: list[Combatant] = living(picked) if picked else [caster]
    return [one for one in chosen if field.is_fighting(one)] or chosen


@journalled
def use_item(action: Action, *, item_id: int, whom: Sequence[str] = ()) -> None:
    """One is used up. If it has dice or is a potion, it works on `whom`, or on its holder."""
    field = ThreeStatField.for_action(action)
    item, holder = held(action, item_id)
    effect = draught(item.name, item.potency, harms=item.harms)
    left = item.count - 1
    spend(action, item)
    if effect is None:
        action.tell(bold(holder.name), f" uses {item.name}", f" → {left:,} left" if left else None)
        return
    subjects = [used_on(field, action.member, item, holder, whom)]
    if effect.harms:
        require_may_harm(action, subjects)
    work(action, field, effect, None, TRAP, subjects, name=item.name, printed=item.potency)
    action.title = [bold(holder.name), " uses ", action.title]
    action.secret = False


def used_on(
    field: ThreeStatField, member: Member, item: Item, holder: Holder, whom: Sequence[str]
) -> Combatant:
    if not whom and not isinstance(holder, Character):
        raise Refusal(f"Say who is to have {item.name}.")
    chosen = living(field.pick(member, whom or [holder.key]))
    return min(chosen, key=lambda one: not field.is_fighting(one))
