"""Copying a PostgreSQL database out and in, with its own programs."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import connection

from retinue.hosting.database import connect

MEMBER = "retinue.sql"
_DEBIAN = Path("/usr/lib/postgresql")
_OF_THE_SCHEMA = "FROM pg_tables WHERE schemaname = current_schema()"
_TABLES = f"SELECT quote_ident(schemaname) || '.' || quote_ident(tablename) {_OF_THE_SCHEMA}"


def find_tool(name: str, version: int = 0) -> str | None:
    """The server's own version if it is here, as a later one writes what it cannot read."""
    folders = [_DEBIAN / str(version) / "bin", *os.get_exec_path(), *_DEBIAN.glob("*/bin")]
    return shutil.which(name, path=os.pathsep.join(map(str, folders)))


def has_rows(table: str) -> bool:
    with connect() as live:
        made = live.execute("SELECT to_regclass(%s)", [table]).fetchone()[0]
        return bool(made and live.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchone())


def ask(sql: str) -> list[Any]:
    with connect() as live:
        return list(live.execute(sql))


def tables() -> set[str]:
    return {name for (name,) in ask(f"SELECT tablename {_OF_THE_SCHEMA}")}


def dump(to: Path) -> list[tuple[str, str]]:
    """One moment's state, with no writer kept waiting. Returns the migrations that it has had."""
    with connect() as live:
        live.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        snapshot = live.execute("SELECT pg_export_snapshot()").fetchone()[0]
        each = [f"--table={table}" for (table,) in live.execute(_TABLES)]
        anyone = ("--no-owner", "--no-privileges", "--no-tablespaces")
        _run(live, "pg_dump", f"--snapshot={snapshot}", f"--file={to}", *anyone, *each)
        return list(live.execute("SELECT app, name FROM django_migrations"))


def load(file: Path) -> None:
    """In one transaction. Every table goes, or one from a later release would be in the way."""
    with connect() as live:
        listed = ", ".join(table for (table,) in live.execute(_TABLES))
        clear = [f"--command=DROP TABLE {listed} CASCADE"] if listed else []
        whole = ("--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=1")
        _run(live, "psql", *whole, *clear, f"--file={file}", "--command=ANALYZE")


def _run(live: Any, name: str, *arguments: str) -> None:
    from psycopg.conninfo import make_conninfo

    version = live.info.server_version // 10_000
    if not (tool := find_tool(name, version)):
        raise CommandError(f"{name} is not installed. Install PostgreSQL {version}'s client.")
    given = connection.get_connection_params()
    del given["prepare_threshold"]  # psycopg's own, unknown to PostgreSQL's tools
    options = {key: value for key, value in given.items() if type(value) in (str, int)}
    # Not on the command line, which everyone on the machine can read.
    secret = {"PGPASSWORD": password} if (password := options.pop("password", None)) else {}
    done = subprocess.run(
        [tool, "--no-password", f"--dbname={make_conninfo(**options)}", *arguments],
        env=os.environ | secret,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        raise CommandError(f"{name} failed, and nothing was changed:\n{done.stderr.strip()}")
