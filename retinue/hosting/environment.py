"""The host's variables, each read into a setting or refused with the reason."""

import os
import re
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

POOL = 10
KEY_LENGTH = 50


def _given(name: str) -> str:
    return os.environ.get(name, "").strip()


def one_of(name: str, default: str, *others: str) -> str:
    value = _given(name) or default
    if value not in (default, *others):
        choices = " or ".join(f"“{choice}”" for choice in (default, *others))
        raise ImproperlyConfigured(f"{name} must be {choices}, not “{value}”.")
    return value


def public_url() -> str:
    """As a browser writes it in an Origin header: lower case, and with no default port."""
    if not (url := _given("RETINUE_URL")):
        return ""
    wrong = ImproperlyConfigured("RETINUE_URL must look like https://retinue.example.org.")
    try:
        parts = urlsplit(url)
        host, port = (parts.hostname or "").encode("idna").decode().rstrip("."), parts.port
    except ValueError:
        raise wrong from None
    usual_port = {"http": 80, "https": 443}.get(parts.scheme)
    if not usual_port or "@" in parts.netloc or not re.fullmatch(r"[a-z0-9.:-]+", host):
        raise wrong
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise ImproperlyConfigured(
            "RETINUE_URL cannot have a path. Give Retinue a host name of its own."
        )
    return f"{parts.scheme}://{bracketed(host)}" + (
        f":{port}" if port and port != usual_port else ""
    )


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def proxies() -> list[str]:
    """Those whose word is taken for a visitor's address and scheme."""
    listed = _given("RETINUE_PROXIES").replace(",", " ").split() or ["127.0.0.1", "::1"]
    try:
        return [str(ip_network(proxy, strict=False)) for proxy in listed]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"RETINUE_PROXIES takes addresses or networks, like 10.0.0.5, 10.1.0.0/24: {error}."
        ) from None


def shared_key() -> str:
    key = _given("RETINUE_SECRET_KEY")
    if key and (len(key) < KEY_LENGTH or len(set(key)) < 5):
        raise ImproperlyConfigured(
            f"RETINUE_SECRET_KEY must be at least {KEY_LENGTH} random characters. Use the text of "
            "the secret-key file that you have, or make one with “openssl rand -hex 32”."
        )
    return key


def database(folder: Path) -> dict[str, Any]:
    if not (url := _given("DATABASE_URL")):
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "retinue.sqlite3",
            "CONN_MAX_AGE": None,  # opening the file costs more than most requests do
            "OPTIONS": {
                # IMMEDIATE takes the write lock at BEGIN; without it, concurrent writers fail.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    wanted = (
        "DATABASE_URL must look like postgresql://user:password@host/database. "
        "In a password, write # as %23, / as %2F, ? as %3F and @ as %40."
    )
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured(wanted)
    try:
        parsed = dict[str, Any](dj_database_url.parse(url, engine="retinue.hosting.postgresql"))
    except ValueError:
        raise ImproperlyConfigured(wanted) from None
    if not parsed["NAME"] and "service" not in parsed.get("OPTIONS", {}):
        raise ImproperlyConfigured(wanted)
    parsed["OPTIONS"] = {
        "connect_timeout": 5,
        # A listener never speaks, so only these tell it that the database's machine has gone.
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        "keepalives_count": 3,
        "prepare_threshold": 1,  # only for campaigns.queries
        **parsed.get("OPTIONS", {}),
        "application_name": "retinue",  # how a restore knows that a server is running
        # Left to retry for its usual five minutes, the pool sleeps on long after an outage ends.
        "pool": {"min_size": 1, "max_size": POOL, "timeout": 20, "reconnect_timeout": 3},
    }
    return parsed
