import pytest

from gm.models import User
from gm.settings import base, changeable, file, network
from tests.support import cast
from tests.support.client import Browser


@pytest.fixture
def site(settings, tmp_path, monkeypatch):
    """The settings file of a site whose Wi-Fi and whose Telegram are both on loopback."""
    for name in file.EXAMPLES:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(base, "TELEGRAM_API_URL", "https://127.0.0.1:1")
    monkeypatch.setattr(network, "adapters", lambda: {"Wi-Fi": "127.0.0.2"})
    settings.SETTINGS_FILE, settings.UNDER_SERVE = tmp_path / file.NAME, True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    # Set through the fixture, so that all that the site changes later is undone with it.
    for name, value in changeable.read(settings.SETTINGS_FILE).items():
        setattr(settings, name, value)
    return settings.SETTINGS_FILE


@pytest.fixture
def visit_as(db, site):
    def browser(name, host="127.0.0.1:8000"):
        made = Browser(User.objects.named(name) or cast.account(name))
        made.client.defaults["HTTP_HOST"] = host
        return made

    return browser


@pytest.fixture
def owner(visit_as):
    return visit_as("Ryuk")
