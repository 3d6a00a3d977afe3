from playwright.sync_api import expect

from tests.browser.conftest import go

FITS = "panels => panels.every(panel => panel.scrollHeight <= panel.clientHeight)"


def test_a_shared_screen_follows_the_fight_and_goes_blank_when_revoked(referee, screen):
    go(referee, "table/")
    referee.get_by_role("button", name="Make a link for a shared screen").click()
    television = screen(referee.get_by_label("Table view link").input_value())
    expect(television.locator("#now")).to_contain_text("Round 2 · party acts")
    expect(television.locator("#party li")).to_have_count(24)
    expect(television.locator("body")).not_to_contain_text("Old Grubbet")

    go(referee, "encounter/")
    referee.get_by_role("button", name="Reveal").click()
    expect(television.locator("#foes")).to_contain_text("Old Grubbet")
    assert television.locator("[data-fit]").evaluate_all(FITS)

    go(referee, "table/")
    referee.get_by_role("button", name="Turn it off").click()
    expect(television.get_by_text("This table view is closed")).to_be_visible()
    expect(television.locator("body")).not_to_contain_text("Galadan")


def test_archiving_and_then_deleting_a_campaign(referee, player):
    go(referee, "table/")
    name = referee.locator("#campaign-name").input_value()
    referee.get_by_role("button", name="Archive").click()
    expect(referee.get_by_role("button", name="Bring it back into play")).to_be_visible()

    expect(player.get_by_role("button", name="Wound Hob")).to_be_disabled()
    expect(player.locator("#bar")).to_have_count(0)
    expect(player.get_by_role("button", name="Undo")).to_have_count(0)
    referee.get_by_role("button", name="Bring it back into play").click()
    expect(player.get_by_role("button", name="Wound Hob")).to_be_enabled()
    referee.get_by_role("button", name="Archive").click()
    expect(referee.locator("#campaign-name")).to_be_disabled()

    referee.get_by_role("link", name="Delete…").click()
    typed = referee.get_by_label("Type the campaign’s name")
    typed.fill("Something else")
    typed.press("Enter")
    expect(referee.locator("#notice")).to_contain_text("That is not this campaign’s name")
    expect(typed).to_have_value("Something else")
    typed.fill(name)
    referee.get_by_role("button", name="Delete for good").click()
    expect(referee.get_by_text(f"{name} is deleted.")).to_be_visible()
    expect(player.get_by_text("This page is no longer open to you")).to_be_visible()
