import re

from playwright.sync_api import expect

from tests.browser.conftest import go

LONG = "Wilhelmina Wolfeschlegelsteinhausen of the Western Marches W"


def pages(page, path=None):
    """How many pages it prints on, which must be the same for both sizes of paper."""
    if path:
        go(page, path)
    page.evaluate("document.fonts.ready")
    a4, letter = (
        len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) for size in ("A4", "Letter")
    )
    assert a4 == letter
    return a4


def first_ticked(page, button):
    go(page, "print/")
    page.get_by_role("button", name=button).click()
    return page.locator("[name=who]:checked").first.input_value()


def test_papers_fill_the_pages_that_they_should(demo, referee):
    server = demo.visitor(demo.find(r"Referee: (\S+)"))
    referee.emulate_media(color_scheme="dark")
    for campaign, pcs, henchmen in ((1, 6, 18), (2, 3, 1)):
        server.here = f"/c/{campaign}/"
        referee.goto(f"{demo.url}{server.here}print/")
        referee.get_by_role("link", name="Foes of").first.click()
        referee.wait_for_url("**/print/encounters/*/")
        assert pages(referee) == 1
        assert pages(referee, "print/party/") == 1

        leader = first_ticked(referee, "PCs")
        referee.get_by_role("button", name="Cards").click()
        expect(referee.locator(".deck > article")).to_have_count(pcs)
        referee.wait_for_load_state()
        referee.evaluate("window.print = () => { document.title = 'printed' }; 0")
        referee.get_by_role("button", name="Print").click()
        expect(referee).to_have_title("printed")

        server.does(f"characters/{leader}/edit/", field="name", value=LONG)
        for number in range(100):
            server.sends(f"{server.here}characters/{leader}/items/", gear=f"Odd relic {number}")
        for more in (40 - pcs - henchmen, 20):
            server.does("henchmen/hire/", employer_id=leader, count=more, names=LONG)
            assert pages(referee, "print/party/") == 1
        expect(referee.locator("tr[id]")).to_have_count(60)
        assert pages(referee, "print/sheets/") == pcs
        expect(referee.locator(f"#c{leader} .pack")).to_contain_text("Odd relic 90")
        assert pages(referee, "print/cards/") == -(-(60 - pcs) // 8)

        server.does(f"characters/{leader}/edit/", field="notes", value="A line\n" * 40)
        assert pages(referee, "print/sheets/") == pcs + 1

        server.does("henchmen/hire/", employer_id=leader, count=1)
        assert pages(referee, "print/party/") == 2

    referee.emulate_media(media="print")
    expect(referee.locator("tr[id] th").first).to_have_css("color", "rgb(0, 0, 0)")
    expect(referee.locator("html")).to_have_css("color-scheme", "light")
    expect(referee.get_by_role("button", name="Print")).to_be_hidden()
