"""Carrying a committed revision to the hub: directly on SQLite, by NOTIFY on PostgreSQL."""

import logging
from threading import Event, Thread
from typing import Any

from django.db import connection, transaction

from campaigns.live.hub import hub

CHANNEL = "retinue"
log = logging.getLogger(__name__)
# Set from when the listener loses PostgreSQL until it has it again.
cut_off = Event()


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
                _catch_up()
                while not stop.is_set():
                    for notice in database.notifies(timeout=1):
                        _pass_on(notice.payload)
        except psycopg.Error as error:
            if not cut_off.is_set():
                log.warning("Lost the database, and will keep trying: %s", error)
                cut_off.set()
                hub.close_all()  # so that each screen shows that it is out of touch
            stop.wait(1)


def _catch_up() -> None:
    if cut_off.is_set():
        # Left to find its dead connections one by one, the pool waits longer after each.
        pool = connection.pool  # type: ignore[attr-defined]
        pool.open()
        pool.check()
        cut_off.clear()
        log.warning("The database is back.")
    # Screens that opened while nobody listened reconnect, and so catch up.
    hub.close_all()


def _pass_on(payload: str) -> None:
    try:
        campaign, revision, unseats = map(int, payload.split())
    except ValueError:
        log.warning("Ignored a notice on the channel “%s” that is not ours.", CHANNEL)
    else:
        hub.publish(campaign, revision, unseats=bool(unseats))
