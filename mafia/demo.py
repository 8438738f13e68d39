"""The demo's games: a day and a night, played through the ordinary services."""

from collections.abc import Iterator, Mapping

from django.utils import translation
from django.utils.translation import gettext as _

from gm.accounts import link_tokens
from gm.contract.rules import Json
from gm.games import lifecycle, seating
from gm.games.talk import Talk
from gm.models import Game, Seat, Turn, User
from gm.turns import resolving
from gm.turns.submitting import Sending, submit
from mafia.rooms import MAFIA
from mafia.rules.roles import BAZPORS, SPORT, Variant
from mafia.rules.settings import Settings

ACCOUNTS = ("owl", "fox", "lynx", "hare", "crow", "wolf", "mole", "heron", "viper", "bear")
#: With the fixed salts, these secrets always give the deals that the scripts below are written for.
SECRETS: dict[Variant, str] = {SPORT: "demo-414", BAZPORS: "demo-13"}
#: The seat of the don, and of the godfather.
MAFIA_LEADER = 2

#: What some seats send in a phase. Its other actors only confirm.
Script = Iterator[Mapping[int, Json]]


def make(variant: Variant, gm: User, language: str) -> Game:
    with translation.override(language):
        title = _("Friday at the Club") if variant == SPORT else _("Two Suspects")
        # Translators: ten nicknames, of one word each.
        names = _("Owl Fox Lynx Hare Crow Wolf Mole Heron Viper Bear").split()
        *played, left_open = _sport() if variant == SPORT else _bazpors()
        plot = _("We take 4 first, and then 1. By day, quarrel with me a little.")
    new = Game(gm=gm, kind_key=variant, title=title, language=language, secret=SECRETS[variant])
    new.settings, new.auto_publish = Settings().of(variant), True
    game = lifecycle.create(new, len(ACCOUNTS))
    seats = {}
    for seat, account, name in zip(game.seats.all(), ACCOUNTS, names, strict=True):
        seats[seat.number] = seating.join(seat, _account(account))
        _send(seats[seat.number], 0, {"name": name})
    lifecycle.start(game, gm)
    _resolve(game)
    _say_in_the_room(game, seats[MAFIA_LEADER], plot)
    for sent in played:
        _play(game, seats, sent)
        _resolve(game)
    # The phase left open waits for the first player alone, so that a visitor can see it through.
    _play(game, {number: seat for number, seat in seats.items() if number != 1}, left_open)
    return game


def _sport() -> Script:
    """Seat 1 is the sheriff; 2, 6 and 7 are black."""
    yield {}
    yield _first_speeches()
    yield {1: {"sheriff": 6}, 2: {"shot": 4, "don": 3}, 6: {"shot": 4}, 7: {"shot": 4}}
    yield {4: {"speech": _("They did not like my question. Look at 6."), "best_move": [2, 6, 9]}}
    yield _passes() | {
        3: {"speech": _("4 asked about 6, and now 4 is gone."), "nominate": 6},
        6: {"speech": _("That is just what they want you to think. 3 is too quick."), "nominate": 3},
        9: {"speech": _("If the sheriff has found anything, **now** is the time.")},
    }


def _bazpors() -> Script:
    """Seat 1 is the bazpors, 3 the detective and 4 the rooyintan; 2, 8 and 10 are mafia."""
    yield {}
    yield _first_speeches()
    yield {3: {"accuse": [8]}, 4: {"accuse": [6, 8]}, 8: {"accuse": [3]}, 9: {"accuse": [8]}}
    yield {1: {"suspects": [6, 8]}, 2: {"shot": 4}, 3: {"detective": 8}, 7: {"doctor": 7}}
    yield {
        6: {"speech": _("I was quiet because I was listening.")},
        8: {"speech": _("Three of you accused me at once. Who arranged that?")},
    }
    yield {6: {"speech": _("Vote me out, and you may lose two.")}, 8: {"speech": ""}}
    yield {}


def _passes() -> dict[int, Json]:
    return {number: {"speech": ""} for number in range(1, len(ACCOUNTS) + 1)}


def _first_speeches() -> dict[int, Json]:
    return _passes() | {
        1: {"speech": _("Good morning. Let us hear everybody before we point at anybody.")},
        2: {"speech": _("I am a plain citizen, and I agree with 1.")},
        4: {"speech": _("Why has 6 not looked up from the table once?")},
    }


def _account(name: str) -> User:
    return User.objects.filter(key=name).first() or User.objects.create_user(name)


def _play(game: Game, seats: Mapping[int, Seat], sent: Mapping[int, Json]) -> None:
    turn = Turn.current(game)
    for number in turn.phase.actors:
        if number in seats:
            _send(seats[number], turn.number, sent.get(number, {}))


def _resolve(game: Game) -> None:
    resolving.advance(Turn.current(game).pk)
    game.refresh_from_db()


def _send(seat: Seat, turn: int, content: Json) -> None:
    salt = link_tokens.digest(f"{seat.number}:{turn}")[:32]
    submit(seat, seat.user or seat.game.referee, Sending(turn, 0, content, ready=True, salt=salt))


def _say_in_the_room(game: Game, seat: Seat, text: str) -> None:
    talk = Talk(game, seat.user or game.referee, seat)
    room = talk.thread(MAFIA)
    assert room, "The demo's deal has changed."
    talk.post(room, text, form_key="demo")
