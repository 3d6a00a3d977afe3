"""A backup is a zip file of the database, the secret key and a note of what made it.

The key goes along because for a player with no password, the cookie that it signs is the account.
"""

import json
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, is_zipfile

from django.conf import settings
from django.core import signing
from django.core.management import CommandError
from django.db import connection

from campaigns.sessions import SessionStore
from retinue.backups import postgres, sqlite
from retinue.hosting import database

FORMAT = 1
PARTIAL = ".partial-"
engine = sqlite if database.is_sqlite() else postgres


@dataclass(frozen=True)
class Unpacked:
    made: datetime
    database: Path
    key: str
    key_fits: bool


def folder() -> Path:
    backups: Path = settings.DATA_FOLDER / "backups"
    backups.mkdir(mode=0o700, exist_ok=True)
    return backups


def fresh_name(kind: str, within: Path | None = None, suffix: str = ".zip") -> Path:
    stem = f"{kind}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}"
    while (file := (within or folder()) / f"{stem}{suffix}").exists():
        stem += "_"
    return file


def key_fits() -> bool:
    """Whether this secret key is the one that signed the database's newest session."""
    if not engine.has_rows("django_session"):
        return True
    ((stored,),) = engine.ask(
        "SELECT session_data FROM django_session ORDER BY expire_date DESC LIMIT 1"
    )
    try:
        signing.loads(stored, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return False
    return True


def write(file: Path) -> None:
    """Under another name until it is whole and on the disk."""
    with TemporaryDirectory(prefix=PARTIAL, dir=file.parent) as scratch:
        dumped, packed = Path(scratch, engine.MEMBER), Path(scratch, "backup.zip")
        note = {
            "format": FORMAT,
            "release": version("retinue"),
            "made": datetime.now(UTC).isoformat(timespec="seconds"),
            "database": connection.display_name,
            "migrations": engine.dump(dumped),
            "key_fits": key_fits(),
        }
        packed.touch(mode=0o600)
        with packed.open("wb") as output:
            with ZipFile(output, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
                archive.writestr("backup.json", json.dumps(note))
                archive.writestr("secret-key", settings.SECRET_KEY)
                archive.write(dumped, engine.MEMBER)
            output.flush()
            os.fsync(output.fileno())
        packed.replace(file)


@contextmanager
def unpacked(file: Path) -> Iterator[Unpacked]:
    """Refuses whatever this server could not run on. The zip's checksums find any damage."""
    with file.open("rb") as source, TemporaryDirectory(prefix=PARTIAL, dir=folder()) as scratch:
        if not is_zipfile(source):
            raise CommandError(f"{file} is not a Retinue backup, or has been cut short.")
        dumped = Path(scratch, engine.MEMBER)
        try:
            with ZipFile(source) as archive:
                made, fits = _read_note(file, archive)
                key = archive.read("secret-key").decode()
                with archive.open(engine.MEMBER) as member, dumped.open("wb") as output:
                    shutil.copyfileobj(member, output)
                    output.flush()
                    os.fsync(output.fileno())
        except (BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise CommandError(f"{file} is damaged: {error}.") from None
        except (KeyError, TypeError, ValueError):
            raise CommandError(f"{file} is not a Retinue backup, or is damaged.") from None
        yield Unpacked(made, dumped, key, fits)


def _read_note(file: Path, archive: ZipFile) -> tuple[datetime, bool]:
    note = json.loads(archive.read("backup.json"))
    if note["format"] > FORMAT or database.unknown((a, b) for a, b in note["migrations"]):
        raise CommandError(
            f"{file} was made by a newer release of Retinue ({note['release']}). Upgrade first."
        )
    if note["database"] != connection.display_name:
        raise CommandError(
            f"{file} is a backup of {note['database']}, and this server uses "
            f"{connection.display_name}. To move a campaign between them, export and import it."
        )
    return datetime.fromisoformat(note["made"]), bool(note.get("key_fits", True))
