"""A character's file into a campaign, as one entry."""

from dataclasses import dataclass
from typing import IO, Any, TypeVar

from campaigns.errors import Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import bold, tag
from campaigns.models import Game, Tracked
from characters import limits as sheet_limits
from characters import models
from characters.models.character import UNPLACED
from characters.nine_stat.shelves import shelf_for
from characters.nine_stat.spellbook import why_barred
from characters.services.party import owner_for
from characters.services.room import require_room
from characters.three_stat.grimoire import grimoire, rely_on
from combat.nine_stat.library import MOST_ON_A_SHELF
from retinue.exports import limits, shapes
from retinue.exports.character_out import EARLIER
from retinue.exports.checking import CHARACTER, Rows, check_rows
from retinue.exports.reading import CHARACTER_FILE, read_file
from retinue.exports.tables import CAMPAIGN, Row, table_of
from rules.three_stat.classic_spells import CLASSIC_SPELLS
from rules.words import counted, listed

Kind = TypeVar("Kind", bound=Tracked)
Shelved = TypeVar("Shelved", bound=models.LibraryRow)
# What belonged to a fight or a party that they have left.
_ON_ARRIVAL: Row = {"acted_at": None, "initiative": None, "place": UNPLACED, "loot": {}}
_AT_EASE: Row = {"turn_began": None, "spent": [], "trigger": "", "parrying": False, "focus": None}


@dataclass(frozen=True)
class Newcomer:
    rows: Rows
    character_id: int
    story: list[str]

    def of(self, model: type[Tracked]) -> list[Row]:
        return [row for row in self.rows[table_of(model).label] if not row["deleted"]]


