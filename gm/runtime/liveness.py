"""A file that a process touches as it works, so that a container's health check can tell that it hangs."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from celery.signals import task_success

#: Set by docker-compose.yml, in each container's own /tmp.
_FILE = os.environ.get("PULSE_FILE", "")


def touch(**_details: Any) -> None:
    if _FILE:
        # A full disk must fail the check, and not the work.
        with suppress(OSError):
            Path(_FILE).touch()


def follow_celery() -> None:
    """A worker has a pulse while it finishes tasks."""
    task_success.connect(touch)


def after_query(execute: Callable[..., Any], *query: Any) -> Any:
    """Touch the file after each query: an argument for `connection.execute_wrapper`."""
    result = execute(*query)
    touch()
    return result
