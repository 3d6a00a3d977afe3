import io
import socket
import sys
from argparse import ArgumentParser
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.urls import reverse

from campaigns.live.hub import hub
from campaigns.services.accounts import setup_token
from retinue.network import lan_addresses, listen


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hub.close_all()  # uvicorn waits for open responses, and a stream never ends by itself
        await super().shutdown(sockets)


class Command(BaseCommand):
    help = "Bring the database up to date and run the server."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--port", type=int, default=8000, help="default 8000; 0 picks a free one"
        )
        parser.add_argument("--lan", action="store_true", help="let phones on this network in")

    def run_from_argv(self, argv: list[str]) -> None:
        try:
            super().run_from_argv([*argv, "--traceback"])
        except CommandError as error:  # said plainly, without Django's "CommandError:"
            sys.exit(str(error))

    def handle(self, *args: Any, port: int, lan: bool, **options: Any) -> None:
        from retinue.asgi import application

        with listen(port, lan=lan) as listener:
            self.migrate()
            port = listener.getsockname()[1]
            self.say(f"Retinue is running at http://127.0.0.1:{port}/")
            self.say(f"Its data is in {self.database_name()}. Ctrl-C stops it.")
            if lan:
                self.open_to_lan(port)
            else:
                self.say("Only this computer can reach it. Add --lan to let phones in.")
            self.greet(port)
            connection.close()
            config = uvicorn.Config(
                application, log_level="warning", ws="none", timeout_graceful_shutdown=2
            )
            Server(config).run([listener])

    def greet(self, port: int) -> None:
        if token := setup_token():
            link = f"http://127.0.0.1:{port}{reverse('setup', args=[token])}"
            self.say(f"\nCreate the first account with this one-time link:\n{link}")

    def migrate(self) -> None:
        try:
            if connection.vendor == "postgresql":
                # The pool would hide the reason behind a long time-out.
                parameters = {"connect_timeout": 5} | connection.get_connection_params()
                connection.Database.connect(**parameters).close()  # type: ignore[attr-defined]
            call_command("migrate", verbosity=0, interactive=False)
        except (DatabaseError, connection.Database.Error) as error:  # type: ignore[attr-defined]
            raise CommandError(f"Cannot open {self.database_name()}: {error}") from None

    def database_name(self) -> str:
        name = connection.settings_dict["NAME"]
        return f"the PostgreSQL database {name}" if connection.vendor == "postgresql" else str(name)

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

    def say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
