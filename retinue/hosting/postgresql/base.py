from typing import Any

import psycopg
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    """CONN_HEALTH_CHECKS would put a round trip before every request."""

    pool: Any

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        while not _is_open(connection := super().get_new_connection(conn_params)):
            connection.close()
            if self.pool:
                self.pool.putconn(connection)  # which replaces it
        return connection

    def _configure_connection(self, connection: psycopg.Connection[Any]) -> bool:
        """By its default, made for spinning disks, PostgreSQL reads every sheet for one party."""
        connection.execute("SET random_page_cost = 1.1")
        return bool(super()._configure_connection(connection))  # type: ignore[misc]


def _is_open(connection: psycopg.Connection[Any]) -> bool:
    """A server that has hung up has left its last words in the socket, and then the end."""
    try:
        connection.pgconn.consume_input()
        connection.pgconn.consume_input()
    except psycopg.OperationalError:
        return False
    return True
