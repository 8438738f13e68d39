"""Games whose names an earlier release took, and today's would refuse."""

from contextlib import contextmanager
from unittest.mock import patch

import pytest

from gm.archive import exporting, importing
from gm.archive.verify.checking import verify
from gm.games import lifecycle
from gm.turns import resolving
from tests.support.cast import CLAN, SECT, account
from tests.support.mafia import moderator

NAMES = {
    "look-alikes": ["Kira", "\N{CYRILLIC CAPITAL LETTER KA}ira"],
    "invisible": ["\N{HANGUL FILLER}", "\N{BRAILLE PATTERN BLANK}"],
    "reserved": ["The GM", "Everybody"],
}


@contextmanager
def taking_any_name(module):
    with patch(f"{module}.look_alike", return_value=None), patch(f"{module}.visible", return_value=True):
        yield


def check(game):
    text = exporting.whole(game).text()
    assert verify(text.encode()).proved
    assert (
        exporting.whole(importing.create(importing.check_file(text.encode()), account("heir"))).text() == text
    )


@pytest.mark.parametrize("kind", NAMES)
def test_a_game_of_death_note_imports_and_is_proved(cast, kind):
    with taking_any_name("factions.rules.founding"):
        for seat, (founding, name) in enumerate(zip((SECT, CLAN), NAMES[kind], strict=True), 1):
            cast.send(seat, founding | {"name": name})
    lifecycle.start(cast.game, cast.gm.user)
    resolving.advance(cast.turn.pk)
    cast.publish()
    assert [seat.title for seat in cast.game.seats.all()][:2] == NAMES[kind]
    check(cast.game)


@pytest.mark.parametrize("kind", NAMES)
def test_a_game_of_mafia_imports_and_is_proved(db, monkeypatch, kind):
    monkeypatch.setattr(moderator, "NAMES", [*NAMES[kind], *moderator.NAMES[2:]])
    with taking_any_name("mafia.rules.dealing"):
        game = moderator.Moderator().game
    assert game.seats.get(number=2).title == f"2. {NAMES[kind][1]}"
    check(game)
