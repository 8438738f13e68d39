"""The demo. Its sign-in links need no password, so it shares no data, key or cookie with a real site."""

from gm.settings import changeable, environment
from gm.settings.base import *  # noqa: F403

DATA_DIR = environment.data_dir("demo")
SECRET_KEY = environment.secret_key(DATA_DIR)
DATABASES = {"default": environment.sqlite(DATA_DIR / "db.sqlite3")}

PORT = changeable.port(environment.variables())
BASE_URL = f"http://127.0.0.1:{PORT}"
ALLOWED_HOSTS = environment.LOOPBACK
ROOT_URLCONF = "gm.web.urls.demo"
SESSION_COOKIE_NAME = "demo_session"
CSRF_COOKIE_NAME = "demo_csrf"

CELERY_BROKER_TRANSPORT_OPTIONS = environment.MEMORY_BROKER_OPTIONS
