from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from campaigns.errors import Refusal
from campaigns.journal.action import Actor
from campaigns.models import Member
from campaigns.seating import seat_at
from campaigns.web import Outcome, acts, page, show
from characters.rosters import services
from characters.rosters.clerks import clerks
from rules.errors import Unreadable
from rules.rosters import limits
from rules.rosters.preview import in_words, preview
from rules.rosters.reader import read_roster
from rules.rosters.source import Source, read_source


@require_http_methods(["GET", "HEAD", "POST"])
def import_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """A preview is posted to the page's own address: a live refresh asks for whichever is showing.

    It is an ordinary form, not an action, because the outbox cannot hold a file.
    """
    if request.method != "POST":
        return _empty_page(request, campaign_id)
    if member := seat_at(request, campaign_id):
        return _preview(request, member)
    return HttpResponse(status=303, headers={"Location": request.path})


@page
def _empty_page(request: HttpRequest, member: Member) -> HttpResponse:
    """The server asks for it with ?too_large in place of an upload that it would not read."""
    if "too_large" not in request.GET:
        return _show(request, member)
    why = f"A roster is at most {limits.BYTES:,} bytes. Save only the party’s own sheet, as CSV."
    response = _show(request, member, problems=[why])
    response.status_code = 413
    return response


def _preview(request: HttpRequest, member: Member) -> HttpResponse:
    """A file's cells come back in the box, where they can be mended without choosing it again."""
    upload = request.FILES.get("file")
    context: dict[str, Any] = {"cells": request.POST.get("cells", ""), "file": upload}
    try:
        source = _source(request)
        context["cells"] = source.text
        roster = read_roster(source, member.campaign.game)
        arrivals = services.expect(member, roster)
    except (Refusal, Unreadable) as why:
        return _show(request, member, problems=[str(why)], **context)
    if roster.problems:
        return _show(request, member, problems=roster.problems, remarks=roster.remarks, **context)
    party = [
        in_words(roster, seen) | {"owner": arrival.character.owner}
        for seen, arrival in zip(
            preview(roster, limited=member.campaign.slot_limits), arrivals, strict=True
        )
    ]
    # Form encoding would treble the size of separators and accents; this adds a third.
    packed = urlsafe_b64encode(source.text.encode()).decode()
    return _show(request, member, party=party, remarks=roster.remarks, packed=packed, **context)


def _show(request: HttpRequest, member: Member, **context: Any) -> HttpResponse:
    about = {
        "example": clerks[member.campaign.game].example,
        "about": f"rosters/{member.campaign.game}.html",
        "most_bytes": f"{limits.BYTES:,}",
        "most_characters": limits.CHARACTERS,
    }
    response = show(request, member, "rosters/import.html", **about, **context)
    response.status_code = Refusal.status if context.get("problems") else 200
    return response


@acts
def confirm(request: HttpRequest, actor: Actor) -> Outcome:
    campaign = actor.member.campaign
    services.import_roster(actor, roster=read_roster(_source(request), campaign.game))
    return HttpResponseClientRedirect(reverse("party", args=[campaign.pk]))


@page
def download(request: HttpRequest, member: Member) -> HttpResponse:
    name = f"{slugify(member.campaign.name, allow_unicode=True)}-roster.csv".lstrip("-")
    return HttpResponse(
        services.roster_csv(member.campaign),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


def _source(request: HttpRequest) -> Source:
    if upload := request.FILES.get("file"):
        return read_source(upload.read(limits.BYTES + 1))
    if packed := request.POST.get("packed"):
        try:
            text = urlsafe_b64decode(packed).decode()
        except ValueError:
            raise Refusal("The preview was damaged on its way. Preview the roster again.") from None
        return read_source(text)
    if not request.POST.get("cells", "").strip():
        raise Refusal("Choose a file, or paste the cells with their row of headings.")
    return read_source(request.POST["cells"])
