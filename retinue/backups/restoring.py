"""Putting a backup back, without losing what it replaces."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from campaigns.models import Account
from retinue.backups import archive, postgres, sqlite
from retinue.data import put_in_place, write_key
from retinue.hosting import database, environment

_MIGRATIONS = "django_migrations"


def restore(file: Path, *, replace: bool) -> Iterator[str]:
    """Yields each step as it is done."""
    with archive.unpacked(file) as backup, database.alone():
        if (strange := _strange_tables()) or _is_in_use():
            if not replace:
                raise CommandError(
                    f"There is already data in {database.name()}. To put this backup, made "
                    f"{backup.made:%Y-%m-%d %H:%M} UTC, in its place, add --replace. What is "
                    "there now will be backed up first."
                    + (f" These tables will go too: {', '.join(strange)}." if strange else "")
                )
            yield f"What was there is kept in {_set_aside()}"
        # Written first, so that nothing is left to fail once the database has changed.
        write_key(key := backup.database.with_name("secret-key"), backup.key)
        archive.engine.load(backup.database)
        if backup.key != settings.SECRET_KEY:
            yield from _take_key(key, backup)
        yield f"Restored {database.name()} as it was at {backup.made:%Y-%m-%d %H:%M} UTC."


def _take_key(key: Path, backup: archive.Unpacked) -> Iterator[str]:
    if not backup.key_fits:
        yield (
            "This backup was made without its server's secret key, so the one here is kept. "
            "Unless it is that server's, everyone will be signed out."
        )
    elif environment.shared_key():
        yield (
            "RETINUE_SECRET_KEY is not the key that this backup was made with, so everyone "
            "will be signed out. To avoid that, set it to the text of secret-key in the zip."
        )
    else:
        put_in_place(key, settings.DATA_FOLDER / "secret-key")


def _strange_tables() -> list[str]:
    """Those beside Retinue's. With none of Retinue's, the database is somebody else's."""
    present = set() if database.is_sqlite() else postgres.tables()
    strange = sorted(present - {*connection.introspection.django_table_names(), _MIGRATIONS})
    if strange and Account._meta.db_table not in present:
        raise CommandError(
            f"There are another program's tables in {database.name()}, such as "
            f"{strange[0]}. Check DATABASE_URL: Retinue needs a database of its own."
        )
    return strange


def _is_in_use() -> bool:
    try:
        return bool(archive.engine.has_rows(Account._meta.db_table))
    except sqlite3.DatabaseError:
        return True


def _set_aside() -> Path:
    try:
        archive.write(kept := archive.fresh_name("before-restore"))
    except sqlite3.DatabaseError:
        sqlite.copy_as_it_is(kept := archive.fresh_name("damaged", suffix=""))
    return kept
