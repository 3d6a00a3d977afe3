from argparse import ArgumentParser
from typing import Any

from campaigns.services.accounts import make_host
from retinue.management.commands._accounts import AccountCommand


class Command(AccountCommand):
    help = "Make another account the host, which invites referees, in place of the first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        account = self.account(username)
        make_host(account)
        self.stdout.write(f"{account.name} is now the host.")
