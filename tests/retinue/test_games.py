import re
from pathlib import Path

from campaigns.models import Game
from campaigns.rulesets import rulesets
from campaigns.urls import routes as in_both
from characters.rosters.clerks import clerks
from combat.odds.oddsmakers import oddsmakers
from retinue.games import GAMES

ROOT = Path(__file__).parents[2]


def test_every_layer_has_been_handed_every_game():
    assert set(GAMES) == set(rulesets) == set(clerks) == set(oddsmakers) == set(Game)


def test_a_game_has_odds_only_for_its_own_routes():
    for parts in GAMES.values():
        assert set(parts.oddsmaker.rolls) <= {route.name for route in [*in_both, *parts.routes]}


def test_no_other_code_chooses_between_the_games():
    """Those that remain list what a file holds, and which demos there are."""
    choosing = {
        file.relative_to(ROOT).as_posix()
        for app in ("campaigns", "characters", "combat", "retinue")
        for file in (ROOT / app).rglob("*.py")
        if re.search(r"\bGame\.NINE_STAT\b", file.read_text("utf-8"))
    }
    assert choosing == {
        "retinue/games.py",
        "retinue/exports/checking.py",
        "retinue/exports/character_in.py",
        "retinue/demo/services.py",
    }
