from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.journal import reading
from campaigns.models import Entry, Member
from campaigns.web import page, require_referee, show
from combat.bestiary.beasts import bestiary, classics, matches
from combat.bestiary.display import editor, in_brief
from combat.models import Beast, State
from combat.urls import TO_PREPARED
from rules.three_stat.classes import CLASSES

MOST_LISTED = 300


@page
def bestiary_page(request: HttpRequest, member: Member) -> HttpResponse:
    require_referee(member)
    query, pasted, opened = (request.GET.get(name, "") for name in ("q", "pasted", "open"))
    everything = bestiary(member.campaign)
    beasts = [beast for beast in everything.values() if matches(beast, query)]
    if pasted and not query:
        beasts = [beast for beast in beasts if beast.slug.startswith(f"{pasted}-")]
    else:
        beasts.sort(key=lambda beast: beast.name.casefold())
    shown = [
        {
            "beast": beast,
            "brief": " · ".join(filter(None, [*in_brief(beast), beast.movement])),
            "own": beast.slug not in classics(),
            "changed": beast.pk and beast.slug in classics(),
            "editor": editor(beast) if beast.doubts or beast.slug == opened else None,
            "opened": beast.slug == opened,
        }
        for beast in beasts[:MOST_LISTED]
    ]
    return show(
        request,
        member,
        "bestiary/page.html",
        beasts=shown,
        found=len(beasts),
        everything=len(everything),
        pasted=pasted and not query,
        encounters=member.campaign.encounters.exclude(state=State.ENDED).order_by("-state", "id"),
        classes=list(CLASSES),
        entries=reading.latest(member),
    )


def onward(entry: Entry) -> str | None:
    """To the encounter that was just prepared, or to what was just put in the bestiary."""
    made = [change for change in entry.changes if change["row"].startswith(Beast._meta.label_lower)]
    if not made:
        return TO_PREPARED(entry)
    opened = f"&open={entry.number}-0" if len(made) == 1 else ""
    return f"{reverse('bestiary', args=[entry.campaign_id])}?pasted={entry.number}{opened}"
