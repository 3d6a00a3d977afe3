"""Who may use the print and rules routes. See tests/route_rules.py."""

MEMBERS = {"referee", "player", "other"}

OUTSIDE_A_CAMPAIGN = {"rulebooks", "rulebook"}
PAGES = {
    **dict.fromkeys(["print", "print_sheets", "print_cards", "print_party", "rules"], MEMBERS),
    "print_foes": {"referee"},
}
