"""The `retinue` command: Django's manage.py, with `serve` as its default."""

import os
import sys
from importlib import import_module
from importlib.metadata import version

USAGE = """\
usage: retinue [serve] [--lan] [--port N]   run the server
       retinue demo [--lan] [--port N]      run it with a campaign in mid-fight
       retinue convert [FILE...] [--json]   convert a module's stat blocks to the 3-stat game
       retinue roster FILE [--json]         show how a party's spreadsheet would be imported
       retinue odds attack|save|check|strike    the exact chances of a roll
       retinue backup [FILE]                copy everything, even while people play
       retinue restore FILE [--replace]     put a backup back
       retinue export ID [FILE]             write one campaign as JSON
       retinue import FILE                  add a campaign from its export
       retinue check --deploy               look over a public server's settings
       retinue invite [NAME]                print a link that makes a new referee's account
       retinue resetlink USERNAME           print a link that sets a forgotten password
       retinue changepassword USERNAME      or set it here
       retinue sethost USERNAME             make that account the server's host
       retinue help [COMMAND]               every command, or the options of one

--lan opens the server to phones on this network. Data is kept in your user data folder, or in
RETINUE_DATA if that is set. DATABASE_URL selects PostgreSQL. For a public server, set RETINUE_URL
to its address, and see --host and --workers in `retinue help serve`."""
# These need no database, so they neither load the settings nor make a data folder.
TOOLS = ("convert", "roster", "odds")
# These would wait long for a pooled connection, and never learn why none came.
POOLED = ("changepassword", "export", "import", "invite", "migrate", "resetlink", "sethost")


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in (["-h"], ["--help"], ["--version"]):
        print(version("retinue") if arguments == ["--version"] else USAGE)
        return
    if arguments[:1] == ["help"] and arguments[1:2] and arguments[1] in TOOLS:
        arguments = [arguments[1], "--help"]
    if arguments and arguments[0] in TOOLS:
        sys.exit(_use(arguments[0], arguments[1:]))
    _manage(arguments)


def _use(tool: str, arguments: list[str]) -> int:
    try:
        status: int = import_module(f"retinue.tools.{tool}").main(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain of the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    return status


def _manage(arguments: list[str]) -> None:
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import CommandError, execute_from_command_line
    from django.db import DatabaseError

    if not arguments or arguments[0].startswith("-"):
        command = "demo" if "demo" in arguments else "serve"
        arguments = [command, *(word for word in arguments if word != command)]
    # Not setdefault: a variable left over from another Django project must not redirect us.
    os.environ["DJANGO_SETTINGS_MODULE"] = "retinue.settings"
    try:
        settings.DATABASES  # noqa: B018 (loads the settings, to report a bad one plainly)
        if arguments[0] in POOLED and not {"-h", "--help"} & set(arguments):
            import_module("retinue.hosting.database").require_reachable()
        execute_from_command_line(["retinue", *arguments])
    except (ImproperlyConfigured, CommandError) as error:
        sys.exit(str(error))
    except DatabaseError as error:
        if arguments[0] not in POOLED or arguments[0] == "migrate":
            raise
        sys.exit(
            f"Cannot use the database: {str(error).splitlines()[0]}. Run this with the server’s "
            "RETINUE_DATA or DATABASE_URL, after this version of the server has started once."
        )
    except KeyboardInterrupt:
        print()
