"""The lists as they stand, and changing them. Each change is a ruling on the current turn."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from factions import store
from factions.limits import MAX_OWN_LIST
from factions.rules import own_lists, snapshot
from factions.rules.own_lists import Stock
from factions.rules.rulings.own_names import ChangeList
from factions.rules.world import SORTS, Sort, World
from gm.contract.limits import MAX_TYPED
from gm.contract.matching import fold, shape, tidy
from gm.contract.rules import Json
from gm.models import Draft, Game, Ruling, Turn, User
from gm.turns import rulings
from gm.turns.locking import Conflict, locked

Entries = Sequence[tuple[Sort, str]]


@dataclass
class Changed:
    made: list[ChangeList] = field(default_factory=list)
    #: The entries that were left out, by the reason.
    omitted: dict[str, list[str]] = field(default_factory=dict)

    def omit(self, why: str, entry: str) -> None:
        self.omitted.setdefault(why, []).append(entry)


def ever_had(game: Game) -> bool:
    return Ruling.objects.filter(turn__game=game, content__do="list").exists()


def stocks(game: Game) -> list[Stock]:
    world = _world(game, Turn.current(game))
    return [own_lists.stock(world, sort, 0 if world.factions else game.seats.count()) for sort in SORTS]


def ran_out(draft: Draft) -> list[Json]:
    return [event["data"] for event in draft.log if event["code"] == "list_ran_out"]


def _world(game: Game, turn: Turn) -> World:
    """With all that the current turn is known to bring."""
    world = store.load(game)
    if turn.status != Turn.Status.PUBLISHED and (draft := turn.draft()):
        return snapshot.load(draft.snapshot, world)
    waiting = turn.rulings.filter(content__do="list", turn__published_at=None)
    world.listings += (ChangeList.model_validate(each.content).listing(turn.number) for each in waiting)
    return world


def change(game: Game, by: User, add: Entries = (), strike: Entries = ()) -> Changed:
    """Doing it again changes nothing. Raises Conflict."""
    with locked(game.pk) as game:
        turn, changed = Turn.current(game), Changed()
        _check_time(game)
        world = _world(game, turn)
        lists = {sort: own_lists.entries(world.listings, sort) for sort in SORTS}
        struck = {sort: _found(_of(strike, sort), lists[sort], changed) for sort in SORTS}
        gone = {entry for entries in struck.values() for entry in entries}
        kept = [entry for sort in SORTS for entry in lists[sort] if entry not in gone]
        fresh = _fresh(add, kept, own_lists.in_use(world), changed)
        for sort in SORTS:
            added = _of(fresh, sort)
            if len(lists[sort]) - len(struck[sort]) + len(added) > MAX_OWN_LIST:
                raise Conflict("full", _("A list has at most %(most)s entries.") % {"most": MAX_OWN_LIST})
            if added or struck[sort]:
                late = turn.status != Turn.Status.OPEN
                changed.made.append(ChangeList(sort=sort, added=added, struck=struck[sort], late=late))
        for each in changed.made:
            rulings.add_to_current(turn, each.model_dump(mode="json"), _("Names of your own"), by)
        return changed


def _check_time(game: Game) -> None:
    if game.over:
        raise Conflict("over", _("The game is over."))
    # Such a turn is resolved anew, and would deal other codes than its players have read.
    if game.turns.filter(status=Turn.Status.SHELVED, taken_back=True).exists():
        raise Conflict("taken_back", _("First publish the turns that you have taken back."))


def _of(entries: Entries, sort: Sort) -> tuple[str, ...]:
    return tuple(text for its, text in entries if its == sort)


def _found(typed: Iterable[str], listed: list[str], changed: Changed) -> tuple[str, ...]:
    spellings = {fold(each): each for each in listed}
    found: dict[str, None] = {}
    for text in typed:
        if entry := spellings.get(fold(text)):
            found[entry] = None
        else:
            changed.omit("unlisted", text)
    return tuple(found)


def _fresh(add: Entries, listed: list[str], used: list[str], changed: Changed) -> Entries:
    """Those that nobody could take for an entry of either list, or for anything in the game."""
    known = dict.fromkeys(map(fold, used), "in_use") | dict.fromkeys(map(fold, listed), "repeat")
    twins, fresh = {shape(each): each for each in (*used, *listed)}, []
    for sort, typed in add:
        text = tidy(typed)
        if len(text) > MAX_TYPED or not any(map(str.isalnum, fold(text))):
            changed.omit("unfit", text[:MAX_TYPED])
        elif why := known.get(fold(text)):
            changed.omit(why, text)
        elif twin := twins.get(shape(text)):
            changed.omit("look_alike", f"{text} \N{ALMOST EQUAL TO} {twin}")
        else:
            known[fold(text)], twins[shape(text)] = "repeat", text
            fresh.append((sort, text))
    return fresh
