"""The backups that SQLite makes of itself, since nobody administers a laptop's database."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
from pathlib import Path
from threading import Event, Thread
from time import time
from typing import Any

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from retinue.backups import archive, sqlite
from retinue.hosting import database

DAYS, MONTHS, UPGRADES = 7, 12, 5
LOOK_EVERY_SECONDS = 600
log = logging.getLogger(__name__)


@contextmanager
def daily_backups() -> Iterator[None]:
    """By the date and not by a timer, because a laptop sleeps and is seldom on for a whole day."""
    stop = Event()

    def keep() -> None:
        while not stop.is_set():
            try:
                with database.explained("The daily backup failed"):
                    back_up_daily(datetime.now(UTC).date())
            except CommandError as error:
                log.error("%s", error)
            stop.wait(LOOK_EVERY_SECONDS)

    keeper = Thread(target=keep, name="backups", daemon=True)
    keeper.start()
    try:
        yield
    finally:
        stop.set()
        keeper.join(timeout=2)  # one that is cut short is made again at the next start


def back_up_daily(today: date) -> None:
    file = archive.folder() / f"daily-{today}.zip"
    if not file.exists() and sqlite.has_rows("campaigns_campaign"):
        archive.write(file)
        log.info("Backed up to %s", file)
        _prune(file)


def _prune(newest: Path) -> None:
    """By count and not by age, so that a club that takes a year off still has its backups."""
    copies = sorted(newest.parent.glob("daily-????-??-??.zip"))
    first_of_month = {copy.name[: len("daily-2000-01")]: copy for copy in reversed(copies)}
    kept = {newest, *copies[-DAYS:], *sorted(first_of_month.values())[-MONTHS:]}
    for copy in set(copies) - kept:
        copy.unlink()
    for abandoned in newest.parent.glob(f"{archive.PARTIAL}*"):
        if time() - abandoned.stat().st_mtime > 86_400:
            shutil.rmtree(abandoned, ignore_errors=True)


def before_migrating(plan: list[Any], **_: Any) -> None:
    """Hears of every migration, whether `serve` or `migrate` runs it."""
    if not plan or not database.is_sqlite() or connection.is_in_memory_db():  # type: ignore[attr-defined]
        return
    if not (applied := len(MigrationRecorder(connection).applied_migrations())):
        return
    with database.explained("The database was not upgraded, as it could not be backed up first"):
        stage = f"-from-{applied}.zip"
        # An upgrade that fails at every start must not push out the copy from before it began.
        repeats = list(archive.folder().glob(f"before-upgrade-*{stage}"))
        archive.write(file := archive.fresh_name("before-upgrade", suffix=stage))
        for copy in repeats:
            copy.unlink()
        others = sorted(set(file.parent.glob("before-upgrade-*-from-*.zip")) - {file})
        for copy in others[: 1 - UPGRADES]:
            copy.unlink()
    log.warning("Upgrading the database. It was first backed up to %s", file)
