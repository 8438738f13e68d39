"""Celery."""

from datetime import UTC, datetime
from typing import Any

SWEEP_SECONDS = 5
CELERY_BROKER_URL = "memory://localhost/"
CELERY_IMPORTS = ["gm.tasks", "gm.sweep"]
CELERY_BEAT_SCHEDULE = {
    "sweep": {
        "task": "gm.sweep",
        "schedule": SWEEP_SECONDS,
        "options": {"expires": 60},
        # Long ago, so that the first sweep comes at start.
        "last_run_at": datetime(2000, 1, 1, tzinfo=UTC),
    }
}
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_ACKS_LATE = True
CELERY_TASK_REJECT_ON_WORKER_LOST = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# With Redis down, a page must not hang on sending a task: it fails in a second and leaves it to the sweep.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = {
    "max_retries": 0,
    "socket_timeout": 1,
    "socket_connect_timeout": 1,
}
