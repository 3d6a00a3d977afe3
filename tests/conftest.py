import os

import pytest
from django.core.cache import cache
from hypothesis import settings

from campaigns.live import shared
from tests import chance
from tests.nine_stat_table import NineStatTable
from tests.running import Server, environment
from tests.table import Table

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped when CI=true. {report.longrepr[-1]}"
    return report


@pytest.fixture(autouse=True)
def nothing_shared():
    """Each test's campaign has the id and the revisions of the last one's."""
    shared.forget()


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    chance.seed(monkeypatch.setattr)


@pytest.fixture
def table(db):
    cache.clear()
    return Table()


@pytest.fixture
def galadan(table):
    return table.galadan()


@pytest.fixture
def nine(db):
    return NineStatTable()


@pytest.fixture
def env(tmp_path):
    with environment(tmp_path / "data") as env:
        yield env


@pytest.fixture
def demo(env):
    with Server(env, "demo", until="boss fight") as server:
        yield server
    assert not server.printed_later.strip()
