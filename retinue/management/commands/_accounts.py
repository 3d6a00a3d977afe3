"""What the host's commands about accounts share."""

from typing import Any

from django.core.management import CommandError

from campaigns import links
from campaigns.errors import Refusal
from campaigns.forms import Username
from campaigns.models import Account
from retinue.hosting.command import PlainCommand


class AccountCommand(PlainCommand):
    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal) from None

    def account(self, username: str) -> Account:
        if found := Account.objects.filter(username=Username().to_python(username)).first():
            return found
        raise Refusal(
            f"Nobody has the username “{username}”. Someone who joined with only a name "
            "needs a way back in, from their referee’s Table page."
        )

    def show_link(self, route: str, token: str, about: str) -> None:
        """Only the link goes to standard output, so that it can be piped."""
        url = str(links.link(None, route, token))
        self.stdout.write(url)
        self.stderr.write(about, style_func=str)
        if links.is_local(url):
            self.stderr.write("If the server has another address, use that.", style_func=str)
