"""Keys pressed before the page has caught up, and questions that outlive their moment."""

from playwright.sync_api import expect

from tests.browser.conftest import has_hp, newest, row
from tests.browser.demos import key_of
from tests.browser.network import Held


def test_next_and_attack_is_the_next_ones_attack(tables, screen):
    referee = tables.referee(screen, tables.nine)
    held = Held(referee, "**/fight/next/")
    referee.keyboard.type("nna")
    held.arrival()
    expect(referee.locator("#party")).to_contain_text("Big Man John to act")
    held.let_go()
    expect(newest(referee)).to_contain_text("Wren attacks")
    expect(referee.locator(".question")).to_have_count(0)


def test_a_round_and_a_typed_number_go_in_order(tables, screen):
    referee = tables.referee(screen, tables.three)
    held = Held(referee, "**/fight/next/")
    referee.keyboard.type("n6d31")
    held.arrival()
    for key in ("Backspace", "Enter", "5", "a"):
        referee.keyboard.press(key)
    held.let_go()
    expect(newest(referee)).to_contain_text("3 Ghouls attack")
    has_hp(row(referee, "Old Grubbet"), 1, 4)


def test_keys_are_dropped_and_the_keyboard_freed_when_no_answer_comes(tables, screen):
    referee = tables.referee(screen, tables.nine)
    held = Held(referee, "**/fight/next/")
    referee.keyboard.type("na")
    held.arrival()
    referee.context.set_offline(True)
    expect(referee.locator("#unsent")).to_be_visible()
    expect(referee.locator("#notice")).to_contain_text("keys you pressed meanwhile did nothing")
    referee.keyboard.press("k")
    expect(referee.locator("#check-form")).to_be_visible()
    held.arrival().abort()
    referee.context.set_offline(False)
    expect(newest(referee)).to_contain_text("Isaude to act")


def test_an_offer_to_overrule_goes_when_its_moment_has(tables, screen):
    referee = tables.referee(screen, tables.nine)
    question, odo = referee.locator(".question"), key_of(tables.nine, "Odo")
    referee.keyboard.type("sn")
    expect(question).to_contain_text("starts from hiding")
    tables.nine.does("hp/", whom=odo, by=-1)
    expect(newest(referee)).to_contain_text("Odo")
    expect(question).to_be_visible()
    expect(referee.locator("#party")).to_contain_text("Big Man John to act")
    referee.keyboard.press("4")
    expect(question).to_have_count(0)

    referee.keyboard.press("s")
    expect(question).to_be_visible()
    tables.nine.does("fight/next/")
    expect(question).to_have_count(0)
