"""The orders of a draft that are aimed at a code or a name which nobody has and no lead gave."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from factions import store
from factions.advice.dossier import Dossier, from_reports, from_view
from factions.advice.near_misses import MOST_OFFERED, QUESTIONS, Known, Sort, aim_of, named_in
from factions.advice.spellings import Spellings
from factions.rules import snapshot
from factions.rules.view import view_of
from factions.rules.world import World
from gm.contract.rules import Json
from gm.games.derived import derived
from gm.models import Draft, Report

#: A review lists this many at once. The next come up as these are corrected.
MOST_LISTED = 20


class Correction(NamedTuple):
    text: str
    #: Whether the faction knew it when it gave the order. Its report will show it.
    known: bool
    #: Whether only a lead gave it, and nobody has it.
    false: bool


class Misaimed(NamedTuple):
    #: The order's place in the log.
    at: int
    faction: str
    order: Json
    sort: Sort
    typed: str
    corrections: Sequence[Correction] = ()


def misaimed(draft: Draft) -> tuple[list[Misaimed], int]:
    """The first of them, and how many more there are."""
    return derived(draft.turn.game, ("misaimed", draft.pk), lambda: _misaimed(draft))


def _misaimed(draft: Draft) -> tuple[list[Misaimed], int]:
    # Most targets are in the snapshot, which saves reading every crime and lead.
    present = _spellings(_real(snapshot.load(draft.snapshot)))
    doubtful = [each for each in _aimed(draft.log) if each.typed not in present[each.sort]]
    if not doubtful:
        return [], 0
    truth = _Truth(draft)
    wrong = [each for each in doubtful if each.typed not in truth.valid[each.sort]]
    listed = [each._replace(corrections=truth.corrections(each)) for each in wrong[:MOST_LISTED]]
    return listed, len(wrong) - len(listed)


class _Truth:
    def __init__(self, draft: Draft) -> None:
        before = store.load(draft.turn.game)
        after = snapshot.load(draft.snapshot, before)
        real = [*_real(after), *_real(before)]
        self.real, self.valid = _spellings(real), _spellings([*real, *_given(after)])
        self._known_by = cache(partial(_known, draft, before))

    def corrections(self, wrong: Misaimed) -> list[Correction]:
        """The nearest first, but those that the faction knows before the rest."""
        sort = wrong.sort
        found = (
            Correction(each, self._known_by(wrong.faction).has(sort, each), each not in self.real[sort])
            for each in self.valid[sort].near(wrong.typed)
        )
        return sorted(found, key=lambda each: not each.known)[:MOST_OFFERED]


def _aimed(log: list[Json]) -> Iterator[Misaimed]:
    orders = ((at, event["data"]) for at, event in enumerate(log) if event["code"] == "order")
    for at, told in orders:
        void = told["status"] == "rejected" or told.get("ruled") == "cancelled"
        if not void and (aim := aim_of(told["order"])):
            yield Misaimed(at, log[at]["to"], told["order"], aim.sort, told["order"][aim.field])


def _real(world: World) -> list[tuple[Sort, str]]:
    codes = [*world.codes(), *(crime.victim for crime in world.crimes)]
    texts: list[tuple[Sort, str]] = [("name", each.name) for each in world.characters.values()]
    return [*texts, *(("code", code) for code in codes)]


def _given(world: World) -> Iterator[tuple[Sort, str]]:
    """What any faction has been told, since players trade leads. An answer only repeats what was asked."""
    for lead in world.leads:
        for sort, text, is_subject in named_in(lead.what, lead.about, lead.value):
            if not (is_subject and lead.source in QUESTIONS):
                yield sort, text


def _spellings(texts: list[tuple[Sort, str]]) -> dict[Sort, Spellings]:
    sorts: tuple[Sort, ...] = ("code", "name")
    return {sort: Spellings(text for its, text in texts if its == sort) for sort in sorts}


def _known(draft: Draft, world: World, faction: str) -> Known:
    """Without the player's hearsay, which is not for the GM to see."""
    view, seat = view_of(world, faction), world.factions[faction].seat
    reports = Report.objects.filter(turn__game=draft.turn.game_id, seat__number=seat)
    told = from_reports(dict(reports.values_list("turn__number", "events")))
    return Known(view, Dossier([*from_view(view), *told], {}))
