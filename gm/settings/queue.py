"""Celery."""

from typing import Any

SWEEP_SECONDS = 5
#: A task is interrupted after so long, and its process is killed if that does not end it. Both come before
#: the end of its lease, so that a turn that hangs holds one worker at a time.
CELERY_TASK_SOFT_TIME_LIMIT = 50
CELERY_TASK_TIME_LIMIT = 55

CELERY_BROKER_URL = "memory://localhost/"
CELERY_IMPORTS = ["gm.tasks"]
CELERY_BEAT_SCHEDULER = "gm.runtime.sweep:Sweeper"
# A worker takes from each in turn, so it answers a roll call however many turns are waiting.
TURNS_QUEUE, ROLL_CALL_QUEUE = "celery", "roll-call"
CELERY_TASK_QUEUES = {name: {"routing_key": name} for name in (TURNS_QUEUE, ROLL_CALL_QUEUE)}
CELERY_TASK_ROUTES = {"gm.roll_call": ROLL_CALL_QUEUE}
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_ACKS_LATE = True
CELERY_TASK_REJECT_ON_WORKER_LOST = True
# Celery would otherwise connect to the database anew for each task, which costs more than resolving a turn.
CELERY_DB_REUSE_MAX = 1000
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
