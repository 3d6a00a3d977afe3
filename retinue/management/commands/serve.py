import io
import signal
import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from ipaddress import ip_address
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.urls import reverse

from campaigns.services.accounts import setup_token
from retinue.backups.automatic import daily_backups
from retinue.hosting import checks, database
from retinue.hosting.command import PlainCommand
from retinue.hosting.environment import bracketed
from retinue.hosting.workers import allow_open_files, run
from retinue.network import lan_addresses, listen

MOST_WORKERS = 64


class Command(PlainCommand):
    help = "Bring the database up to date and run the server."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--port", type=int, default=8000, help="default 8000; 0 picks a free one"
        )
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--lan", action="store_true", help="let phones on this network in")
        where.add_argument("--host", help="the address to listen on; default 127.0.0.1")
        parser.add_argument(
            "--workers", type=int, default=1, help="processes; more than 1 needs PostgreSQL"
        )

    def handle(
        self, *args: Any, port: int, lan: bool, host: str | None, workers: int, **options: Any
    ) -> None:
        self.refuse_conflicts(lan, workers)
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # as clean an end as Ctrl-C's
        host = "0.0.0.0" if lan else host or "127.0.0.1"
        with listen(host, port) as listener, database.serving() as shared:
            for warning in checks.at_start(workers, allow_open_files()):
                self.say(warning)
            if shared:
                self.say(
                    "Another Retinue server is using this SQLite database. Screens on one will "
                    "not hear at once of what is done on the other, so stop one of them."
                )
            self.greet(self.introduce(host, *listener.getsockname()[:2], lan=lan))
            connection.close()
            if workers > 1:
                connection.close_pool()  # type: ignore[attr-defined]
            with daily_backups() if database.is_sqlite() else nullcontext():
                run(listener, workers)

    def refuse_conflicts(self, lan: bool, workers: int) -> None:
        if not 1 <= workers <= MOST_WORKERS:
            raise CommandError(f"--workers takes a number from 1 to {MOST_WORKERS}.")
        if workers > 1 and database.is_sqlite():
            raise CommandError(
                "Several workers need PostgreSQL: on SQLite, screens would not hear of what is "
                "done through another worker. Set DATABASE_URL, or leave out --workers."
            )
        if lan and settings.PUBLIC_URL.startswith("https:"):
            raise CommandError(
                "--lan serves plain HTTP, but RETINUE_URL asks for HTTPS. Unset one, or use "
                "--host if your proxy is on another machine."
            )

    def introduce(self, host: str, bound: str, port: int, *, lan: bool) -> str:
        """Say where the server is, and return the address that its host should use."""
        address = ip_address(bound)
        here = "127.0.0.1" if address.is_unspecified else bracketed(bound)
        url = f"http://{here}:{port}"
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, here, bracketed(host)]
        self.say(f"Retinue is running at {url}/")
        self.say(f"Its data is in {database.name()}. Ctrl-C stops it.")
        if settings.PUBLIC_URL:
            self.say(f"People reach it at {settings.PUBLIC_URL}/")
        if lan or (address.is_unspecified and not settings.PUBLIC_URL):
            self.open_to_lan(port)
        elif not settings.PUBLIC_URL and address.is_loopback:
            self.say("Only this computer can reach it. Add --lan to let phones in.")
        return str(settings.PUBLIC_URL or url)

    def greet(self, url: str) -> None:
        if token := setup_token():
            link = url + reverse("setup", args=[token])
            self.say(f"\nCreate the first account with this one-time link:\n{link}")

    def open_to_lan(self, port: int) -> None:
        # Phones may know this machine by any of its addresses or names.
        settings.ALLOWED_HOSTS = ["*"]
        urls = [f"http://{address}:{port}" for address in lan_addresses()]
        if not urls:
            self.say("This computer is on no network, so phones cannot reach it yet.")
            return
        settings.LAN_URL = urls[0]
        self.say(f"\nPhones on this network: {urls[0]}/")
        self.show_code(f"{urls[0]}/")
        if urls[1:]:
            self.say(f"If that does not open, try {', '.join(urls[1:])}")

    def show_code(self, url: str) -> None:
        code = io.StringIO()
        blocks = (sys.stdout.encoding or "").lower().startswith("utf")
        segno.make(url, micro=False).terminal(code, border=2, compact=blocks)
        self.say(code.getvalue())
