"""A real site, on a laptop or a server."""

from gm.settings import environment, proxies
from gm.settings.base import *  # noqa: F403

DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
DATABASES = {"default": environment.database(DATA_DIR)}

PORT = environment.port()
BASE_URL = environment.base_url()
ALLOWED_HOSTS = environment.allowed_hosts(BASE_URL)
CSRF_TRUSTED_ORIGINS = [BASE_URL]
PROXY_COUNT = environment.proxy_count()
PUBLISHED_ON_LOOPBACK = environment.published_on_loopback()
globals().update(proxies.https_settings(BASE_URL))
SIGN_UP = environment.sign_up()

globals().update(environment.mail())
TELEGRAM_BOT_TOKEN, TELEGRAM_BOT_NAME = environment.telegram_bot()

if _redis := environment.redis_url():
    CELERY_BROKER_URL = _redis
else:
    CELERY_BROKER_TRANSPORT_OPTIONS = environment.MEMORY_BROKER_OPTIONS
