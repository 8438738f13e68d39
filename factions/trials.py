"""Bot games under rules that a GM wants to try.

They are played by a process of their own and never enter the workers' queue, so that no turn waits for
them and a game of any slowness can be cut off. A thread of the web server stores their progress.
"""

import hashlib
import json
import logging
import subprocess
import sys
import threading
import time
from collections.abc import Iterable
from datetime import timedelta
from functools import partial
from pathlib import Path

from django.db import IntegrityError, connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from factions.limits import MAX_TRIAL_SECONDS, MAX_TRIALS
from factions.models import Trial
from factions.simulator import child
from gm.models import User
from gm.turns.locking import Conflict

logger = logging.getLogger(__name__)

#: A running trial is not replaced sooner, so that one account cannot start processes faster than they end.
_SETTLING = timedelta(seconds=3)
#: A trial whose progress is older went down with its web server.
_SILENCE = timedelta(seconds=30)
_STORE_EVERY = 1.0


def key_of(job: child.Job) -> str:
    return hashlib.sha256(child.JOB.dump_json(job)).hexdigest()


def find(owner: User, key: str) -> Trial | None:
    """An account has only its latest trial."""
    trial = Trial.objects.filter(owner=owner, key=key).first()
    if trial and trial.running and trial.stored_at < timezone.now() - _SILENCE:
        trial.slot, trial.failed = None, True
    return trial


@transaction.atomic
def start(owner: User, job: child.Job) -> Trial:
    """The same job asked again gives the trial that it has, unless that failed. Raises Conflict."""
    User.objects.select_for_update().get(pk=owner.pk)
    key, now = key_of(job), timezone.now()
    if (same := find(owner, key)) and not same.failed:
        return same
    running = Trial.objects.exclude(slot=None)
    running.filter(stored_at__lt=now - _SILENCE).update(slot=None, failed=True)
    if running.filter(owner=owner, started_at__gt=now - _SETTLING).exists():
        raise Conflict("too_soon", _("Your last trial has only just begun. Try again in a few seconds."))
    Trial.objects.filter(owner=owner).delete()
    trial = _in_free_slot(Trial(owner=owner, key=key, games=job.games, started_at=now, stored_at=now))
    transaction.on_commit(partial(_in_background, trial.pk, job))
    return trial


def _in_free_slot(trial: Trial) -> Trial:
    for trial.slot in range(MAX_TRIALS):
        try:
            with transaction.atomic():
                trial.save()
        except IntegrityError:
            continue
        return trial
    raise Conflict("busy", _("The bots are busy with other GMs' rules. Try again in a minute."))


def _in_background(trial_id: int, job: child.Job) -> None:
    def work() -> None:
        try:
            run(trial_id, job)
        except Exception:
            logger.exception("A trial of rules failed.")
        finally:
            connection.close()

    threading.Thread(target=work, name="trial", daemon=True).start()


def run(trial_id: int, job: child.Job) -> None:
    """Play until the games are over, the time is up or the trial is replaced."""
    row, failed = Trial.objects.filter(pk=trial_id).exclude(slot=None), True
    scores: list[object] = []
    try:
        with _spawn() as process:
            assert process.stdin
            reader = threading.Thread(target=_collect, args=[process.stdout, scores], daemon=True)
            reader.start()
            try:
                process.stdin.write(child.JOB.dump_json(job) + b"\n")
                process.stdin.flush()
                end = time.monotonic() + MAX_TRIAL_SECONDS
                while reader.is_alive() and time.monotonic() < end:
                    if not row.update(scores=scores[:], stored_at=timezone.now()):
                        break
                    reader.join(_STORE_EVERY)
                failed = not reader.is_alive() and len(scores) < job.games
            finally:
                process.kill()
                reader.join()
    finally:
        row.update(scores=scores, slot=None, failed=failed)


def _spawn() -> "subprocess.Popen[bytes]":
    # From the package's own folder, so that it is found whether or not it is installed.
    return subprocess.Popen(
        [sys.executable, "-m", child.__name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=Path(__file__).resolve().parent.parent,
        # Ctrl-C is for the server, whose end the process follows.
        start_new_session=True,
    )


def _collect(lines: Iterable[bytes], scores: list[object]) -> None:
    for line in lines:
        if line.endswith(b"\n"):
            scores.append(json.loads(line))
