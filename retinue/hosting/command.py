import sys

from django.core.management import BaseCommand, CommandError


class PlainCommand(BaseCommand):
    def run_from_argv(self, argv: list[str]) -> None:
        try:
            super().run_from_argv([*argv, "--traceback"])
        except CommandError as error:  # said plainly, without Django's "CommandError:"
            sys.exit(str(error))

    def say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
