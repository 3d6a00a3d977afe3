import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from retinue.backups import archive
from retinue.hosting import database
from retinue.hosting.command import PlainCommand


class Command(PlainCommand):
    help = "Copy the database and the secret key into one file. People can play meanwhile."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            help="a new file, or a folder; default backups/ in the data",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        typed: str = options["file"] or ""
        file = Path(typed) if typed else None
        if file and typed.endswith(("/", os.sep)) and not file.is_dir():
            raise CommandError(f"There is no folder {file}.")
        with database.explained(f"Cannot back up {database.name()}"):
            if not archive.engine.has_rows("django_migrations"):
                raise CommandError(
                    f"There is nothing to back up in {database.name()}. Give this command the "
                    "same RETINUE_DATA and DATABASE_URL as the server."
                )
            if file is None or file.is_dir():
                file = archive.fresh_name("retinue", file)
            elif file.exists():
                raise CommandError(f"{file} already exists. Choose another name, or a folder.")
            elif not file.parent.is_dir():
                raise CommandError(f"There is no folder {file.parent}.")
            with database.explained(f"Cannot copy {database.name()} to {file}"):
                archive.write(file)
            self.say(f"Backed up to {file}")
            if not archive.key_fits():
                raise CommandError(
                    "But it lacks the secret key that people are signed in with, and without that "
                    "a player with no password loses their seat. Give this command the same "
                    "RETINUE_DATA or RETINUE_SECRET_KEY as the server."
                )
