"""A real site, on a laptop or a server."""

from gm.settings import changeable, environment, file
from gm.settings.base import *  # noqa: F403

DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
DATABASES = {"default": environment.database(DATA_DIR)}

PUBLISHED_ON_LOOPBACK = environment.published_on_loopback()

SETTINGS_FILE = DATA_DIR / file.NAME
globals().update(changeable.read(SETTINGS_FILE))

if _redis := environment.redis_url():
    CELERY_BROKER_URL = _redis
else:
    CELERY_BROKER_TRANSPORT_OPTIONS = environment.MEMORY_BROKER_OPTIONS
