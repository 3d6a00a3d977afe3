"""Sheets shaped for the templates."""

from collections.abc import Container, Iterable

from campaigns.live.shared import shared
from campaigns.models import Member
from characters import display
from characters.models import Character
from characters.three_stat.grimoire import grimoire
from characters.three_stat.sheets import Sheet, career_of
from characters.three_stat.spellbook import all_books, school_for, slots_filled, slots_for
from rules.clock import time_left
from rules.three_stat.classes import shorthand
from rules.three_stat.creation import Scores


def rows(member: Member, sheets: Iterable[Sheet], owed: Container[str] = ()) -> list[display.Row]:
    here, now = member.campaign.get_absolute_url(), member.campaign.clock
    spells = shared(all_books, member.campaign)
    return [
        display.row(member, here, one, sheet.profile.load, owed=one.key in owed)
        | {
            "profile": sheet.profile,
            "things": sheet.items,
            "short": shorthand(one.class_name, one.level),
            "scores": {name: getattr(one.three_stat, name) for name in Scores._fields},
            "flame": burning and f"{one.three_stat.flame} {time_left(burning)}",
            "book": [
                (known, spell, spell.summary(one.level)) for known, spell in spells.get(one.pk, ())
            ],
            "ready": sum(known.ready for known, _ in spells.get(one.pk, ())),
        }
        for sheet in sheets
        for one, burning in [(sheet.character, sheet.character.three_stat.burns_for(now))]
    ]


def sheet_extras(member: Member, row: display.Row) -> display.Row:
    who: Character = row["character"]
    school, slots = school_for(who), slots_for(who)
    filled = slots_filled((known, spell) for known, spell, _ in row["book"])
    known = {known.slug for known, *_ in row["book"]}
    unknown = (
        [
            {"slug": slug, "name": spell.name, "level": f"Level {spell.level}"}
            for slug, spell in sorted(
                grimoire(member.campaign).items(), key=lambda p: (p[1].level, p[1].name)
            )
            if spell.school == school and slug not in known
        ]
        if school
        else []
    )
    return {
        "school": school,
        "spell_slots": [(n, filled[n], slots.get(n, 0)) for n in sorted({*slots, *filled})],
        "unknown_spells": unknown,
        "next_level_at": career_of(who).next_level_at,
    }
