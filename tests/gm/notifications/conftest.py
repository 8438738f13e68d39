from datetime import timedelta

import pytest
from django.utils import timezone

from gm.notifications.delivery import deliver_due
from tests.support.discord import discord_server
from tests.support.letters import ADDRESSES, store
from tests.support.mail_servers import mail_server


@pytest.fixture
def discord(settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with discord_server() as server:
        settings.DISCORD_API_URL = server.url
        yield server


@pytest.fixture
def mail(settings):
    with mail_server() as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server


@pytest.fixture
def misa(telegram):
    return telegram.person(started=True)


@pytest.fixture
def connected(playing, misa, discord, mail):
    """The player has all three channels."""
    for kind, address in (ADDRESSES | {"telegram": misa.id}).items():
        store(playing.player, kind, address)
    return playing


@pytest.fixture
def later(time_machine):
    time_machine.move_to(timezone.now())

    def deliver(**time):
        time_machine.shift(timedelta(**time))
        deliver_due()

    return deliver
