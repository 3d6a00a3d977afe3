"""Taking retainers on, paying them, and what becomes of them."""

from collections.abc import Sequence

from campaigns.errors import Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import Span, bold, faces, joined, tag
from characters.models import Character, Delve
from characters.services.access import controlled, require_control
from characters.services.moving import moving
from characters.stash.loot import hand_back
from rules.three_stat.meeting import Answer, make_offer
from rules.words import counted, listed, signed


def hear_answers(action: Action, names: Sequence[str], offer: int) -> dict[str, bool]:
    """Those who accept, and whether eagerly. One who takes offence sours the place for the rest."""
    delve, accepted = Delve.of(action.campaign), {}
    for name in names:
        ill_will = delve.ill_will_here
        rolls = make_offer(action.dice, offer - ill_will, f"{name}’s reaction")
        answer, modifier = rolls[-1].answer, rolls[-1].modifier
        dice = joined((faces(one.faces) for one in rolls), " again ")
        action.lines.append(
            [f"{name} ", dice, f" {signed(modifier)}" if modifier else None, " → ", bold(answer)]
        )
        if answer is Answer.OFFENDED:
            action.write(delve, ill_will=delve.ill_will | {delve.town: ill_will + 1})
        elif answer.is_yes:
            accepted[name] = answer is Answer.EAGER
    return accepted


def pay_wages(action: Action, party: Sequence[Character], days: int) -> list[Span]:
    """From each employer's purse. What cannot be paid in full is owed. Deserters get nothing."""
    employers, paid, unpaid = {one.pk: one for one in party}, 0, []
    with moving(action) as move:
        for one in party:
            stats, employer = one.three_stat, employers.get(one.employer_id or 0)
            serving = one.employer_id and one.is_fighting(action.campaign.clock)
            if not serving or not (due := stats.back_pay + stats.wage * days):
                continue
            settled = employer is not None and move.pay(employer, due)
            if settled:
                move.put(one, {"gp": due})
                paid += due
            else:
                unpaid.append(f"{one.name} {due:,} gp")
            action.write(stats, back_pay=0 if settled else due)
    return [
        f"Wages paid: {paid:,} gp" if paid else None,
        move.from_the_haul(),
        [tag("unpaid", "warning"), f" {listed(unpaid)}"] if unpaid else None,
    ]


@journalled
def dismiss(action: Action, *, character_id: int) -> None:
    retainer = _retainer(action, character_id)
    hand_back(action, retainer)
    _note_debt(action, retainer)
    action.write(retainer, employer_id=None, retired=True)
    action.tell(bold(retainer.name), " is dismissed")


@journalled
def promote(action: Action, *, character_id: int) -> None:
    retainer = _retainer(action, character_id)
    _set_free(action, retainer)
    action.tell(bold(retainer.name), " is now a player character")


@journalled
def pass_on_retinue(action: Action, *, character_id: int, to: int) -> None:
    """An heir from among the retinue itself is promoted to lead it."""
    former, heir = controlled(action, character_id), controlled(action, to)
    retinue = list(former.henchmen.filter(retired=False, hp__gt=0).exclude(pk=heir.pk))
    if heir == former or not heir.hp or heir.retired:
        raise Refusal("Choose someone else, alive and in the party, to take them on.")
    if heir.employer_id in (former.pk, *(one.pk for one in retinue)):
        _set_free(action, heir)
        action.lines.append(f"{heir.name} is now a player character")
    elif not retinue:
        raise Refusal(f"{former.name} has no retainers.")
    for one in retinue:
        require_control(action, one)
        player = heir.owner_id if one.owner_id == former.owner_id else one.owner_id
        action.write(one, employer_id=heir.pk, owner_id=player)
    action.tell(
        bold(heir.name), f" takes over from {former.name}, with {counted(len(retinue), 'retainer')}"
    )


def _retainer(action: Action, character_id: int) -> Character:
    character = controlled(action, character_id)
    if not character.employer_id:
        raise Refusal(f"{character.name} is nobody’s retainer.")
    return character


def _note_debt(action: Action, retainer: Character) -> None:
    if owed := retainer.three_stat.back_pay:
        action.lines.append(tag(f"still owed {owed:,} gp", "warning"))


def _set_free(action: Action, retainer: Character) -> None:
    _note_debt(action, retainer)
    if not retainer.level:
        action.lines.append(f"To rise, {retainer.name} needs a class and level 1 on their sheet.")
    action.write(retainer, employer_id=None, share=None)
    action.write(retainer.three_stat, wage=0, back_pay=0)
