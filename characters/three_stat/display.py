"""Sheets shaped for the templates."""

from collections.abc import Container, Iterable

from campaigns.models import Member
from characters import display
from characters.three_stat.sheets import Sheet
from rules.three_stat.classes import shorthand
from rules.three_stat.creation import Scores


def rows(member: Member, sheets: Iterable[Sheet], owed: Container[str] = ()) -> list[display.Row]:
    here = member.campaign.get_absolute_url()
    return [
        display.row(member, here, one, sheet.profile.load, owed=one.key in owed)
        | {
            "profile": sheet.profile,
            "things": sheet.items,
            "short": shorthand(one.class_name, one.level),
            "scores": {name: getattr(one.three_stat, name) for name in Scores._fields},
        }
        for sheet in sheets
        for one in [sheet.character]
    ]
