from datetime import timedelta
from pathlib import Path

import django_stubs_ext

from gm.settings.api import *  # noqa: F403
from gm.settings.queue import *  # noqa: F403

# Lets Django's classes take the type arguments that mypy wants of them.
django_stubs_ext.monkeypatch()

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the templates and translations inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DEBUG = False
PORT = 8000
BASE_URL = f"http://127.0.0.1:{PORT}"
#: None unless the operator has set it: see `gm.settings.proxies.client_address`.
PROXY_COUNT: int | None = None
#: Whether only this machine can reach the site, although its callers' addresses are not loopback.
PUBLISHED_ON_LOOPBACK = False
SIGN_UP = "invitation"
RUN_GAMES = "everybody"
RESET_BY_MAIL = True
#: Only a real site has one, and with it the owner's page.
SETTINGS_FILE: Path | None = None
#: Whether this process is `serve`, which alone can listen on the local network and makes daily backups.
UNDER_SERVE = False
#: This machine's address on the local network, while the site is open to that.
LOCAL_ADDRESS = ""
ROOT_URLCONF = "gm.web.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "gm",
    "factions",
    "mafia",
    "axes",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    # Before the static files, since some of those can be opened as pages.
    "gm.web.middleware.private_pages",
    "gm.settings.proxies.to_https",
    "gm.settings.proxies.plain_cookies",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "gm.web.portraits.serve",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "gm.web.page_weight.bound_faces",
    # Before the CSRF check, which reads the body.
    "gm.web.views.errors.refuse_large_bodies",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "gm.web.middleware.account_language",
    "gm.web.throttling.Throttling",
    "gm.web.views.accounts.SignInRequired",
    "gm.web.middleware.drafts",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.cache",
                "gm.templatetags.pages",
                "gm.templatetags.pictures",
                "gm.templatetags.site",
            ],
        },
    }
]

# Caches are in each process's memory, so that no request waits for Redis and no secret goes there.
_MEMORY = "django.core.cache.backends.locmem.LocMemCache"
CACHES = {
    # The counts behind the request rates.
    "default": {"BACKEND": _MEMORY, "OPTIONS": {"MAX_ENTRIES": 10_000}},
    # For `gm.games.derived`. An entry of a large game takes some hundreds of kilobytes.
    "derived": {"BACKEND": _MEMORY, "LOCATION": "derived", "TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 200}},
}

FORM_RENDERER = "gm.web.forms.rendering.Renderer"

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_ALLOW_ALL_ORIGINS = False

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский"), ("fa", "فارسی")]
LOCALE_PATHS = [_ASSETS / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
TIME_ZONE = "UTC"

AUTH_USER_MODEL = "gm.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
# A game lasts months, and a session that ends under an open form would lose what was typed.
SESSION_COOKIE_AGE = 365 * 24 * 3600
CSRF_FAILURE_VIEW = "gm.web.views.errors.stale_form"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
# A group may name every character of a large faction, one field each.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

# Locked by name and address together, so that a rival cannot lock a player out before a deadline.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = "gm.web.views.accounts.guesses_allowed"
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_USERNAME_CALLABLE = "gm.web.views.accounts.attempted_name"
AXES_CLIENT_IP_CALLABLE = "gm.settings.proxies.client_address"
AXES_LOCKOUT_CALLABLE = "gm.web.views.errors.locked_out"

# Empty until the operator sets them up.
EMAIL_HOST = TELEGRAM_BOT_TOKEN = TELEGRAM_BOT_NAME = ""
TELEGRAM_API_URL, TELEGRAM_PROXY = "https://api.telegram.org", ""
DISCORD_API_URL = "https://discord.com/api/v10"
EMAIL_TIMEOUT = 30
PASSWORD_RESET_TIMEOUT = 2 * 3600

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # Warnings about a request quote its path, and some paths are secret links.
        **{name: {"level": "ERROR"} for name in ("django", "axes", "waitress.queue")},
        # It quotes the addresses that it calls, and those of Telegram and Discord hold tokens.
        "urllib3": {"level": "CRITICAL"},
        # Django's advice is to edit ALLOWED_HOSTS; the error page gives the right one, BASE_URL.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
