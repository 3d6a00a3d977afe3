"""The folder that holds this server's database and secret key."""

import os
import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def data_folder() -> Path:
    chosen = os.environ.get("RETINUE_DATA")
    folder = Path(chosen).expanduser() if chosen else user_data_path("retinue", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from None
    return folder.resolve()


def secret_key(folder: Path) -> str:
    file = folder / "secret-key"
    try:
        if not file.exists() or not file.read_text().strip():
            keep_secret_key(folder, secrets.token_urlsafe(50))
        return file.read_text().strip()
    except OSError as error:
        raise _unusable(folder, error) from None


def keep_secret_key(folder: Path, key: str) -> None:
    file = folder / "secret-key"
    file.touch(mode=0o600)
    file.write_text(key)


def _unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Retinue cannot keep its data in {folder}: {error.strerror}. "
        "Set RETINUE_DATA to a folder that you can write to."
    )
