"""Playing each turn of a file again, and working out its desks and its story, if it is small enough.

These checks compare one thing in a game with all the others, so each is charged to a budget before it runs.
"""

from collections import defaultdict

from dice import Dice
from factions.advice.dossier import from_reports, from_view
from factions.archive import pages, story
from factions.archive.private import Private
from factions.limits import (
    MAX_FILE_CHARACTERS,
    MAX_FILE_COMPARISONS,
    MAX_FILE_CRIMES,
    MAX_FILE_LEADS,
    MAX_FILE_NOTEBOOKS,
    MAX_FILE_SPONSORS,
)
from factions.rules import naming, snapshot
from factions.rules.game import DeathNote, view_from
from factions.rules.world import World
from factions.wording.changes import changes
from gm.archive import schema
from gm.archive.budgets import Budget, BudgetedDice
from gm.archive.errors import TOO_LARGE, at, require
from gm.contract import limits
from gm.contract.matching import fold, texts_in
from gm.contract.rules import Json

_RULES = DeathNote()
_MOST = {
    "characters": MAX_FILE_CHARACTERS,
    "sponsors": MAX_FILE_SPONSORS,
    "notebooks": MAX_FILE_NOTEBOOKS,
    "crimes": MAX_FILE_CRIMES,
    "leads": MAX_FILE_LEADS,
}
#: What one comparison in a dossier is charged: its result takes memory as well as time.
_KEPT = 100


def run(game: schema.Game, opening: World) -> None:
    results = [turn.draft for turn in game.turns if turn.draft]
    _check_size(results, opening.settings.language)
    work, world = Budget(MAX_FILE_COMPARISONS, TOO_LARGE), opening
    dice = BudgetedDice(game.secret, (), 0, Budget(limits.MAX_FILE_DRAWS, TOO_LARGE))
    for turn in game.turns:
        with at("turns", turn.number):
            for draft in turn.drafts:
                result = _result(draft, world if draft is turn.draft else World(), work)
            if turn.status != "shelved":
                _resolve(turn, _RULES.configured(world, game.settings), dice, work)
            if turn.status == "published":
                world = result
            elif turn.draft:
                # A draft in review can be published as it is.
                with at("drafts", turn.draft.number - 1):
                    _desks(game, result, turn.draft.reports, work)
    with at("turns", max(world.turn - 1, 0), "drafts"):
        _desks(game, _RULES.configured(world, game.settings), {}, work)
    story.check([(each.snapshot, each.log) for each in results], work)


def _check_size(results: list[schema.Draft], language: naming.Language) -> None:
    snapshots = [each.snapshot for each in results]
    for part, most in _MOST.items():
        counts = [len(each.get(part, ())) for each in snapshots]
        # A snapshot holds the crimes and leads of its own turn alone.
        count = sum(counts) if part in ("crimes", "leads") else max(counts, default=0)
        require(count <= most, TOO_LARGE, part, most=most)
    # The rules draw a name until they get one that is not in use, so plenty must be left.
    texts, most = set(texts_in(snapshots)), naming.real_names(language).size // 2
    require(len(texts) <= most, TOO_LARGE, "turns", most=most)
    folded, sects = set(map(fold, texts)), naming.sect_names(language)
    used = sum(fold(sects.spell(number)) in folded for number in range(sects.size))
    require(used <= sects.size // 2, TOO_LARGE, "turns", most=sects.size // 2)


def _size(world: World) -> int:
    return (
        len(world.factions) + len(world.notebooks) + len(world.codes()) + len(world.crimes) + len(world.leads)
    )


def _result(draft: schema.Draft, before: World, work: Budget) -> World:
    with at("drafts", draft.number - 1, "snapshot"):
        world = snapshot.load(draft.snapshot, before)
        work.spend(len(world.factions) * _size(world))
        changes(before, world)
    return world


def _resolve(turn: schema.Turn, world: World, dice: Dice, work: Budget) -> None:
    """Any turn may be taken back and resolved again, so the rules must be able to read its inputs."""
    sent = {seat: each.content for seat, each in turn.latest_submissions.items()}
    if turn.number:
        # The orders of a seat that was made by a turn since taken back do not run.
        seats = {faction.seat for faction in world.factions.values()}
        sent = {seat: content for seat, content in sent.items() if seat in seats}
    rulings = [ruling.content for ruling in turn.rulings]
    work.spend(_comparisons(world, list(sent.values()), rulings))
    with at("submissions"):
        outcome = _RULES.resolve(world, sent, [], dice)
    if rulings:
        with at("rulings"):
            outcome = _RULES.resolve(world, sent, rulings, dice)
    pages.log(outcome.log)


def _comparisons(world: World, sent: list[Json], rulings: list[Json]) -> int:
    """About the most comparisons a turn can take: each order and ruling's text with all that there is."""
    orders = sum(len(each.get("orders", ())) for each in sent)
    added: int = sum(sum(each.get("roster", {}).values()) for each in sent)
    added += sum(int(each.get("number", 0)) for each in rulings)
    kept = sum(len(faction.kept) for faction in world.factions.values())
    # A list's entries are compared with nothing. Each deal may read them all, as if each were in the world.
    listed = sum(len(each.added) for each in world.listings)
    listed += sum(len(each.get("added", ())) for each in rulings)
    texts = texts_in([each for each in rulings if each["do"] != "list"])
    steps: int = len(world.factions) + len(sent) + orders + kept + len(list(texts))
    # The turn is played again for each ruling whose faces do not fit their roll.
    plays: int = 1 + sum(each["do"] == "faces" for each in rulings)
    return plays * (steps + _KEPT) * (_size(world) + added + steps + listed)


def _desks(game: schema.Game, world: World, last: dict[str, list[Json]], work: Budget) -> None:
    """Each seat's own pages in that world. `last` are the reports of a turn that is not yet published."""
    reports: dict[int, dict[int, list[Json]]] = defaultdict(dict)
    for turn in game.turns:
        for report in turn.reports:
            reports[report.seat][turn.number] = report.events
    for numeral, events in last.items():
        reports[int(numeral)][world.turn - 1] = events
    hearsay = {seat.number: Private.of(seat).hearsay for seat in game.seats}
    # Orders for the turn after one in review are fitted to its world only as it is published.
    sent = game.turns[world.turn].latest_submissions if game.turns[world.turn :] and not last else {}
    work.spend(len(world.factions) * _size(world))
    for seat in (faction.seat for faction in world.factions.values()):
        view = view_from(world, seat)
        statements = [
            *from_view(view),
            *from_reports(reports[seat]),
            *(each.statement for each in hearsay.get(seat, ())),
        ]
        work.spend(_KEPT * pages.pairs(statements))
        dossier = pages.dossier(statements)
        if seat in sent:
            work.spend(len(sent[seat].content["orders"]) * (len(statements) + len(view.roster)))
            pages.plan(view, dossier, sent[seat].content)
