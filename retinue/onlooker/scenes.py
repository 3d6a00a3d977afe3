"""What the shared screen shows of each game: the players' own scenes, drawn for an onlooker."""

from collections.abc import Callable

from campaigns.models import Game, Member
from combat.display import Data
from combat.field import running
from combat.nine_stat import display as nine_stat
from combat.three_stat import display as three_stat
from combat.three_stat.totals import delve_scene


def _three_stat(member: Member) -> Data:
    return three_stat.scene(member, running(member.campaign)) | {"delve": delve_scene(member)}


def _nine_stat(member: Member) -> Data:
    return nine_stat.scene(member, running(member.campaign))


SCENES: dict[str, Callable[[Member], Data]] = {
    Game.THREE_STAT: _three_stat,
    Game.NINE_STAT: _nine_stat,
}
