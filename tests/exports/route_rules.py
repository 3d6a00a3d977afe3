"""Who may use the export routes. See tests/route_rules.py."""

MEMBERS = {"referee", "player", "other"}

OUTSIDE_A_CAMPAIGN = {"import_campaign"}
PAGES = dict.fromkeys(["export", "export_campaign", "export_character", "export_recap"], MEMBERS)
