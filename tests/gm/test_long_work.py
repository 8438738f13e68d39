"""An export, an import or a deleting goes on beside other saves, with real threads and connections."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from gm.services import exporting
from gm.services.talk import PUBLIC, Talk

pytestmark = pytest.mark.django_db(transaction=True)


def elsewhere(job):
    """On another connection, which fails at once if it would have to wait for a lock."""

    def run():
        try:
            sqlite = connection.vendor == "sqlite"
            connection.cursor().execute("PRAGMA busy_timeout = 0" if sqlite else "SET lock_timeout = 1")
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(run).result()


def say(cast, text):
    talk = Talk(cast.game, cast.gm.user, None)
    talk.post(talk.thread(PUBLIC), text, text)


EXPORTS = {
    "the game": lambda cast: exporting.hand_out(cast.game, cast.gm.user),
    "the record, which is also what the dice are checked by": lambda cast: exporting.record(cast.game).text(),
    "a player's own": lambda cast: exporting.view(cast.seat(1), cast.player.user),
}


@pytest.mark.parametrize("what", EXPORTS)
def test_an_export_holds_up_no_save_and_is_of_one_moment(playing, monkeypatch, what):
    say(playing, "Before")
    messages = exporting._messages

    def after_a_save(*arguments):
        elsewhere(lambda: say(playing, "Meanwhile"))
        return messages(*arguments)

    monkeypatch.setattr(exporting, "_messages", after_a_save)
    assert [each["text"] for each in json.loads(EXPORTS[what](playing))["messages"]] == ["Before"]
    assert playing.game.messages.count() == 2
