from argparse import ArgumentParser
from typing import Any

from campaigns import limits
from campaigns.errors import Refusal
from campaigns.services.admission import invite
from retinue.management.commands._accounts import AccountCommand


class Command(AccountCommand):
    help = "Print a one-time link that makes an account, which may start campaigns."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?", default="", help="whom it is for")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        if len(name) > limits.NAME:
            raise Refusal(f"A name has at most {limits.NAME} characters.")
        about = f"It makes one account, within {limits.SIGN_UP_LINK_DAYS} days."
        self.show_link("invited", invite(name=name).token, about)
