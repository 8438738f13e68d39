"""The fixed cast of the web tests, and their game: the player has a sect in seat 1, the rival a clan in 2."""

import pytest
from django.utils import translation


@pytest.fixture(autouse=True)
def _default_language():
    """A request leaves its language active in the thread, where the next test would find it."""
    yield
    translation.deactivate()


@pytest.fixture
def cast(db):
    """Before anybody has founded a faction. Seat 3 is still free."""
    # Imported here, because a plugin may be loaded before Django is set up.
    from tests.support.cast import Cast

    return Cast()


@pytest.fixture
def playing(db, request):
    """With turn 1 open."""
    from tests.support.begun import begun

    return begun(afresh="time_machine" in request.fixturenames)


@pytest.fixture
def lost_tasks(monkeypatch):
    """Call it, and from then on no task reaches a worker. It gives the list of those sent."""
    from gm.tasks import resolve_turn

    def lose():
        sent = []
        monkeypatch.setattr(resolve_turn, "delay", sent.append)
        return sent

    return lose
