"""Trouble that can be seen before it happens. `serve` and `check` both print these."""

import os
import shutil
from typing import Any

from django.conf import settings
from django.core.checks import Warning, register

from retinue.backups.postgres import find_tool
from retinue.hosting import database
from retinue.hosting.environment import POOL

LOW_DISK = 100_000_000
FEW_FILES = 4096


@register()
def data_folder(**_: Any) -> list[Warning]:
    folder, found = settings.DATA_FOLDER, []
    if (free := shutil.disk_usage(folder).free) < LOW_DISK:
        why = f"The disk that holds {folder} has only {free // 1_000_000} MB free."
        found.append(Warning(why, "When it is full, nothing can be saved.", id="retinue.W001"))
    key = folder / "secret-key"
    others_may = os.name == "posix" and key.exists() and folder.stat().st_mode & 0o001
    if others_may and key.stat().st_mode & 0o004:
        why = "Everyone on this computer can read the secret key."
        found.append(Warning(why, f"Run “chmod 600 {key}”.", id="retinue.W002"))
    return found


@register(deploy=True)
def public_url(**_: Any) -> list[Warning]:
    if settings.PUBLIC_URL.startswith("https:"):
        return []
    why = "RETINUE_URL is not an https:// address, so passwords and cookies travel in the clear."
    hint = "Set it to your proxy's address. That also settles Django's security warnings."
    return [Warning(why, hint, id="retinue.W003")]


@register(deploy=True)
def backup_tools(**_: Any) -> list[Warning]:
    if database.is_sqlite() or (find_tool("pg_dump") and find_tool("psql")):
        return []
    why = "pg_dump or psql is missing, so “retinue backup” or “retinue restore” will fail."
    return [Warning(why, "Install PostgreSQL's client programs.", id="retinue.W004")]


def capacity(workers: int, open_files: int | None) -> list[str]:
    """What only `serve` can judge, as it knows how many workers there are."""
    found = []
    if settings.PUBLIC_URL and open_files and open_files < FEW_FILES:
        found.append(
            f"A worker may open only {open_files:,} files, and each screen needs two. "
            "Raise the limit, with LimitNOFILE under systemd."
        )
    if not database.is_sqlite():
        with database.connect() as postgres:
            allowed = int(postgres.execute("SHOW max_connections").fetchone()[0])
        if (wanted := workers * (POOL + 1) + 1) > allowed:
            found.append(
                f"This server may want {wanted} connections, and PostgreSQL allows {allowed}. "
                "Use fewer workers, or raise its max_connections."
            )
    return found
