"""Who may use the roster routes. See tests/route_rules.py."""

MEMBERS = {"referee", "player", "other"}

PAGES = {"import_roster": MEMBERS, "roster_csv": MEMBERS}


def actions(s):
    return {"confirm_roster": (MEMBERS, {"cells": "Name,STR,DEX,CON,INT,WIS,CHA\nPip,9,9,9,9,9,9"})}
