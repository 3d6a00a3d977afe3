"""Carrying a committed revision to the hub: directly on SQLite, by NOTIFY on PostgreSQL."""

import logging
from threading import Event, Thread
from typing import Any

from django.db import connection, transaction

from campaigns.live.hub import hub

CHANNEL = "retinue"
log = logging.getLogger(__name__)


def announce(campaign: int, revision: int, *, unseats: bool) -> None:
    """Call inside the transaction. Screens hear only if it commits."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_notify(%s, %s)", [CHANNEL, f"{campaign} {revision} {unseats:d}"]
            )
    else:
        transaction.on_commit(lambda: hub.publish(campaign, revision, unseats=unseats))


def start_listening() -> Event:
    """Feed the hub from PostgreSQL until the returned event is set."""
    stop = Event()
    if connection.vendor == "postgresql":
        parameters = connection.get_connection_params()
        Thread(target=_listen, args=(parameters, stop), name="listener", daemon=True).start()
    return stop


def _listen(parameters: dict[str, Any], stop: Event) -> None:
    import psycopg  # a tenth of a second that a server on SQLite need not spend

    while not stop.is_set():
        try:
            with psycopg.connect(**parameters, autocommit=True) as database:
                database.execute(f"LISTEN {CHANNEL}")
                # Screens that opened while nobody listened reconnect, and so catch up.
                hub.close_all()
                while not stop.is_set():
                    for notice in database.notifies(timeout=1):
                        campaign, revision, unseats = map(int, notice.payload.split())
                        hub.publish(campaign, revision, unseats=bool(unseats))
        except psycopg.OperationalError as error:
            log.warning("Live updates lost the database and will try again: %s", error)
            stop.wait(1)
