"""Stocking a server's database, from a process that has that server's variables."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import django


class Shape(NamedTuple):
    """A campaign in mid-fight. Each group of `foes` is a name, a number, and hit dice."""

    characters: int
    foes: Sequence[tuple[str, int, int]]
    game: str = "three_stat"
    screens: int = 4
    entries: int = 0


def fill(env: dict[str, str], shapes: Sequence[Shape]) -> list[dict[str, Any]]:
    """How to sit at each of the new tables."""
    command, root = [sys.executable, "-m", "bench.fill"], Path(__file__).parents[1]
    made = subprocess.check_output(command, input=json.dumps(shapes).encode(), env=env, cwd=root)
    return list(json.loads(made))


def _main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "retinue.settings"
    django.setup()
    from django.db import connection, transaction

    from bench.tables import table

    tables = []
    for shape in json.load(sys.stdin):
        with transaction.atomic():
            tables.append(table(Shape(*shape)))
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")  # as it does by itself to a database that grows over months
    print(json.dumps(tables))


if __name__ == "__main__":
    _main()