def read_newcomer(stream: IO[bytes]) -> Newcomer:
    file = read_file(stream, CHARACTER_FILE)
    rows = check_rows(file)
    chosen, story = file.head.get("character"), file.head.get("story", [])
    if type(chosen) is not int or chosen not in [row["id"] for row in rows[CHARACTER]]:
        raise shapes.damaged("its “character” is not one of its characters")
    if any(row.get("deleted") for table in rows.values() for row in table):
        raise shapes.damaged("it has a row that was deleted")
    try:
        shapes.each(shapes.text(), most=limits.STORY // 10)(story, {})
    except shapes.Misfit as misfit:
        raise shapes.damaged(f"in its story, {misfit}") from None
    if sum(map(len, story)) > limits.STORY:
        raise Refusal(f"A character’s story holds at most {limits.STORY:,} characters.")
    return Newcomer(rows, chosen, story)


@journalled
def import_character(action: Action, *, newcomer: Newcomer) -> None:
    (home,) = newcomer.rows[CAMPAIGN]
    if home["game"] != action.campaign.game:
        raise Refusal(
            f"This is a character of the {Game(home['game']).label} game, and this campaign "
            f"plays the {Game(action.campaign.game).label} game."
        )
    require_room(action.campaign, len(newcomer.of(models.Character)))
    arrival = _Arrival(action, newcomer, action.campaign.clock - home["clock"])
    arrival.enrol()
    {Game.THREE_STAT: arrival.three_stat, Game.NINE_STAT: arrival.nine_stat}[home["game"]]()
    first, *retinue = arrival.party.values()
    more = f", with {counted(len(retinue), 'retainer')}" if retinue else None
    action.tell(bold(first.name), " arrives from ", bold(home["name"]), more)
    if arrival.lost:
        why = f" {listed(sorted(arrival.lost))}. A referee can add them."
        action.lines.append([tag("left behind", "warning"), why])
    action.details += [EARLIER, *newcomer.story] if newcomer.story else []


class _Arrival:
    """`shift` moves a time from the clock of the campaign that they left to this one's."""

    def __init__(self, action: Action, newcomer: Newcomer, shift: int) -> None:
        self.action, self.newcomer, self.shift = action, newcomer, shift
        self.party: dict[int, models.Character] = {}
        self.items: dict[int, models.Item] = {}
        self.lost: set[str] = set()

    def enrol(self) -> None:
        action, owner = self.action, owner_for(self.action, None)
        rows = self.newcomer.of(models.Character)
        for row in sorted(rows, key=lambda row: row["id"] != self.newcomer.character_id):
            held = [one | self._later(one, "ends_at") for one in row["conditions"]]
            self.party[row["id"]] = _new(
                models.Character, row | _ON_ARRIVAL, campaign=action.campaign, owner=owner
            )
            self.party[row["id"]].conditions = held
        action.create(list(self.party.values()))
        for row in rows:
            if employer := self.party.get(row["employer_id"]):
                action.write(self.party[row["id"]], employer_id=employer.pk)
        for row in self.newcomer.of(models.Item):
            if holder := self.party.get(row["holder_id"]):
                self.items[row["id"]] = _new(models.Item, row | {"loot": False}, holder=holder)
        action.create(list(self.items.values()))

    def three_stat(self) -> None:
        self.action.create(
            [
                self._part(models.ThreeStatSheet, row | self._later(row, "burns_until", "died_at"))
                for row in self.newcomer.of(models.ThreeStatSheet)
            ]
        )
        slugs, book = self._slugs(), {}
        for row in self.newcomer.of(models.BookSpell):
            if slug := slugs.get(row["slug"]):
                book[row["character_id"], slug] = self._part(models.BookSpell, row | {"slug": slug})
        for slug in {slug for _, slug in book}:
            rely_on(self.action, slug)
        self.action.create(list(book.values()))

    def nine_stat(self) -> None:
        minds, spells = self._shelved(models.Mind), self._shelved(models.Spell)
        sheets, known = [], {}
        for row in self.newcomer.of(models.NineStatSheet):
            now = row | _AT_EASE | {"seat": None} | self._later(row, "alone_since")
            held = {"weapon": self.items.get(row["weapon_id"]), "mind": minds.get(row["mind_id"])}
            sheets.append(self._part(models.NineStatSheet, now, **held))
        self.action.create(sheets)
        for row in self.newcomer.of(models.KnownSpell):
            if not (spell := spells.get(row["spell_id"])):
                continue
            character = self.party[row["character_id"]]
            if why_barred(character, spell) and not self.action.member.is_referee:
                self.lost.add(spell.name)
                continue
            copies = {"copies": row["copies"] if spell.multi_use else min(row["copies"], 1)}
            known[character, spell] = self._part(models.KnownSpell, row | copies, spell=spell)
        self.action.create(list(known.values()))

    def _slugs(self) -> dict[str, str]:
        """A classic is this campaign's version of it. Any other spell is found by its name."""
        campaign, slugs = self.action.campaign, {slug: slug for slug in CLASSIC_SPELLS}
        here = {spell.name.casefold(): slug for slug, spell in grimoire(campaign).items()}
        room = (
            sheet_limits.OWN_SPELLS
            - models.ThreeStatSpell.objects.filter(campaign=campaign).count()
        )
        added: list[models.ThreeStatSpell] = []
        for row in self.newcomer.of(models.ThreeStatSpell):
            if row["slug"] in slugs:
                continue
            if found := here.get(row["name"].casefold()):
                slugs[row["slug"]] = found
            elif self.action.member.is_referee and len(added) < room:
                slug = slugs[row["slug"]] = f"own-{campaign.revision}-{len(added)}"
                added.append(_new(models.ThreeStatSpell, row | {"slug": slug}, campaign=campaign))
            else:
                self.lost.add(row["name"])
        self.action.create(added)
        return slugs

    def _shelved(self, model: type[Shelved]) -> dict[int, Shelved]:
        """Found in the library by name. Only a referee's import adds to the library."""
        shelf = list(shelf_for(self.action.member, model))
        here, found = {one.name.casefold(): one for one in reversed(shelf)}, {}
        added: list[Shelved] = []
        for row in self.newcomer.of(model):
            if namesake := here.get(row["name"].casefold()):
                found[row["id"]] = namesake
            elif self.action.member.is_referee and len(shelf) + len(added) < MOST_ON_A_SHELF:
                found[row["id"]] = _new(model, row, campaign=self.action.campaign)
                added.append(found[row["id"]])
            else:
                self.lost.add(row["name"])
        self.action.create(added)
        return found

    def _part(self, model: type[Kind], row: Row, **related: Any) -> Kind:
        return _new(model, row, character=self.party[row["character_id"]], **related)

    def _later(self, row: Row, *times: str) -> Row:
        return {name: max(0, row[name] + self.shift) for name in times if row.get(name) is not None}


def _new(model: type[Kind], row: Row, **related: Any) -> Kind:
    """None of the file's ids is kept."""
    columns = table_of(model).columns.items()
    plain = [name for name, field in columns if not (field.primary_key or field.is_relation)]
    return model(**{name: row[name] for name in plain}, **related)
