"""Campaigns in mid-fight, made by the same services that people use."""

from itertools import cycle, islice
from typing import Any

from django.test import Client

from bench.fill import Shape
from campaigns.journal.action import Actor
from campaigns.models import Campaign, Entry, Game, Member, Touch
from campaigns.services.accounts import create_guest
from campaigns.services.seats import found_campaign, join
from characters.limits import HIRED_AT_ONCE
from characters.models import Rank, Weapon
from characters.nine_stat import creation as nine_stat
from characters.three_stat import creation as three_stat
from combat.bestiary.summons import Call, summon
from combat.models import FoeKind
from combat.nine_stat import rounds as nine_stat_rounds
from combat.nine_stat.monsters import add_foes
from combat.three_stat import rounds as three_stat_rounds
from rules.dice import RandomDice
from rules.nine_stat.creature import STATS
from rules.table_dice import TableDice
from rules.three_stat.classes import CLASSES
from rules.three_stat.kits import KITS

CALLINGS = ("Fighter", "Cleric", "Thief", "Magic-User")
COPIED_AT_ONCE = 5_000
SEED = 0


def table(shape: Shape) -> dict[str, Any]:
    referee = found_campaign(create_guest(name="Referee"), name="The bench", game=shape.game)
    campaign = referee.campaign
    token = campaign.invitation or ""
    players = [join(None, token=token, name=f"Player {n}") for n in range(1, shape.screens)]
    for at, player in enumerate(players):
        _muster(player, at, len(range(at, shape.characters, len(players))))
    _open_the_fight(referee, shape)
    _lengthen_journal(campaign, shape.entries)
    sessions = []
    for member in (referee, *players):
        browser = Client()
        browser.force_login(member.account)
        sessions.append(browser.cookies["retinue_session"].value)
    return {
        "here": campaign.get_absolute_url(),
        "sessions": sessions,
        "heroes": [player.characters.get(employer=None).key for player in players],
        "retinues": [[one.key for one in player.characters.all()] for player in players],
        "party": [one.key for one in campaign.characters.all()],
        "groups": [group.key for group in campaign.encounters.get().groups.all()],
    }


def _actor(member: Member) -> Actor:
    """With the same dice at every table, so that two tables differ only in their shape."""
    return Actor(member, dice=TableDice(RandomDice(SEED)))


def _muster(player: Member, at: int, size: int) -> None:
    creation: Any
    calling: object
    rank = list(Rank)[at % len(Rank)]
    if player.campaign.game == Game.THREE_STAT:
        name = CALLINGS[at % len(CALLINGS)]
        creation, calling = three_stat, three_stat.Calling(CLASSES[name], 4, KITS[name], rank)
    else:
        sword = Weapon.objects.get(campaign=player.campaign, name="Sword")
        stats = dict.fromkeys(STATS, 12)
        creation = nine_stat
        calling = nine_stat.Calling(stats, "Knight", "Human", 3, False, sword.pk, rank)
    creation.create_character(_actor(player), calling=calling)
    leader = player.characters.get()
    for hired in range(1, size, HIRED_AT_ONCE):
        count = min(HIRED_AT_ONCE, size - hired)
        creation.hire(_actor(player), employer_id=leader.pk, count=count, calling=calling)


def _open_the_fight(referee: Member, shape: Shape) -> None:
    campaign, encounter_id = referee.campaign, None
    for name, count, hd in shape.foes:
        placing: dict[str, Any] = {"hidden": False, "encounter_id": encounter_id}
        if shape.game == Game.THREE_STAT:
            summon(_actor(referee), call=Call(str(count), name, figures={"hd": str(hd)}), **placing)
        else:
            kind = FoeKind.objects.get(campaign=campaign, name="Bandit")
            add_foes(_actor(referee), name=name, count=count, kind_id=kind.pk, **placing)
        encounter_id = campaign.encounters.get().pk
    start = three_stat_rounds.start if shape.game == Game.THREE_STAT else nine_stat_rounds.start
    start(_actor(referee), encounter_id=campaign.encounters.get().pk)


def _lengthen_journal(campaign: Campaign, length: int) -> None:
    """With copies of its own entries and their index rows. Playing so many would take an hour."""
    campaign.refresh_from_db()
    originals = cycle(campaign.entries.prefetch_related("touches"))
    while campaign.revision < length:
        batch = list(islice(originals, min(COPIED_AT_ONCE, length - campaign.revision)))
        copies = Entry.objects.bulk_create(
            Entry(
                campaign=campaign,
                number=number,
                author_id=one.author_id,
                story=one.story,
                rolls=one.rolls,
                changes=one.changes[:3],
            )
            for number, one in enumerate(batch, campaign.revision + 1)
        )
        Touch.objects.bulk_create(
            Touch(entry=copy, row=touch.row, fields=touch.fields)
            for copy, one in zip(copies, batch, strict=True)
            for touch in list(one.touches.all())[:3]
        )
        campaign.revision += len(batch)
    campaign.save(update_fields=["revision"])
