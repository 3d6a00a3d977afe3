"""The `retinue` command: Django's manage.py, with `serve` as its default."""

import os
import sys
from importlib.metadata import version

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

USAGE = """\
usage: retinue [serve] [--lan] [--port N]   run the server
       retinue demo [--lan] [--port N]      run it with a campaign in mid-fight
       retinue changepassword USERNAME      set a forgotten password
       retinue help [COMMAND]               every command, or the options of one

--lan opens the server to phones on this network. Data is kept in your user data folder, or in
RETINUE_DATA if that is set. DATABASE_URL selects PostgreSQL."""


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in (["-h"], ["--help"], ["--version"]):
        print(version("retinue") if arguments == ["--version"] else USAGE)
        return
    if not arguments or arguments[0].startswith("-"):
        command = "demo" if "demo" in arguments else "serve"
        arguments = [command, *(word for word in arguments if word != command)]
    # Not setdefault: a variable left over from another Django project must not redirect us.
    os.environ["DJANGO_SETTINGS_MODULE"] = "retinue.settings"
    try:
        settings.DATABASES  # noqa: B018 (loads the settings, to report a bad one plainly)
        execute_from_command_line(["retinue", *arguments])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        print()
