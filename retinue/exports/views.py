from secrets import token_urlsafe
from typing import IO, Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods

from campaigns.errors import Refusal
from campaigns.fields import read_form
from campaigns.journal.action import Actor
from campaigns.models import Member
from campaigns.seating import seat_at
from campaigns.services import accounts
from campaigns.views.accounts import signed_in
from campaigns.web import page, show
from characters.models import Character
from characters.services.access import find
from retinue.exports import limits
from retinue.exports.campaign_in import import_campaign
from retinue.exports.campaign_out import campaign_file
from retinue.exports.character_in import import_character, read_newcomer
from retinue.exports.character_out import character_file
from retinue.exports.forms import UploadForm
from retinue.exports.reading import TooLarge
from retinue.exports.recap import recap

_TYPES = {
    "json": "application/json",
    "json.gz": "application/gzip",
    "md": "text/markdown; charset=utf-8",
}


@require_http_methods(["GET", "HEAD", "POST"])
def export_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """A character is posted here as an ordinary form, because the outbox cannot hold a file."""
    if request.method != "POST":
        return _downloads(request, campaign_id)
    if (member := seat_at(request, campaign_id)) is None:
        return HttpResponse(status=303, headers={"Location": request.path})
    try:
        newcomer = read_newcomer(_upload(request, limits.CHARACTER_BYTES))
        entry = import_character(Actor(member, _key(request)), newcomer=newcomer)
    except Refusal as why:
        return _show(request, member, why)
    made = entry and entry.created(Character)
    return redirect("sheet", campaign_id, made) if made else redirect("party", campaign_id)


@page
def _downloads(request: HttpRequest, member: Member) -> HttpResponse:
    return _show(request, member, _turned_away(request, limits.CHARACTER_BYTES))


def _show(request: HttpRequest, member: Member, why: Refusal | None) -> HttpResponse:
    party = list(member.campaign.characters.select_related("owner").order_by("name", "id"))
    party.sort(key=lambda one: (one.retired, bool(one.employer_id), one.owner_id != member.pk))
    context = {"party": party, "employers": {one.employer_id for one in party}}
    context |= _form(request, why, limits.CHARACTER_BYTES)
    response = show(request, member, "exports/export.html", **context)
    response.status_code = why.status if why else 200
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def import_page(request: HttpRequest) -> HttpResponse:
    if (me := signed_in(request)) is None:
        return redirect_to_login(request.path)
    # The same people who may start a campaign: one whose referee lived in a cookie could be lost.
    allowed = accounts.may_start_campaigns(me)
    why = _turned_away(request, limits.CAMPAIGN_BYTES)
    if request.method == "POST" and allowed:
        try:
            stream = _upload(request, limits.CAMPAIGN_BYTES)
            return redirect("table", import_campaign(me, stream, key=_key(request)).campaign_id)
        except Refusal as refusal:
            why = refusal
    status = why.status if why else 403 if request.method == "POST" else 200
    context = _form(request, why, limits.CAMPAIGN_BYTES) | {"allowed": allowed}
    return render(request, "exports/import.html", context, status=status)


@page
def download_campaign(request: HttpRequest, member: Member) -> HttpResponse:
    name = member.campaign.name + ("" if member.is_referee else " player copy")
    return _download(name, *campaign_file(member))


@page
def download_character(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    retinue = request.GET.get("retinue") == "1"
    name = find(member.campaign, character_id).name + " and retinue" * retinue
    return _download(name, character_file(member, character_id, retinue=retinue), "json")


@page
def download_recap(request: HttpRequest, member: Member) -> HttpResponse:
    return _download(f"{member.campaign.name} recap", recap(member).encode(), "md")


def _download(name: str, content: bytes, ending: str) -> HttpResponse:
    called = f"{slugify(name, allow_unicode=True) or 'retinue'}.{ending}"
    headers = {"Content-Disposition": content_disposition_header(True, called)}
    return HttpResponse(content, content_type=_TYPES[ending], headers=headers)


def _upload(request: HttpRequest, most: int) -> IO[bytes]:
    upload = request.FILES.get("file")
    if upload is None or upload.file is None:
        raise Refusal("Choose a file.")
    if (upload.size or 0) > most:
        raise _too_large(most)
    return upload.file


def _key(request: HttpRequest) -> str | None:
    return read_form(UploadForm, request.POST)["key"] or None


def _turned_away(request: HttpRequest, most: int) -> Refusal | None:
    """See `within_size` in retinue/hosting/sizes.py."""
    return _too_large(most) if "too_large" in request.GET else None


def _too_large(most: int) -> Refusal:
    return TooLarge(f"The file is larger than {most:,} bytes. Compress it with gzip and try again.")


def _form(request: HttpRequest, why: Refusal | None, most: int) -> dict[str, Any]:
    upload = request.FILES.get("file")
    return {"why": why, "file": upload, "key": token_urlsafe(16), "megabytes": most // 10**6}
