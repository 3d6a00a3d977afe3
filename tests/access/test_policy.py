"""The content security policy is strict, is on every answer, and is one that our pages can keep."""

import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from django.test import Client

from campaigns import limits
from campaigns.services import accounts
from tests.access.walk import addresses, attempt

ROOT = Path(__file__).parents[2]


def require_strict(response):
    parts = (part.split() for part in response["Content-Security-Policy"].split(";"))
    policy = {name: sources for name, *sources in filter(None, parts)}
    for kind in ("script-src", "script-src-elem", "script-src-attr", "object-src", "connect-src"):
        sources = policy.get(kind, policy["default-src"])
        assert set(sources) <= {"'self'", "'none'"}, kind
    assert policy["base-uri"] == policy["frame-ancestors"] == ["'none'"]
    assert policy["form-action"] == ["'self'"]
    assert response["X-Content-Type-Options"] == "nosniff"
    if response.get("Content-Type", "").startswith("text/html"):
        NoInlineScript().feed(response.getvalue().decode())


class NoInlineScript(HTMLParser):
    def handle_starttag(self, tag, pairs):
        given = {name: value or "" for name, value in pairs}
        if tag == "script" and given.get("type") != "application/json":
            assert given.get("src", "").startswith("/static/"), given
        for name, value in given.items():
            assert not name.startswith(("on", "hx-on", "hx-vars")), (tag, name)
            assert not value.startswith(("javascript:", "js:")), (tag, name)


@pytest.mark.parametrize("page", ["<script>go()</script>", '<a onclick="go()">'])
def test_the_check_notices_inline_script(page):
    with pytest.raises(AssertionError):
        NoInlineScript().feed(page)


def test_every_page_has_it_and_keeps_it(scene):
    table = scene.table
    table.player.edits(scene.hero, "name", '"><script>go()</script><a onclick=go()>')
    table.player.does("note/", text="<img src=x onerror=go()>")
    for address in addresses(scene):
        for seat in (table.referee, table.anonymous):
            require_strict(seat.client.get(address))
    for form in ({"text": "<script>"}, {"text": "1d6", "real": 1, '"><b onclick="': '"><script>'}):
        require_strict(attempt(table.player, "roll", scene, form=form)[0])


def test_so_do_error_pages(table, monkeypatch):
    browser = Client(enforce_csrf_checks=True, raise_request_exception=False)
    answers = [
        browser.get("/", headers={"host": "elsewhere.test"}),
        browser.post("/sign-in/"),
        browser.get("/nowhere/"),
        browser.get("/sign-out/"),
        [browser.get("/join/wrong/") for _ in range(limits.DEAD_LINKS + 1)][-1],
    ]
    monkeypatch.setattr(accounts, "setup_token", lambda: 1 / 0)
    answers.append(browser.get("/"))
    assert [answer.status_code for answer in answers] == [400, 403, 404, 405, 429, 500]
    for answer in answers:
        require_strict(answer)


def test_no_template_or_script_needs_more():
    """Whichever branch of a template is taken."""
    inline = r"<script(?![^>]*\b(src=|type=\"application/json))|\son[a-z]+=[\"']|hx-on|javascript:"
    evals = r"\beval\(|\bFunction\(|set(Timeout|Interval)\([\"'`]"
    for folder, pattern, wrong in (("templates", "*.html", inline), ("static/js", "*.js", evals)):
        files = list((ROOT / folder).rglob(pattern))
        assert files
        assert [file.name for file in files if re.search(wrong, file.read_text("utf-8"))] == []
