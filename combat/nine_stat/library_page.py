"""The page of a campaign's library."""

from django.http import HttpRequest, HttpResponse

from campaigns.fields import controls
from campaigns.models import Member
from campaigns.sight import Sight, secret
from campaigns.web import page
from characters.nine_stat.shelves import shelf_for
from characters.pages import show_game
from combat.nine_stat.library import SHELVES, arms_choices


@page
def library_page(request: HttpRequest, member: Member) -> HttpResponse:
    arms, shelves = arms_choices(member.campaign), []
    for name, shelf in SHELVES.items():
        rows = [
            {
                "id": row.pk,
                "key": f"{name}-{row.pk}",
                "name": row.name,
                "text": row.text,
                "sample": row.sample,
                "hidden": row.hidden,
                "summary": shelf.summary(row),
                "controls": secret(controls(shelf.fields, row, arms)),
            }
            for row in shelf_for(member, shelf.model).order_by("name")
        ]
        drawn = {
            "name": name,
            "title": shelf.title,
            "one": shelf.one,
            "note": shelf.note,
            "rows": rows,
        }
        shelves.append(secret(drawn | {"secret_shelf": shelf.secret}, unless=not shelf.secret))
    return show_game(request, member, "library", shelves=Sight(member).of(shelves))
