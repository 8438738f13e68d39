"""An export or an import goes on beside other saves, with real threads and connections."""

import json
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
from django.db import connection

from gm.archive import exporting, importing
from gm.games.talk import PUBLIC, Talk
from gm.models import Act
from gm.turns import transactions
from tests.support.cast import everything, run_sweep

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
    "the game": lambda cast: exporting.download(cast.game, cast.gm.user),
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


@pytest.fixture
def between_transactions(monkeypatch):
    """Has a job done elsewhere each time that long work lets go of the database."""

    def set_to(job):
        spell = transactions._run_for_a_while

        def then_the_job(steps):
            more = spell(steps)
            elsewhere(job)
            return more

        monkeypatch.setattr(transactions, "TRANSACTION_SECONDS", 0)
        monkeypatch.setattr(transactions, "_run_for_a_while", then_the_job)

    return set_to


def test_an_import_holds_up_no_save_and_shows_nothing_until_it_is_whole(playing, between_transactions):
    playing.play()
    file, seen = importing.check_file(exporting.whole_file(playing.game)), []

    def save_and_look():
        say(playing, f"Meanwhile {len(seen)}")
        run_sweep()
        seen.append(playing.gm.user.games_run.count())

    between_transactions(save_and_look)
    copy = importing.create(file, playing.gm.user)
    assert len(seen) > 10
    assert (set(seen), playing.game.messages.count()) == ({1}, len(seen))
    assert exporting.whole(copy).turns[:2] == file.turns[:2]


def test_an_import_that_breaks_off_leaves_nothing(playing, monkeypatch):
    playing.play()
    file, before = importing.check_file(exporting.whole_file(playing.game)), everything()
    monkeypatch.setattr(transactions, "TRANSACTION_SECONDS", 0)
    monkeypatch.setattr(Act.objects, "bulk_create", Mock(side_effect=OSError))
    with pytest.raises(OSError):
        importing.create(file, playing.gm.user)
    assert everything() == before
