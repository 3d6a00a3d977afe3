"""Who may use the bestiary's routes. See tests/route_rules.py."""

from combat.models import Beast

REFEREE = {"referee"}
PAGES = {"bestiary": REFEREE}


def actions(s):
    if s.game != "three_stat":
        return {}
    # The scene's slug is a spell's, and these routes need a monster with the same.
    figures = {"name": "Zap", "hd": "1", "armour": 0, "attacks": "1"}
    if s.ids["slug"] != "own-0":
        Beast.objects.get_or_create(campaign=s.table.campaign, slug=s.ids["slug"], **figures)
    return {
        **dict.fromkeys(["confirm_group", "keep_group"], (REFEREE, {})),
        **dict.fromkeys(["confirm_beast", "delete_beast"], (REFEREE, {})),
        "add_beasts": (REFEREE, {"text": "Mudling"}),
        "summon_beast": (REFEREE, {"count": "1d4"}),
        "edit_beast": (REFEREE, {"field": "hd", "value": "2"}),
    }
