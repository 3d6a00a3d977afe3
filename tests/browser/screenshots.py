"""Run by bin/screenshots. The file's name keeps it out of ordinary test runs."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.conftest import go

DOCS = Path(__file__).parents[2] / "docs"


def take(page, name):
    page.evaluate("document.fonts.ready")
    # Odds and the forecast arrive after the page.
    page.wait_for_timeout(1000)
    expect(page.locator("#outlook[aria-busy=true], .stale")).to_have_count(0, timeout=60_000)
    # Hiding the caret takes an inline style, which the pages' security policy forbids.
    page.screenshot(path=DOCS / f"{name}.png", caret="initial")


def test_three_stat(referee, player):
    referee.keyboard.type("14")
    expect(referee.locator("#aim")).to_contain_text("→ 11 Goblins")
    take(referee, "encounter")
    go(referee, "delve/")
    take(referee, "delve")
    go(player, "mine/")
    expect(player.locator("#all-attack")).to_contain_text("Goblins")
    take(player, "phone")


def test_nine_stat(referee):
    go(referee, "../2/encounter/")
    expect(referee.locator("#aim")).to_contain_text("Vorlag")
    take(referee, "boss-fight")
