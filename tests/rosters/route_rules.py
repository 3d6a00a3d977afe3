"""Who may use the roster routes. See tests/route_rules.py."""

PAGES = {}


def actions(s):
    return {}
