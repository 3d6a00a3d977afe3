"""Death's gate: help that comes in time, and the 15 minutes running out."""

from collections.abc import Sequence

from campaigns.errors import Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import bold, tag
from combat.field import is_hidden, require_command, running
from combat.naming import about, tell_attack
from combat.nine_stat import narration
from combat.nine_stat.economy import spend
from combat.nine_stat.field import NineStatField, poise_of
from combat.nine_stat.might import rerollable
from rules.nine_stat.checks import Luck
from rules.nine_stat.creature import Edge
from rules.nine_stat.harm import give_help, seconds_left_at_gate


@journalled
@rerollable("help")
def help_up(
    action: Action,
    *,
    who: Sequence[str],
    whom: Sequence[str],
    edge: int = 0,
    extra: int = 0,
    combine: str = "",
) -> None:
    field = NineStatField.for_action(action)
    helper = field.pick_one(action.member, who, "to give help")
    fallen = field.pick_one(action.member, whom, "to be helped")
    require_command(action, [helper])
    if not field.fighter(fallen).vitals.at_gate:
        state = "is dead" if poise_of(fallen).dead else "is not at Death’s gate"
        raise Refusal(f"{fallen.name} {state}.")
    spend(action, field, [helper], combine=combine)
    attempt, vitals = give_help(
        action.dice, field.fighter(helper), field.fighter(fallen), Luck(extra, Edge(edge))
    )
    # Even help that fails means that they have not been left alone.
    action.write(poise_of(fallen), alone_since=action.campaign.clock)
    field.set_vitals(action, fallen, vitals, hurt=False)
    action.tell(tell_attack(action, [helper], [fallen], " helps ", " help "))
    result = bold("back with 1 hp") if attempt.success else "not yet"
    line = [narration.rolled(field, attempt.roll), f" v {attempt.dc} → ", result]
    action.lines.append(line if not is_hidden(fallen) else about(fallen, line))


def close_the_gate(action: Action) -> None:
    """Whenever the clock has moved: those left alone too long die."""
    if not action.has_written(action.campaign, "clock"):
        return
    for one in NineStatField(action.campaign, running(action.campaign)).everyone:
        poise = poise_of(one)
        waiting = poise.alone_since is not None and not poise.dead and not one.hp
        if waiting and not seconds_left_at_gate(poise.alone_since or 0, action.campaign.clock):
            action.write(poise, dead=True)
            action.consequences.append(about(one, f"{one.name} was left too long ", tag("dead")))
