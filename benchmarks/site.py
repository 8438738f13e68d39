"""A throwaway site on PostgreSQL and Redis, with this process as its web server."""

import io
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout

import django
from django.core.management import call_command
from django.db import connections

from tests.support.hosting import backends
from tests.support.servers import environment, free_port


@contextmanager
def site() -> Iterator[None]:
    """Django's models can be imported only inside it."""
    # The starters print their servers' logs as they stop.
    with redirect_stdout(io.StringIO()), ExitStack() as stack:
        database, queue = stack.enter_context(backends.postgres(durable=True)), free_port()
        stack.enter_context(backends.redis_server(queue))
        backends.create_database(database, "bench")
        own = environment(
            stack.enter_context(tempfile.TemporaryDirectory()),
            DJANGO_SETTINGS_MODULE="benchmarks.settings",
            DATABASE_URL=backends.database_url(database, "bench"),
            REDIS_URL=f"redis://127.0.0.1:{queue}/0",
        )
        os.environ.clear()
        os.environ.update(own)
        django.setup()
        stack.callback(connections.close_all)
        call_command("migrate", verbosity=0)
        yield
