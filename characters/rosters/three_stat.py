"""Recruits into 3-stat sheets, and back."""

from django.db.models import QuerySet

from campaigns.journal.action import Action
from characters.models import Character
from characters.rosters.arrivals import Arrival
from characters.rosters.rows import recruit_of
from characters.services.belongings import new_item
from characters.three_stat.creation import Calling, enrol
from characters.three_stat.sheets import load_sheets
from rules.rosters.recruit import Recruit
from rules.rosters.things import Thing
from rules.rosters.three_stat import FIELDS
from rules.three_stat.classes import Class, Column
from rules.three_stat.creation import Scores

EXAMPLE = """\
Name, Player, Class, Level, PHY, MEN, SPR, Armour, Gold, Employer, Items
Galadan, Ana, Fighter, 4, 3, 1, 2, heavy, 120, , "sword, torches (6)"
Jory, , Normal Human, 0, 1, 2, 3, none, 2, Galadan, lantern"""


def enlist(action: Action, arrivals: list[Arrival]) -> None:
    items = []
    for arrival in arrivals:
        recruit, character, sheet = arrival.recruit, arrival.character, arrival.recruit.sheet
        of_class = Class(recruit.class_name, Column(sheet["column"]))
        scores = Scores(*(sheet[score] for score in Scores._fields))
        enrol(action, Calling(of_class, recruit.level, rank=recruit.rank), [(character, scores)])
        action.write(character.three_stat, **sheet)
        items += [new_item(character, thing.gear) for thing in recruit.things]
    action.create(items)


def describe(characters: QuerySet[Character]) -> dict[Character, Recruit]:
    fields = (*Scores._fields, "column", *FIELDS)
    return {
        one: recruit_of(
            one,
            [Thing(item.gear) for item in sheet.items],
            {name: getattr(one.three_stat, name) for name in fields},
        )
        for sheet in load_sheets(characters)
        for one in [sheet.character]
    }
