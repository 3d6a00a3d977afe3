"""Putting a backup back, without losing what it replaces."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from retinue.backups import archive, sqlite
from retinue.data import keep_secret_key
from retinue.hosting import database, environment


def restore(file: Path, *, replace: bool) -> Iterator[str]:
    """Yields each step as it is done."""
    with archive.unpacked(file) as backup, database.alone():
        if _is_in_use():
            if not replace:
                raise CommandError(
                    f"There is already data in {database.name()}. To put this backup, made "
                    f"{backup.made:%Y-%m-%d %H:%M} UTC, in its place, add --replace. What is "
                    "there now will be backed up first."
                )
            yield f"What was there is kept in {_set_aside()}"
        archive.engine.load(backup.database)
        if not environment.shared_key():
            keep_secret_key(settings.DATA_FOLDER, backup.key)
        elif backup.key != settings.SECRET_KEY:
            yield (
                "RETINUE_SECRET_KEY is not the key that this backup was made with, so everyone "
                "will be signed out. To avoid that, set it to the text of secret-key in the zip."
            )
        yield f"Restored {database.name()} as it was at {backup.made:%Y-%m-%d %H:%M} UTC."


def _is_in_use() -> bool:
    try:
        return bool(archive.engine.has_rows("campaigns_account"))
    except sqlite3.DatabaseError:
        return True


def _set_aside() -> Path:
    try:
        archive.write(kept := archive.fresh_name("before-restore"))
    except sqlite3.DatabaseError:
        sqlite.copy_as_it_is(kept := archive.fresh_name("damaged", suffix=""))
    return kept
