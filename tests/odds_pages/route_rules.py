"""Who may use the routes for odds and forecasts. See tests/route_rules.py."""

PAGES = {"odds": {"referee", "player", "other"}, "forecast": {"referee"}, "scale": {"referee"}}
