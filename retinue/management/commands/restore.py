from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from retinue.backups import archive
from retinue.backups.restoring import restore
from retinue.hosting import database
from retinue.hosting.command import PlainCommand


class Command(PlainCommand):
    help = "Put a backup in the place of the database. Stop the server first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="leave it out to list the backups")
        parser.add_argument(
            "--replace", action="store_true", help="replace data, after backing it up"
        )

    def handle(self, *args: Any, file: Path | None, replace: bool, **options: Any) -> None:
        with database.explained("Cannot restore"):
            if file is None:
                kept = sorted(archive.folder().glob("*.zip"), key=lambda one: one.stat().st_mtime)
                listed = "\n".join(map(str, kept)) or f"There are none in {archive.folder()}."
                raise CommandError(f"Name the backup to restore. Yours, oldest first:\n{listed}")
            if not file.exists() and (archive.folder() / file).exists():
                file = archive.folder() / file
            for step in restore(file, replace=replace):
                self.say(step)
