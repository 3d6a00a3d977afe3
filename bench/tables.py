"""Fills a database with campaigns in mid-fight, and prints how to sit at each, as JSON.

`python -m bench.tables CAMPAIGNS SCREENS CHARACTERS`, with a server's variables.
"""

import json
import os
import sys
from typing import Any

import django


def table(number: int, screens: int, characters: int) -> dict[str, Any]:
    from django.test import Client

    from campaigns.journal.action import Actor
    from campaigns.services.accounts import create_guest
    from campaigns.services.seats import found_campaign, join
    from characters.models import Rank
    from characters.three_stat.creation import Calling, create_character, hire
    from combat.bestiary.summons import Call, summon
    from combat.three_stat import rounds
    from rules.three_stat.classes import CLASSES
    from rules.three_stat.kits import KITS

    referee = found_campaign(create_guest(name="Referee"), name=f"Table {number}")
    campaign = referee.campaign
    token = campaign.invitation or ""
    players = [join(None, token=token, name=f"Player {n}") for n in range(1, screens)]
    heroes = []
    for at, player in enumerate(players):
        calling = Calling(CLASSES["Fighter"], 4, KITS["Fighter"], list(Rank)[at % 3])
        create_character(Actor(player), calling=calling)
        heroes.append(player.characters.get())
        if henchmen := len(range(at, characters, len(players))) - 1:
            hire(Actor(player), employer_id=heroes[-1].pk, count=henchmen, calling=calling)
    encounter_id = None
    for name, count, hd in (("goblins", 14, "1"), ("giants", 3, "100")):
        call = Call(str(count), name, figures={"hd": hd})
        summon(Actor(referee), call=call, hidden=False, encounter_id=encounter_id)
        encounter_id = campaign.encounters.get().pk
    encounter = campaign.encounters.get()
    rounds.start(Actor(referee), encounter_id=encounter.pk)
    sessions = []
    for member in (referee, *players):
        browser = Client()
        browser.force_login(member.account)
        sessions.append(browser.cookies["retinue_session"].value)
    return {
        "here": campaign.get_absolute_url(),
        "sessions": sessions,
        "heroes": [hero.key for hero in heroes],
        "foes": list(encounter.groups.all())[-1].key,
    }


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "retinue.settings"
    django.setup()
    from django.db import connection, transaction

    campaigns, screens, characters = map(int, sys.argv[1:])
    tables = []
    for number in range(campaigns):
        with transaction.atomic():
            tables.append(table(number, screens, characters))
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")  # as a database that grew over months would have been
    print(json.dumps(tables))


if __name__ == "__main__":
    main()
