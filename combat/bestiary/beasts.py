"""The bestiary as it stands: the classics, overlaid by what a campaign has changed or added."""

import re
from contextlib import suppress
from copy import copy
from functools import cache

from django.utils.text import slugify

from campaigns import limits
from campaigns.errors import Missing
from campaigns.models import Campaign
from combat.models import Beast
from rules.errors import Unreadable
from rules.statblocks import Monster
from rules.three_stat.classics import CLASSICS
from rules.three_stat.conversion import attack_count
from rules.three_stat.morale import DEFAULT_MORALE
from rules.words import one_and_many

MOST_XP = 999_999
_FIELDS = {"ac": "armour"}


def beast_of(monster: Monster) -> Beast:
    """Unsaved. A printed figure too long to keep gives way to its converted number."""

    def kept(printed: str, number: int) -> str:
        return printed if 0 < len(printed) <= limits.NAME else str(number)

    routine = monster.printed_attacks
    without_damage = re.sub(r" ?\([^()]*\)", "", routine)
    with suppress(Unreadable):
        if len(routine) > limits.NAME and attack_count(without_damage) == monster.attacks:
            routine = without_damage

    doubts: dict[str, str] = {}
    for doubt in monster.warnings:
        field = _FIELDS.get(doubt.field, doubt.field)
        doubts[field] = f"{doubts.get(field, '')} {doubt.message}".strip()
    if monster.morale is None:
        doubts.setdefault("morale", f"The book gives none; taken as {DEFAULT_MORALE}.")
    npc = monster.class_name and monster.level is not None
    return Beast(
        name=monster.name[: limits.NAME],
        count=monster.count,
        hd=str(monster.level) if npc else kept(monster.printed_hd, monster.hd),
        armour=monster.ac,
        attacks=kept(routine, monster.attacks),
        rider=monster.rider,
        rider_lasts=monster.rider_lasts,
        class_name=monster.class_name,
        morale=monster.morale or DEFAULT_MORALE,
        xp=None if monster.xp is None else min(monster.xp, MOST_XP),
        movement=monster.movement[: limits.NAME],
        abilities="\n".join(one.line for one in monster.abilities)[: limits.LONG_TEXT],
        original=monster.original[: limits.LONG_TEXT],
        doubts=doubts,
    )


@cache
def classics() -> dict[str, Beast]:
    """Shared by every campaign, so never to be written to."""
    beasts = {slugify(monster.name): beast_of(monster) for monster in CLASSICS}
    for slug, beast in beasts.items():
        beast.slug = slug
    return beasts


def bestiary(campaign: Campaign) -> dict[str, Beast]:
    return classics() | {own.slug: own for own in Beast.objects.filter(campaign=campaign)}


def beast_at(campaign: Campaign, slug: str) -> Beast:
    if own := Beast.objects.filter(campaign=campaign, slug=slug).first():
        return own
    if slug in classics():
        return copy(classics()[slug])
    raise Missing("That monster is not in the bestiary.")


def beast_called(campaign: Campaign, name: str) -> Beast | None:
    """The campaign's newest of that name, or else the classic."""
    own = Beast.objects.filter(campaign=campaign).values_list("slug", "name")
    names = {slug: beast.name for slug, beast in classics().items()} | dict(own)
    wanted = _plain(name)
    if not (slugs := [slug for slug in names if _plain(names[slug]) == wanted]):
        return None
    beast = beast_at(campaign, slugs[-1])
    if len(slugs) > 1:
        which = f"The bestiary has {len(slugs)} of this name; these are the newest one’s figures."
        beast.doubts = beast.doubts | {"name": which}
    return beast


def matches(beast: Beast, query: str) -> bool:
    """Every word is somewhere in its name, rider or abilities, or is its HD as in "hd3"."""
    text = f"{beast.name} {one_and_many(beast.name)[1]} {beast.rider} {beast.abilities}".casefold()
    hd = re.match("[0-9]*", beast.hd)
    words = re.sub(r"\bhd +(?=[0-9])", "hd", query.casefold()).split()
    return all(word in text or word == f"hd{hd[0] if hd else ''}" for word in words)


def _plain(name: str) -> list[str]:
    """ "Rats, Giant" and "giant rat" are the same."""
    return sorted(one_and_many(word)[1] for word in re.findall(r"\w+", name.casefold()))
