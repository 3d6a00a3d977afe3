"""Who may use the bestiary's routes. See tests/route_rules.py."""

REFEREE = {"referee"}
PAGES = {"bestiary": REFEREE}


def actions(s):
    if s.game != "three_stat":
        return {}
    return {
        **dict.fromkeys(["confirm_group", "keep_group"], (REFEREE, {})),
        **dict.fromkeys(["confirm_beast", "delete_beast"], (REFEREE, {})),
        "add_beasts": (REFEREE, {"text": "Mudling"}),
        "summon_beast": (REFEREE, {"count": "1d4"}),
        "edit_beast": (REFEREE, {"field": "hd", "value": "2"}),
    }
