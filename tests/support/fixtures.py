"""The fixed cast of the web tests, and their game: the player has a sect in seat 1, the rival a clan in 2."""

import pytest
from django.utils import translation


@pytest.fixture(autouse=True)
def _default_language():
    """A request leaves its language active in the thread, where the next test would find it."""
    yield
    translation.deactivate()


def _of_the_toy(request):
    marker = request.node.get_closest_marker("game")
    return marker and marker.args == ("toy",)


@pytest.fixture(scope="session")
def toy_templates(tmp_path_factory):
    # Imported here and below, because a plugin may be loaded before Django is set up.
    from tests.support.toy.hosting import write_templates

    return write_templates(tmp_path_factory.mktemp("toy"))


@pytest.fixture
def cast(db, request):
    """Before anybody has set up. Seat 3 is still free. The marker `game` says of which game."""
    from tests.support.cast import Cast
    from tests.support.toy.hosting import ToyCast, host

    if not _of_the_toy(request):
        return Cast()
    host(*map(request.getfixturevalue, ("toy_templates", "settings", "monkeypatch")))
    return ToyCast()


@pytest.fixture
def playing(db, request):
    """With turn 1 open."""
    from tests.support.begun import begun

    if _of_the_toy(request):
        (cast := request.getfixturevalue("cast")).begin()
        return cast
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


@pytest.fixture
def telegram(settings, monkeypatch):
    """The site has a bot, at a stand-in for Telegram."""
    from tests.support.telegram.server import telegram_server

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with telegram_server() as server:
        for name, value in server.variables.items():
            setattr(settings, name, value)
        yield server
