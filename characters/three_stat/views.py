from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.errors import Missing
from campaigns.fields import read_edit, read_form
from campaigns.journal import reading
from campaigns.journal.action import Actor
from campaigns.models import Entry, Member
from campaigns.web import Outcome, acts, go_to, page, show
from characters.models import Character, Rank
from characters.three_stat import creation, display, editing, forms
from characters.three_stat.sheets import load_sheets
from rules.conditions import COMMON
from rules.three_stat.catalogue import CATALOGUE, KITS
from rules.three_stat.classes import CLASSES, Column
from rules.three_stat.creation import ARRAYS, Scores
from rules.three_stat.encumbrance import MOST_WEIGHT, Kind

_CHOICES = {
    "classes": list(CLASSES),
    "columns": list(Column),
    "rank_choices": Rank.choices,
    "conditions": COMMON,
}


@page
def party(request: HttpRequest, member: Member) -> HttpResponse:
    characters = member.campaign.characters.select_related("owner", "employer")
    everyone = display.rows(member, load_sheets(characters))
    return show(
        request,
        member,
        "three_stat/party.html",
        retired=[row for row in everyone if row.character.retired],
        entries=reading.latest(member),
        **display.in_ranks([row for row in everyone if not row.character.retired]),
        **_CHOICES,
    )


@page
def sheet(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    campaign = member.campaign
    wanted = Character.everything.filter(campaign=campaign, pk=character_id)
    if not (found := load_sheets(wanted.select_related("owner", "employer"))):
        raise Missing("There is no such character.")
    (row,) = display.rows(member, found)
    entries = reading.latest(member, about=row.character)
    if row.character.deleted:
        return show(request, member, "characters/deleted.html", who=row.character, entries=entries)
    others = list(campaign.characters.exclude(pk=character_id).order_by("name"))
    employers = (one for one in others if one.is_played_by(member) or one == row.character.employer)
    return show(
        request,
        member,
        "three_stat/sheet.html",
        row=row,
        who=row.character,
        playing=row.mine and not row.character.retired,
        stats=row.character.three_stat,
        scores={name: getattr(row.character.three_stat, name) for name in Scores._fields},
        profile=row.profile,
        slots=display.slots(found[0]),
        treasure=[item for item in found[0].items if item.kind == Kind.TREASURE],
        most_weight=MOST_WEIGHT,
        catalogue=sorted(CATALOGUE),
        kinds=list(Kind),
        others=[one for one in others if not one.retired],
        employers=list(employers),
        henchmen=[one for one in others if one.employer_id == character_id],
        members=campaign.members.all(),
        entries=entries,
        **_CHOICES,
    )


@page
def new_character(request: HttpRequest, member: Member) -> HttpResponse:
    choices = {"arrays": ARRAYS, "members": member.campaign.members.all(), **_CHOICES}
    return show(request, member, "three_stat/new_character.html", kits=_kits(), **choices)


@page
def new_henchmen(request: HttpRequest, member: Member) -> HttpResponse:
    able = member.campaign.characters.filter(retired=False, hp__gt=0).order_by("id")
    mine = sorted((c for c in able if c.is_played_by(member)), key=lambda c: bool(c.employer_id))
    choices = {"employers": mine, "chosen": request.GET.get("employer"), **_CHOICES}
    return show(request, member, "three_stat/new_henchmen.html", kits=_kits(), **choices)


@acts
def create(request: HttpRequest, actor: Actor) -> Outcome:
    given = read_form(forms.CharacterForm, request.POST)
    return _to_new_sheet(creation.create_character(actor, **given))


@acts
def hire(request: HttpRequest, actor: Actor) -> Outcome:
    creation.hire(actor, **read_form(forms.HireForm, request.POST))
    return go_to(actor.member.campaign.get_absolute_url())


@acts
def duplicate(request: HttpRequest, actor: Actor, character_id: int) -> Outcome:
    return _to_new_sheet(creation.duplicate(actor, character_id=character_id))


@acts
def edit(request: HttpRequest, actor: Actor, character_id: int) -> Outcome:
    change = read_edit(forms.SHEET_FIELDS, request.POST)
    return editing.edit_sheet(actor, character_id=character_id, edit=change)


@acts
def answer_twos(request: HttpRequest, actor: Actor, character_id: int) -> Outcome:
    given = read_form(forms.TwosForm, request.POST)
    return editing.answer_twos(actor, character_id=character_id, **given)


def _kits() -> dict[str, str]:
    return {kit: ", ".join(gear.name.lower() for gear in KITS[kit]) for kit in KITS}


def _to_new_sheet(entry: Entry | None) -> Outcome:
    made = entry.created(Character) if entry else None
    return go_to(reverse("sheet", args=[entry.campaign_id, made])) if entry and made else entry
