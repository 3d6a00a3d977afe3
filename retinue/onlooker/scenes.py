"""What the shared screen shows of each game: the players' own scenes, drawn for an onlooker."""

from campaigns.models import Member
from combat.display import Data
from combat.field import running_on_show
from combat.nine_stat.display import scene as nine_stat_scene
from combat.three_stat.display import scene as three_stat_scene
from combat.three_stat.totals import delve_scene


def three_stat(member: Member) -> Data:
    return three_stat_scene(member, running_on_show(member.campaign)) | {
        "delve": delve_scene(member)
    }


def nine_stat(member: Member) -> Data:
    return nine_stat_scene(member, running_on_show(member.campaign))
