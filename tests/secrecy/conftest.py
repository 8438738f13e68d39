import pytest

from gm.models import Game


@pytest.fixture(autouse=True)
def _same_commitment(monkeypatch, settings):
    """The hash is public and its secret is not, so the two worlds have secrets with one hash."""
    monkeypatch.setattr(Game, "commitment", "c" * 64)
    settings.EMAIL_HOST = "mail.test"
