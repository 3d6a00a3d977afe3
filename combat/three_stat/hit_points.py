"""HP changed by hand: no armour, no save, and the dead can be brought back."""

from collections.abc import Sequence

from campaigns.journal.action import Action, journalled
from campaigns.journal.story import Span, bold, tag
from campaigns.sight import secret
from combat.field import Combatant, is_hidden, is_open, require_command
from combat.three_stat import narration
from combat.three_stat.field import ThreeStatField
from rules.three_stat.profile import changed_hp


@journalled
def change_hp(action: Action, *, whom: Sequence[str], by: int) -> None:
    field = ThreeStatField.for_action(action)
    subjects = field.pick(action.member, whom)
    require_command(action, subjects)
    results: list[tuple[Combatant, int, int, Span]] = []
    for one in subjects:
        if change := changed_hp(one.hp, by, field.profile(one).max_hp.value) - one.hp:
            revived = None if one.hp else [" ", tag("back from the dead", "warning")]
            field.set_hp(action, one, one.hp + change)
            results.append((one, change, one.hp, revived))
    if len(subjects) == 1 and results:
        one, change, left, more = results[0]
        total = secret(f" HP → {left}", unless=is_open(one)) if left else None
        action.tell(bold(one.name), narration.hp_change(one, change, left), total, more)
    elif results:
        action.tell(narration.toll(results, nothing=""))
    action.secret = all(is_hidden(one) for one, *_ in results)
