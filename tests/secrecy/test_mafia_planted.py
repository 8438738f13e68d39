"""The secrecy test of the Mafia games can fail: each leak that is planted here is caught."""

from dataclasses import replace
from random import Random

from gm.api import playing as api
from gm.contract.rules import Problem, Refused
from gm.games import seat_status as seats
from gm.games.talk import Talk
from gm.models import Message
from gm.notifications import notices
from mafia import rooms, store
from mafia.rules import view
from mafia.rules.game import Mafia as Rules
from mafia.rules.play import Play
from mafia.rules.roles import BAZPORS
from mafia.web.player import turn_sheet, views
from mafia.web.player.desk import Desk
from mafia.wording.terms import role_icon
from tests.support.secrecy.mafia_games import Mafia
from tests.support.secrecy.mafia_staging import moments, take_seat
from tests.support.secrecy.planting import after, missed
from tests.support.secrecy.staging import Table, undone

DESK = r"GET /bazpors/\w+/\d+/$"
CARDS, COUNTERS, MARKS, ROOM = "cards and nights", "uses and the link", "ready marks", "the mafia's room"


def in_a_comment(secret):
    def write(response, desk, *_given):
        response.write(f"<!-- {secret(desk, store.load(desk.seat.game))} -->")
        return response

    return after(Desk, "render", write)


def leavers_cards_are_open(seen, state, seat, _viewer):
    return replace(seen, role=state.players[seat].role) if not seen.alive else seen


def what_was_sent(listed, _serializer, place):
    sent = place.seat.submissions.filter(turn__status="open").last()
    return listed | {"public": sent and sent.content}


def has_chosen(desk, state):
    sent = desk.turn.latest_submissions().get(state.seat_of("bazpors"))
    return sent and sent.content


def waits_for_one(desk, _state):
    ready = {seat for seat, each in desk.turn.latest_submissions().items() if each.ready}
    return len(desk.turn.awaited() - ready) == 1


def marks_at_night(monkeypatch):
    monkeypatch.setattr(api, "places", lambda game, turn: seats.places(game, turn, for_gm=True))


def a_refusal_names_the_godfather(monkeypatch):
    honest = Rules.accept

    def accept(rules, state, seat, content, others):
        if "shot" in content:
            raise Refused(Problem("wrong_count", ("shot",), {"count": state.seat_of("godfather")}))
        return honest(rules, state, seat, content, others)

    monkeypatch.setattr(Rules, "accept", accept)


def everybody_hears_of_the_room(monkeypatch):
    honest = notices.message_received
    monkeypatch.setattr(
        notices,
        "message_received",
        lambda said, _seats, gm, **how: honest(said, said.game.seats.all(), gm, **how),
    )


def a_leaver_keeps_the_room(monkeypatch):
    monkeypatch.setattr(rooms, "in_the_room", lambda state, seat: bool(state.players[seat].allies))


def every_card_is_shown(tiles, desk):
    players = store.load(desk.seat.game).players
    return [replace(tile, shown=players[tile.seen.seat].role) for tile in tiles]


def every_role_has_its_icon(tiles, desk):
    players = store.load(desk.seat.game).players
    return [replace(tile, shown="?", icon=role_icon(players[tile.seen.seat].role)) for tile in tiles]


def dawn_tells_why(_nothing, play, causes):
    next(event for event in play.events if event["code"] == "dawn")["data"]["why"] = list(causes.values())


#: By the moment: who reads, and each leak with the probes that are sent to find it and its mutation.
LEAKS = {
    ("vote 1", "open"): (
        "citizen",
        {
            "hidden votes": (
                after(api.PlaceSerializer, "to_representation", what_was_sent),
                "GET /api/.*/view/",
                "pending orders",
            )
        },
    ),
    ("night 1", "open"): (
        "special",
        {
            "roles in a page": (in_a_comment(lambda desk, state: state.mafia), DESK, CARDS),
            "roles' icons": (after(views, "seat_tiles", every_role_has_its_icon), DESK, CARDS),
            "roles in a turn sheet": (
                after(turn_sheet, "seat_tiles", every_card_is_shown),
                "GET .*/turn-sheet/",
                CARDS,
            ),
            "a form's error": (a_refusal_names_the_godfather, "POST .*/orders/.*shot", CARDS),
            "ready marks": (marks_at_night, "GET /api/.*/view/", MARKS),
            "that the night waits for one seat": (in_a_comment(waits_for_one), DESK, MARKS),
            "the unread count": (after(Talk, "unread", lambda *_all: Message.objects.count()), DESK, ROOM),
            "a notice": (everybody_hears_of_the_room, "GET /notices/$", ROOM),
            "a letter": (everybody_hears_of_the_room, "letters", ROOM),
        },
    ),
    ("choice 2", "open"): (
        "black leaver",
        {
            "a leaver's room": (a_leaver_keeps_the_room, "GET .*/export/", ROOM),
            "a leaver's card": (after(view, "_seen", leavers_cards_are_open), "GET .*/export/", CARDS),
            "the bazpors's choice": (in_a_comment(has_chosen), DESK, "pending orders"),
            "the link": (in_a_comment(lambda desk, state: state.link), DESK, COUNTERS),
            "uses spent": (in_a_comment(lambda desk, state: sorted(state.used.items())), DESK, COUNTERS),
        },
    ),
}


def test_a_leak_is_caught_at_every_moment(db, time_machine, monkeypatch):
    table, due = Table(Mafia(BAZPORS), "plain", time_machine), dict(LEAKS)
    for moment in moments(table, last_night=1, plain=True):
        if moment == ("night 1", "closed"):
            assert missed_in_a_report(table, monkeypatch) == []
        if moment in due:
            sort, leaks = due.pop(moment)
            assert take_seat(table, sort, Random(0))
            assert list(missed(table, monkeypatch, leaks)) == []
        if not due:
            break
    assert due == {}


def missed_in_a_report(table, monkeypatch):
    """The rules themselves tell too much, in the true night as in the other."""
    with undone(), monkeypatch.context() as patch:
        after(Play, "dawn", dawn_tells_why)(patch)
        table.resolve()
        table.publishing = take_seat(table, "citizen", Random(0))
        leak = (lambda _patch: None, "GET /api/.*/reports/", CARDS)
        found = list(missed(table, monkeypatch, {"the cause of an exit": leak}))
    table.publishing = False
    return found
