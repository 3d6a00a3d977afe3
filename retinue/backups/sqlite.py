"""Copying a SQLite database out and in."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from django.db import connection

from retinue.data import put_in_place

MEMBER = "retinue.sqlite3"
_BESIDE = ("-wal", "-shm", "-journal")


def _live() -> Path:
    return Path(connection.settings_dict["NAME"])


def _open() -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{_live().as_uri()}?mode=rw", uri=True, timeout=20))


def has_rows(table: str) -> bool:
    if not _live().exists():
        return False
    with _open() as live:
        made = live.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchone()
        return bool(made and live.execute(f"SELECT 1 FROM {table}").fetchone())


def ask(sql: str) -> list[Any]:
    with _open() as live:
        return live.execute(sql).fetchall()


def dump(to: Path) -> list[tuple[str, str]]:
    """One moment's state, with no writer kept waiting. Returns the migrations that it has had."""
    with _open() as live, closing(sqlite3.connect(to)) as copy:
        live.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # all in the one file
        _verify(copy)  # or copies of a damaged database would push out the good ones
        return copy.execute("SELECT app, name FROM django_migrations").fetchall()


def load(file: Path) -> None:
    """`file` is on the same disk, so that the database is replaced in one step."""
    with closing(sqlite3.connect(file)) as copy:
        _verify(copy)
    for suffix in _BESIDE:  # or the old database's last writes would be played into the new
        Path(f"{_live()}{suffix}").unlink(missing_ok=True)
    put_in_place(file, _live())


def copy_as_it_is(folder: Path) -> None:
    """For a database too damaged to back up, which may yet hold something worth having."""
    folder.mkdir(mode=0o700)
    files = [Path(f"{_live()}{suffix}") for suffix in ("", *_BESIDE)]
    for file in (*files, _live().with_name("secret-key")):
        if file.exists():
            shutil.copy2(file, folder)


def _verify(database: sqlite3.Connection) -> None:
    if (verdict := database.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise sqlite3.DatabaseError(f"database disk image is malformed ({verdict})")
