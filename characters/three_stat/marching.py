"""The marching order: three ranks and the camp, and formations to fall back into."""

from collections.abc import Sequence

from campaigns.errors import Missing, Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import bold
from characters.display import CAMP
from characters.models import Character, Formation, Rank
from characters.models.character import UNPLACED
from characters.services.access import require_control
from characters.services.holders import living
from characters.three_stat.room import require_room_for_formations
from rules.conditions import FLED
from rules.words import roll_call

ORDER = "marching"
STEPS = ("left", "right", "up", "down")
_BANDS = (*Rank.values, CAMP.value)


@journalled
def march(
    action: Action,
    *,
    whom: Sequence[str],
    rank: int | None = None,
    before: str = "",
    step: str = "",
) -> None:
    """To `rank` (0 is the camp), ahead of `before` or last in it. Or else one `step`."""
    party = {one.key: one for one in living(action.campaign).order_by("place", "id")}
    if not all(key in party for key in whom):
        raise Missing("Only living members of the party have a place in the order.")
    movers = [party[key] for key in whom]
    for one in movers:
        require_control(action, one)
    if step:
        rank, before = _after_step(movers[0], list(party.values()), step)
    if rank is None:
        raise Refusal("Say which rank, or which way to step.")
    old = [one for one in party.values() if _band(one) == rank]
    line = [one for one in old if one not in movers]
    at = next((at for at, one in enumerate(line) if one.key == before), len(line))
    line[at:at] = movers
    if line == old:
        return
    changed_rank = any(one not in old for one in movers)
    _line_up(action, [(one, rank or one.rank, rank == CAMP.value) for one in line])
    if not changed_rank:
        where = f"ahead of {line[at + len(movers)].name}" if line[-1] not in movers else "last"
    else:
        where = f"to the {Rank(rank).label.lower()}" if rank else "to camp"
    action.tell(bold(roll_call([one.name for one in movers])), f": {where}")


@journalled
def save_formation(action: Action, *, name: str) -> None:
    action.require_referee("save formations")
    places = [[one.key, one.rank, one.in_camp] for one in living(action.campaign)]
    saved = action.campaign.formations.all()
    if same := next((one for one in saved if one.name.casefold() == name.casefold()), None):
        action.write(same, places=places)
    else:
        require_room_for_formations(action.campaign, 1)
        action.create([Formation(campaign=action.campaign, name=name, places=places)])
    action.tell("Formation saved: ", bold(name))


@journalled
def form_up(action: Action, *, formation_id: int) -> None:
    """Those who have joined since it was saved keep their rank, and go last in it."""
    formation = _formation(action, formation_id)
    party = {one.key: one for one in living(action.campaign)}
    _line_up(
        action,
        [(party.pop(key), rank, camped) for key, rank, camped in formation.places if key in party],
    )
    for newcomer in party.values():
        action.write(newcomer, place=UNPLACED)
    action.tell("The party forms up: ", bold(formation.name))


@journalled
def forget_formation(action: Action, *, formation_id: int) -> None:
    formation = _formation(action, formation_id)
    action.remove(formation)
    action.tell("Formation forgotten: ", bold(formation.name))


def _formation(action: Action, formation_id: int) -> Formation:
    action.require_referee("use formations")
    if formation := action.campaign.formations.filter(pk=formation_id).first():
        return formation
    raise Missing("There is no such formation.")


def _band(one: Character) -> int:
    return CAMP.value if one.in_camp else one.rank


def _after_step(one: Character, party: list[Character], step: str) -> tuple[int, str]:
    band = _band(one)
    at = [other for other in party if _band(other) == band].index(one)
    if step in ("up", "down"):
        row = _BANDS.index(band) + (1 if step == "down" else -1)
        band = _BANDS[min(max(row, 0), len(_BANDS) - 1)]
    else:
        at = max(0, at + (1 if step == "right" else -1))
    line = [other for other in party if _band(other) == band and other != one]
    return band, line[at].key if at < len(line) else ""


def _line_up(action: Action, line: Sequence[tuple[Character, int, bool]]) -> None:
    action.claim(ORDER)
    for place, (one, rank, in_camp) in enumerate(line):
        if one.in_camp and not in_camp:  # whoever had fled there is back
            action.write(one, conditions=[held for held in one.conditions if held["name"] != FLED])
        action.write(one, rank=rank, in_camp=in_camp, place=place)
