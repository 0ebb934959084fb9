"""Django's PostgreSQL backend, quick to recover when the server has restarted."""

from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError
from psycopg_pool import ConnectionPool


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: Any) -> Any:
        # The pool's own check sleeps 1, 2, 4 … seconds after each dead connection, and a restart kills all.
        while True:
            connection = super().get_new_connection(conn_params)
            if self.pool is None:
                return connection
            try:
                ConnectionPool.check_connection(connection)
            except OperationalError:
                connection.close()
                self.pool.putconn(connection)
            else:
                return connection
