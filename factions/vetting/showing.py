"""Putting a file's data into words as the pages will, to see that it can be."""

from collections.abc import Sequence

from factions.advice import plans
from factions.advice.board import panels
from factions.advice.dossier import Dossier, Told, from_reports, from_view
from factions.advice.ledger import ledger
from factions.advice.warnings import cautions
from factions.private import Private
from factions.rules.game import view_from
from factions.rules.view import View
from factions.rules.world import World
from factions.wording import dossier as words
from factions.wording.advice import word_caution, word_entry
from factions.wording.briefing import briefing
from factions.wording.changes import changes
from factions.wording.orders import NAMES, WordedOrder
from factions.wording.review import steps
from gm.archive import schema
from gm.archive.faults import at, require
from gm.archive.references import once
from gm.contract import Json, Outcome

#: A dossier compares each name that was written, and each sponsor removed, with all else that is known.
MAX_COMPARISONS = 2_000_000


def draft(result: schema.Draft, before: World, after: World) -> None:
    with at("snapshot"):
        changes(before, after)
    with at("log"):
        _log(result.log)
    for seat, events in result.reports.items():
        with at("reports", seat):
            _report(events)


def outcome(result: Outcome) -> None:
    _log(result.log)


def reports(turn: schema.Turn) -> None:
    for place, report in enumerate(turn.reports):
        with at("reports", place, "events"):
            _report(report.events)


def _log(log: Sequence[Json]) -> None:
    _orders([order for step in steps(log) for order in step.orders])


def _report(events: Sequence[Json]) -> None:
    _orders(briefing(events).orders)
    # Once published, it also feeds the dossier and the ledger.
    _dossier(list(from_reports({0: events})))
    for entry in ledger({0: events}, ""):
        word_entry(entry)


def _orders(orders: Sequence[WordedOrder]) -> None:
    for order in orders:
        require(order.do in NAMES and order.status, "missing", "status")
        require(all(isinstance(text, str) for text in (order.rule, *order.by)), "bad_text")


def _dossier(told: Sequence[Told]) -> Dossier:
    compared = sum(each.source in ("write", "neutralise") for each in told)
    require(compared * len(told) <= MAX_COMPARISONS, "too_much", most=MAX_COMPARISONS)
    dossier = Dossier(told, {})
    for claim in dossier.claims:
        words.word_claim(claim, "crime")
        words.word_sources(claim)
    panels(dossier.files("suspect"))
    return dossier


def desks(game: schema.Game, world: World) -> None:
    """Each seat's own pages, as the game stands."""
    for place, seat in enumerate(game.seats):
        with at("seats", place, "private"):
            private = Private.model_validate(seat.private or {"notes": [], "hearsay": []})
            once(((note.kind, note.subject) for note in private.notes), "notes")
        if world.turn and not seat.shelved:
            with at("turns", world.turn - 1, "drafts"):
                view = view_from(world, seat.number)
                events = _reports_of(game, seat.number)
                heard = [each.told for each in private.hearsay]
                dossier = _dossier([*from_view(view), *from_reports(events), *heard])
            for turn in game.turns[world.turn : world.turn + 1]:
                if sent := turn.latest_submissions.get(seat.number):
                    with at("turns", turn.number, "submissions"):
                        _plan(view, dossier, sent.content)


def desks_to_come(game: schema.Game, result: schema.Draft, world: World) -> None:
    """The same once the draft in review is published."""
    for seat, report in result.reports.items():
        events = _reports_of(game, int(seat)) | {world.turn - 1: report}
        _dossier([*from_view(view_from(world, int(seat))), *from_reports(events)])


def _reports_of(game: schema.Game, seat: int) -> dict[int, list[Json]]:
    return {turn.number: each.events for turn in game.turns for each in turn.reports if each.seat == seat}


def _plan(view: View, dossier: Dossier, plan: Json) -> None:
    plans.checked(view, plan)
    for caution in cautions(view, dossier, plan["orders"]):
        word_caution(caution)
