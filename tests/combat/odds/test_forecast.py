import re
import subprocess
import sys
from threading import Event

from characters.models import Character
from combat.odds import forecaster, worker
from rules.forecast.fight import UNTIL_REMOVED, Combatant, Fight, Group, Turn
from rules.forecast.figures import ThreeStat
from rules.three_stat.initiative import Sides
from rules.three_stat.morale import Trigger


def forecast(table):
    return table.referee.reads(f"encounters/{table.encounter.pk}/forecast/")


def duel(hp=1):
    one = ThreeStat(hp, hp, 0, 1, 1, 1)
    return worker.Job((Fight((Combatant("c1", one),), (Group("g1", (Combatant("f1", one),)),)),))


def test_a_prepared_duel_comes_out_as_it_should(table, played):
    table.player.makes("Odo", (1, 1, 1), level=0)
    table.foes("orc", morale=12)
    with table.unchanged():
        said = forecast(table)
    # Even sides. Both fall in one fight of 30, which is a defeat, and they share the rest.
    assert abs(int(re.search(r"Party wins (\d+)%", said)[1]) - 48) <= 2
    assert "Most at risk: Odo" in said
    assert re.search(r"±1.0% · about \d more rounds", said)
    assert re.search(r"%0 die\s*\d+%1 dies", said)
    assert "10,000 fights from here. Assumes no spells or retreat. Details" in said


def test_a_running_fight_is_played_from_where_it_stands(table, played):
    hero = table.galadan()
    archer = table.player.makes("Pike", items=["short bow", "arrows"], rank=3)
    cook = table.player.makes("Cook")
    Character.objects.filter(pk=cook.pk).update(in_camp=True)
    ghouls = table.foes("4 ghouls", hd="2", rider="paralysis", morale=9)
    dead, fled, *_ = ghouls.foes.all()
    table.starts("2 5")
    table.referee.does("hp/", whom=dead.key, by=-9)
    table.referee.does("morale/", dice="1 1")
    table.referee.does("condition/", whom=fled.key, condition="fled")
    table.referee.does("condition/", whom=hero.key, condition="held", lasts="3 rounds")
    table.referee.does("fight/next/")
    forecast(table)

    (fight,) = played[0].fights
    (group,) = fight.groups
    assert [(o.key, o.rank, o.figures.ranged, o.helpless_for, o.turn) for o in fight.party] == [
        (hero.key, 1, False, 3, Turn.TO_COME),
        (archer.key, 3, True, 0, Turn.TO_COME),
    ]
    assert fight.sides == Sides(2, 5)
    assert [one.standing for one in group.members] == [False, False, True, True]
    assert group.members[1].helpless_for == UNTIL_REMOVED
    assert {one.turn for one in group.members} == {Turn.OVER}
    assert group.members[2].figures.rider.name == "paralysis"
    morale = group.morale
    assert (morale.score, morale.passes, morale.checked) == (9, 1, {Trigger.FIRST_DEATH})


def test_the_9_stat_game_is_played_both_ways_from_the_present_turn(nine, played):
    nine.hero("Wren"), nine.hero("Odo"), nine.foes("2 orcs", stability=2, vitality=2)
    nine.starts("15 10 2")
    nine.next()
    assert re.search("Foes spread out.* fall.*Foes gang up.* fall", forecast(nine))
    spread, ganged = played[0].fights
    assert (spread.foes_gang_up, ganged.foes_gang_up) == (False, True)
    assert [one.turn for one in spread.everyone] == [Turn.OVER, Turn.BEGUN, *[Turn.TO_COME] * 2]
    assert [one.initiative for one in (*spread.party, *spread.groups)] == [15, 10, 2]


def test_only_a_change_to_the_fight_plays_it_again(table, played):
    hero = table.galadan()
    table.foes("2 orcs")
    forecast(table)
    table.referee.does("note/", text="Torches gutter")
    table.referee.edits(hero, "name", "Galahad")
    table.referee.does(f"characters/{hero.pk}/coins/", field="gp", by=1)
    forecast(table)
    assert len(played) == 1
    table.referee.does("hp/", whom=hero.key, by=-5)
    assert "Most at risk: Galahad" in forecast(table)
    assert len(played) == 2


def test_nothing_is_played_without_two_sides(table, played):
    orc = table.foes("orc")
    assert forecast(table) == "Nobody in the party is standing, outside the camp."
    table.galadan()
    table.starts()
    table.referee.does("hp/", whom=orc.key, by=-1)
    assert forecast(table) == "No foe is standing."
    assert not played


def test_scaling_offers_actions_that_set_the_number(table, played):
    table.galadan()
    table.foes("troll", hd="3")
    orcs = table.foes("8 orcs")
    for wanted in (12, 3):
        path = f"encounters/{table.encounter.pk}/scale/?group={orcs.key}"
        pattern = rf'data-post="{table.url}(\S+)" ([^>]*) aria-label="Set Orcs to {wanted}"'
        action, given = re.search(pattern, table.referee.get(path).text).groups()
        given = dict(re.findall(r'([\w-]+)="(.*?)"', given))
        table.referee.does(action, count=given.get("value", ""), whom=given.get("data-whom", ""))
        assert orcs.foes.count() == wanted
    assert "not in this fight" in table.referee.reads(path + "0")


def test_players_pages_have_no_forecast(table):
    table.galadan(), table.foes("orc"), table.starts()
    assert "data-forecast" in table.referee.get("encounter/").text
    assert "data-forecast" not in table.player.get("encounter/").text


def test_one_job_is_played_at_a_time_and_nobody_queues(monkeypatch):
    go, begun = Event(), []
    monkeypatch.setattr(forecaster, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(forecaster, "play_apart", lambda j: (begun.append(j), go.wait(), [])[-1])
    one = forecaster.Forecaster()
    assert [one.result(job) for job in (duel(), duel(2), duel())] == [None] * 3
    go.set()
    monkeypatch.setattr(forecaster, "PATIENCE_SECONDS", None)
    assert one.result(duel()) == []
    assert begun == [duel()]


def test_a_process_apart_gives_the_same_forecast():
    assert forecaster.play_apart(duel()) == worker.play(duel())


def test_a_forecast_that_overruns_is_stopped_and_can_be_tried_again(monkeypatch):
    monkeypatch.setattr(forecaster, "PATIENCE_SECONDS", None)
    one = forecaster.Forecaster()
    with monkeypatch.context() as hurried:
        hurried.setattr(forecaster, "MOST_SECONDS", 0)
        assert one.result(duel()) == forecaster.FAILED
    assert one.result(duel()) == worker.play(duel())


def test_the_server_starts_without_numpy(env):
    script = "import sys, retinue.asgi, retinue.urls; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], env=env).returncode == 0
