"""Putting a file's data into words as the pages will, to see that it can be."""

from collections import Counter
from collections.abc import Sequence

from factions.advice import plans
from factions.advice.board import panels
from factions.advice.cautions import cautions
from factions.advice.dossier import Dossier, from_reports
from factions.advice.ledger import ledger
from factions.advice.statements import Statement
from factions.rules.view import View
from factions.wording import dossier as words
from factions.wording.advice import word_caution, word_entry
from factions.wording.briefing import briefing
from factions.wording.headlines import headline
from factions.wording.log_rows import groups
from factions.wording.orders import WordedOrder
from gm.archive import schema
from gm.archive.errors import at, require
from gm.contract.matching import fold
from gm.contract.rules import Json


def draft(result: schema.Draft) -> None:
    with at("log"):
        log(result.log)
    for seat, events in result.reports.items():
        with at("reports", seat):
            _report(events)


def reports(turn: schema.Turn) -> None:
    for place, report in enumerate(turn.reports):
        with at("reports", place, "events"):
            _report(report.events)


def log(events: Sequence[Json]) -> None:
    _orders([row.order for group in groups(events) for row in group.rows])


def _report(events: Sequence[Json]) -> None:
    _orders(briefing(events).orders)
    headline(events)
    # Once published, it also feeds the dossier and the ledger.
    dossier(list(from_reports({0: events})))
    for entry in ledger({0: events}, ""):
        word_entry(entry)


def _orders(orders: Sequence[WordedOrder]) -> None:
    for order in orders:
        require(order.status, "missing", "status")
        require(all(isinstance(text, str) for text in (order.rule, *order.by)), "bad_text")


def pairs(statements: Sequence[Statement]) -> int:
    """A dossier files each name that was written, and each sponsor removed, under all who may have it."""
    done = Counter(fold(each.value) for each in statements if each.source in ("write", "neutralise"))
    return sum(done[fold(each.value)] for each in statements if each.what in ("name", "sponsor"))


def dossier(statements: Sequence[Statement]) -> Dossier:
    merged = Dossier(statements, {})
    for claim in merged.claims:
        words.word_claim(claim, "crime")
        words.word_sources(claim)
    panels(merged.files("suspect"))
    return merged


def plan(view: View, dossier: Dossier, content: Json) -> None:
    plans.checked(view, content)
    for caution in cautions(view, dossier, content["orders"]):
        word_caution(caution)
