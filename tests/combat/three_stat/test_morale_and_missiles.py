from tests.table import fresh, hp, keys


def prompt(table):
    page = table.referee.reads("encounter/")
    return page.split("Morale: ")[1].split(" Check")[0] if "Morale: " in page else None


def kill(table, group, count):
    table.referee.does("hp/", whom=keys(*group.foes.filter(hp__gt=0)[:count]), by=-9)


def test_morale_is_prompted_at_first_death_and_half_losses(table):
    table.galadan()
    orcs, skeleton = table.foes("5 orcs", morale=8), table.foes("skeleton", morale=12)
    table.foes("10 lurkers", in_sight="")
    table.starts()
    assert prompt(table) is None
    kill(table, orcs, 1)
    assert prompt(table) == "first death"
    assert "Orcs 4 4 v 8 → holds" in table.referee.does("morale/", dice="4 4")
    assert "Orcs → holds" in table.player.reads("journal/")
    kill(table, orcs, 1)
    assert prompt(table) is None
    kill(table, orcs, 1)
    assert prompt(table) == "half are down"
    assert "v 6 → breaks" in table.referee.does("morale/", modifier=-2, dice="3 4")
    assert "Morale broken" in table.referee.reads("encounter/")
    assert "2 Orcs surrender" in table.referee.does(f"groups/{orcs.pk}/rout/", way="surrender")
    assert "1 standing" in table.player.reads("encounter/")
    hero = table.campaign.characters.get()
    table.player.does("attack/", who=hero.key, whom=keys(orcs, skeleton), dice="1s")
    assert hp(orcs, skeleton) == [0, 0, 0, 1, 1, 0]


def test_after_two_passes_there_are_no_more_checks(table):
    orcs = table.foes("4 orcs")
    table.starts()
    for _ in range(2):
        table.referee.does("morale/", whom=orcs.key, dice="1 1")
    kill(table, orcs, 2)
    assert prompt(table) is None
    assert "held twice" in table.referee.is_refused("morale/")


def test_a_prompt_can_be_skipped(table):
    orcs = table.foes("4 orcs")
    table.starts()
    kill(table, orcs, 2)
    table.referee.does("morale/waive/", side="foes")
    assert prompt(table) is None


def test_a_surprised_side_loses_the_first_round(table):
    hero, orc = table.galadan(), table.foes("orc")
    table.starts("2 3 4 4", surprises="1")
    assert "party 2 foes 3 → the party is surprised" in table.player.reads("journal/")
    assert "Galadan is surprised" in table.player.is_refused("attack/", who=hero.key, whom=orc.key)
    table.referee.does("fight/next/", dice="6 1")
    assert "both sides" in table.referee.does("surprise/", foes=4, dice="1 4")
    table.player.does("attack/", who=hero.key, whom=orc.key, dice="1s")


def test_a_reaction_is_the_referees_to_know(table):
    assert "5 6 +1 → friendly" in table.referee.does("reaction/", modifier=1, dice="5 6")
    assert "friendly" not in table.player.reads("journal/")


def test_shooting_spends_ammunition(table):
    archer = table.player.makes("Archer", items=["short bow", "arrows (1)"])
    thrower, fighter = table.player.makes("Thrower", items=["javelin"]), table.galadan()
    ogre = table.foes("ogre", hd="9")
    table.starts()
    table.player.does(
        "attack/", who=keys(archer, thrower, fighter), whom=ogre.key, shoot=1, dice="1s 1s"
    )
    told = table.player.reads("journal/")
    assert "Archer and Thrower shoot at Ogre" in told
    assert "Arrows −1 out of ammunition Archer Galadan: nothing to shoot" in told
    assert (fresh(fighter).acted_at, thrower.items.count(), archer.items.count()) == (None, 1, 1)
    assert "something to shoot" in table.player.is_refused(
        "attack/", who=archer.key, whom=ogre.key, shoot=1
    )
