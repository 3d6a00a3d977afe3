"""Every database that a release has made must open in this one. bin/keep-database adds one."""

import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.access.route_rules import PAGES
from tests.access.walk import ROUTES
from tests.running import Server, database, eventually, on_sqlite, query, run
from tests.server.release import PASSWORD, RELEASED, USERNAME

IDS = {
    "character_id": "SELECT id FROM characters_character WHERE NOT deleted AND campaign_id = {}",
    "encounter_id": "SELECT id FROM combat_encounter WHERE NOT deleted AND campaign_id = {}",
    "carrier_id": "SELECT id FROM characters_carrier WHERE NOT deleted AND campaign_id = {}",
}
STANDING = """SELECT number FROM campaigns_entry WHERE campaign_id = {}
    AND undoable AND NOT undone AND reverses_id IS NULL ORDER BY number DESC"""
MIGRATIONS = "SELECT count(*) FROM django_migrations"


def settle_in(env, file):
    data = Path(env["RETINUE_DATA"])
    data.mkdir()
    shutil.copy(file, data / "retinue.sqlite3")
    return data / "backups"


def pour_into_postgres(env, file):
    """That release's tables, made by its own migrations, with the file's rows."""
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as old:
        for stage in old.execute("SELECT app, max(name) FROM django_migrations GROUP BY app"):
            assert run(env, "migrate", *stage).returncode == 0
        ours = (
            "name NOT GLOB 'sqlite_*' AND name NOT GLOB 'auth_*' AND name NOT GLOB 'django_[cm]*'"
        )
        tables = old.execute(f"SELECT name FROM sqlite_master WHERE type = 'table' AND {ours}")
        with database(env) as new, new.transaction():
            new.execute("SET TIME ZONE 'UTC'")
            for (table,) in tables.fetchall():
                rows = old.execute(f"SELECT * FROM {table}")
                columns = [f'"{name}"' for name, *_ in rows.description]
                with new.cursor().copy(f"COPY {table} ({', '.join(columns)}) FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
                if '"id"' in columns:
                    sequence = f"pg_get_serial_sequence('{table}', 'id')"
                    new.execute(f"SELECT setval({sequence}, max(id)) FROM {table}")


def pages(env, campaign, game):
    for name in sorted(set(PAGES) & set(ROUTES[game]) - {"live"}):
        address = ROUTES[game][name]
        if not (wanted := re.search(r"<\w+:(\w+)>", address)):
            yield address
        elif wanted[1] in IDS:
            for (pk,) in query(env, IDS[wanted[1]].format(campaign)):
                yield address.replace(wanted[0], str(pk))


def status_when_ready(visitor, page):
    """A forecast answers 204 while it is being played."""

    def status():
        code = visitor.get(visitor.here + page).status_code
        return code != 204 and code

    return eventually(status)


@pytest.mark.parametrize("file", sorted(RELEASED.glob("*.sqlite3")), ids=lambda file: file.stem)
def test_it_migrates_every_page_opens_and_every_entry_undoes(env, file):
    (pour_into_postgres if env["DATABASE_URL"] else settle_in)(env, file)
    with Server(env, until="Add --lan") as server:
        referee = server.visitor("/sign-in/")
        home = referee.sends("/sign-in/", username=USERNAME, password=PASSWORD)
        campaigns = query(env, "SELECT id, game, name FROM campaigns_campaign")
        assert {game for _, game, _ in campaigns} == set(ROUTES)
        assert "«für später» 🎲" in referee.get("/c/1/journal/").text
        for campaign, game, name in campaigns:
            assert name in home.text
            referee.here = f"/c/{campaign}/"
            for page in pages(env, campaign, game):
                assert status_when_ready(referee, page) == 200, page
            standing = query(env, STANDING.format(campaign))
            for (number,) in standing:
                referee.does(f"journal/{number}/undo/")
            assert query(env, IDS["character_id"].format(campaign)) == []
            for (number,) in reversed(standing):
                referee.does(f"journal/{number}/redo/")
            referee.does("fight/next/")
    assert not server.printed_later.strip()


@on_sqlite
def test_a_database_is_backed_up_before_it_is_migrated_and_can_be_put_back(env):
    backups = settle_in(env, RELEASED / "0.1.0-6f866fa.sqlite3")
    before = query(env, MIGRATIONS)
    assert "first backed up to" in run(env, "migrate").stderr
    assert query(env, MIGRATIONS) > before
    run(env, "migrate")
    (backup,) = backups.glob("before-upgrade-*")
    assert run(env, "restore", backup, "--replace").returncode == 0
    assert query(env, MIGRATIONS) == before


@on_sqlite
def test_a_database_that_cannot_be_backed_up_is_not_migrated(env):
    settle_in(env, RELEASED / "0.1.0-6f866fa.sqlite3").write_text("in the way")
    before = query(env, MIGRATIONS)
    assert "could not be backed up first" in run(env, "--port", 0).stderr
    assert query(env, MIGRATIONS) == before
