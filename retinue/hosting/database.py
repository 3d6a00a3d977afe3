"""Who is using the database, and whether this release understands it."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from time import sleep
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import Error, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

_RESHAPING = int.from_bytes(b"retinue")  # an advisory lock, held to migrate or to restore
_OTHERS = """SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()
    AND application_name = 'retinue' AND pid <> pg_backend_pid()"""


def is_sqlite() -> bool:
    return connection.vendor == "sqlite"


def name() -> str:
    called = connection.settings_dict["NAME"]
    return str(called) if is_sqlite() else f"the PostgreSQL database {called}"


@contextmanager
def explained(failing: str) -> Iterator[None]:
    try:
        yield
    except (Error, sqlite3.Error, connection.Database.Error) as error:  # type: ignore[attr-defined]
        raise CommandError(f"{failing}: {str(error).strip()}{_hint(str(error))}") from None
    except OSError as error:
        where = f" ({error.filename})" if error.filename else ""
        raise CommandError(f"{failing}: {error.strerror}{where}.") from None


def _hint(error: str) -> str:
    hints = {
        ("malformed", "not a database"): "It is damaged. “retinue restore” lists your backups.",
        ("password", "role "): "Check the user and password in DATABASE_URL.",
        ('FATAL:  database "',): "Create it first, as in “createdb --owner USER NAME”.",
        ("permission denied for",): "The user in DATABASE_URL should own the database.",
        ("disk I/O error", "disk is full"): "Check that the disk has room.",
        ("readonly", "unable to open"): "Check who owns the data folder and its files.",
    }
    return next(
        (f"\n{hint}" for signs, hint in hints.items() if any(s in error for s in signs)), ""
    )


def connect() -> Any:
    """To PostgreSQL, past the pool, which would hide a refusal behind a long time-out."""
    parameters = connection.get_connection_params()
    return connection.Database.connect(**parameters, autocommit=True)  # type: ignore[attr-defined]


def require_reachable() -> None:
    if not is_sqlite():
        with explained(f"Cannot open {name()}"):
            connect().close()


def unknown(migrations: Iterable[tuple[str, str]]) -> list[str]:
    """Those that only a later release can have made."""
    ours = MigrationLoader(None).disk_migrations
    replaced = {old for migration in ours.values() for old in migration.replaces}
    return sorted(".".join(key) for key in set(migrations) - set(ours) - replaced)


@contextmanager
def serving() -> Iterator[bool]:
    """Bring the database up to date and keep restores away. Yields whether SQLite is shared."""
    failing = f"Cannot open {name()}"
    with explained(failing):
        claim = _lock_file() if is_sqlite() else connect()
    with closing(claim):
        with explained(failing):
            shared = _share(claim) if is_sqlite() else False
            with _reshaping(claim):
                _migrate()
        try:
            yield shared
        finally:
            if is_sqlite():
                _fold_in_log()


@contextmanager
def alone() -> Iterator[None]:
    """Refuse if a server is running, and keep one from starting."""
    running = CommandError(f"A Retinue server is using {name()}. Stop it first.")
    with closing(_lock_file() if is_sqlite() else connect()) as claim:
        if not (_take(claim) if is_sqlite() else _is_deserted(claim)):
            raise running
        yield


def _fold_in_log() -> None:
    """So that a stopped server's one file holds everything, for whoever copies only that."""
    with suppress(Error), connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    connection.close()


def _migrate() -> None:
    if later := unknown(MigrationRecorder(connection).applied_migrations()):
        raise CommandError(
            f"A newer release of Retinue has upgraded {name()} (with {later[0]}). Install that "
            "release again, or restore the backup from before the upgrade."
        )
    call_command("migrate", verbosity=0, interactive=False)


@contextmanager
def _reshaping(claim: Any) -> Iterator[None]:
    """Of hosts that start together, one migrates and the rest then find nothing to do."""
    if is_sqlite():
        yield
        return
    claim.execute("SELECT pg_advisory_lock(%s)", [_RESHAPING])
    yield
    claim.execute("SELECT pg_advisory_unlock(%s)", [_RESHAPING])


def _is_deserted(claim: Any) -> bool:
    claim.execute("SELECT pg_advisory_lock(%s)", [_RESHAPING])
    for _ in range(10):  # the sessions of a server that has just stopped take a moment to go
        if not claim.execute(_OTHERS).fetchone()[0]:
            return True
        sleep(0.1)
    return False


def _lock_file() -> sqlite3.Connection:
    """SQLite's own locks work on every system and die with their process. They are taken on an
    empty file, since the database itself may be too damaged to open."""
    return sqlite3.connect(settings.DATA_FOLDER / "lock", timeout=0, isolation_level=None)


def _take(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
    return lock.in_transaction


def _share(lock: sqlite3.Connection) -> bool:
    first = _take(lock)
    lock.rollback()
    lock.execute("PRAGMA busy_timeout = 60000")  # for a restore to finish
    lock.execute("BEGIN")
    lock.execute("SELECT * FROM sqlite_master").fetchall()
    return not first
