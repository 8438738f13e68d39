"""Python runs this first in each server of the fault tests. The commands and settings stay the real ones."""

import os

from gm.settings import base

base.INSTALLED_APPS.append("tests.support.faults.traps.Traps")
base.SWEEP_SECONDS = 0.5
base.CELERY_TASK_SOFT_TIME_LIMIT = 3
base.CELERY_TASK_TIME_LIMIT = int(os.environ["HARD_LIMIT"])
