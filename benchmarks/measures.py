"""Each figure but the burst. Import it only once Django is set up."""

import os
import re
from functools import cached_property
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

from django.core.cache import caches
from django.db import close_old_connections, connection
from django.test.utils import CaptureQueriesContext

from benchmarks import long_game, reading
from benchmarks.figure import Figure
from benchmarks.visitor import RemoteVisitor, Visitor
from benchmarks.walking import walk
from dice import Dice
from factions.text.reading import read
from gm.models import Channel, Turn, User
from gm.registry import kind_of
from gm.turns import resolving
from tests.support.factions import script
from tests.support.factions.large_game import FACTIONS, LargeGame
from tests.support.servers import running

#: Of each faction, in a turn of 30 and in one of 300.
FEW, MANY = 6, 60
GAMES, TURNS = 3, 10
PAGE_SAMPLES = 5


class Visits(NamedTuple):
    """A page's milliseconds with nothing cached, and then at later visits."""

    first: float
    again: float


class Bench:
    """Has a method for each key."""

    def __init__(self) -> None:
        self._nobody = Visitor(User.objects.create_user("nobody"))
        self._bare: list[float] = []

    def measure(self, key: str) -> Figure:
        """With the bare page's time meanwhile, since a machine's speed may change from minute to minute."""
        before = len(self._bare)
        figure: Figure = getattr(self, key)()
        return figure._replace(bare=median(self._bare[before:] or [0]))

    def bare_page_ms(self) -> Figure:
        """Ask for it last: its samples are taken between all the others."""
        while len(self._bare) < 300:
            self._sample_bare()
        return Figure(median(self._bare), f"{len(self._bare)} requests")

    def turn_ms(self) -> Figure:
        return Figure(self._turns(FEW))

    def turn_10x_ms(self) -> Figure:
        return Figure(self._turns(MANY))

    def turn_queries(self) -> Figure:
        staged, counts = _self_running("queries", FEW), []
        for _turn in range(TURNS):
            staged.give_orders(FEW)
            turn = staged.close()
            with CaptureQueriesContext(connection) as queries:
                resolving.advance(turn)
            _check_published(turn)
            counts.append(len(queries))
        return Figure(max(counts), f"the most in {TURNS} turns, BEGIN and COMMIT among them")

    def read_ms(self) -> Figure:
        times = {}
        for name, text in reading.messages():
            names, start = reading.crowded(), perf_counter()
            read(text, names)
            times[name] = (perf_counter() - start) * 1000
        slowest = max(times, key=times.__getitem__)
        return Figure(
            times[slowest], f"{slowest}; the median of {len(times)} is {median(times.values()):.0f}"
        )

    def order_us(self) -> Figure:
        few, many = (self._engine(each) for each in (FEW, MANY))
        return Figure(few, f"in a turn of 30; {many:.0f} in one of 300")

    def save_order_ms(self) -> Figure:
        staged = LargeGame("saving", 2 * FEW)
        for _turn in range(TURNS):
            staged.give_orders(FEW)
            resolving.advance(staged.close())
            staged.fill_up(2 * FEW)
            staged.publish()
        staged.give_orders(FEW)
        return Figure(self._saving(staged))

    def slowest_page_ms(self) -> Figure:
        return _slowest({page: times.again for page, times in self._page_times.items()})

    def first_visit_ms(self) -> Figure:
        return _slowest({page: times.first for page, times in self._page_times.items()})

    def rss_mb(self) -> Figure:
        """Ask for it before the pages' times, which end the game."""
        readers = self._readers.values()
        # Or its courier would try to deliver the letters of the other games.
        Channel.objects.all().delete()
        with running("serve", os.environ["DATA_DIR"], DATABASE_URL=os.environ["DATABASE_URL"]) as server:
            pages = sum(len(walk(RemoteVisitor(user, int(server.env["PORT"])))) for user in readers)
            status = Path(f"/proc/{server.popen.pid}/status").read_text()
        (kilobytes,) = re.findall(r"VmRSS:\s*(\d+)", status)
        return Figure(int(kilobytes) / 1024, f"after {pages} kinds of page")

    def _sample_bare(self) -> None:
        for _again in range(3):
            reply = self._nobody.get("/bare/")
            assert reply.status == 200, reply
            self._bare.append(reply.ms)

    def _turns(self, orders: int) -> float:
        times = []
        for game in range(GAMES):
            staged = _self_running(f"turns-{orders}-{game}", orders)
            for _turn in range(TURNS):
                staged.give_orders(orders)
                turn, start = staged.close(), perf_counter()
                # As Celery does around a task.
                close_old_connections()
                resolving.advance(turn)
                close_old_connections()
                times.append((perf_counter() - start) * 1000)
                _check_published(turn)
                self._sample_bare()
        return median(times)

    def _engine(self, orders: int) -> float:
        staged, times = LargeGame(f"engine-{orders}", 2 * orders), []
        rules, world = kind_of(staged.game).rules, staged.world
        for turn in range(1, TURNS + 1):
            sent = {
                world.factions[name].seat: {"orders": script.orders(world, name, orders)} for name in FACTIONS
            }
            for salt in range(10):
                dice, start = Dice("engine", [str(salt)], turn), perf_counter()
                outcome = rules.resolve(world, sent, [], dice)
                times.append((perf_counter() - start) * 1e6 / (orders * len(FACTIONS)))
            world = rules.after(world, outcome.snapshot)
        return median(times)

    def _saving(self, staged: LargeGame) -> float:
        """The first seat gives its last order again and again, from the order's own form."""
        seat, turn, times = staged.seats[0], staged.turn, []
        saved = turn.submission_of(seat)
        assert saved and seat.user
        *kept, last = saved.content["orders"]
        player, address = Visitor(seat.user), f"{seat.get_absolute_url()}orders/"
        order = {"by": last["by"], "target": staged.world.free("Docks")[0].code, "turn": turn.number}
        for revision in range(saved.revision + 1, saved.revision + 60, 2):
            staged.send(seat, {"orders": kept})
            reply = player.post(f"{address}find_name/", order | {"revision": revision})
            assert reply.location.partition("#")[0] == address, reply
            times.append(reply.ms)
            # As the browser does next, which takes the message out of the session.
            player.get(address)
            self._sample_bare()
        return median(times)

    @cached_property
    def _long_game(self) -> LargeGame:
        staged = long_game.play()
        world, first = staged.world, staged.seats[0].title
        assert all(len(world.free(name)) >= long_game.CHARACTERS for name in FACTIONS)
        assert sum(lead.faction == first for lead in world.leads) >= long_game.LEADS
        return staged

    @property
    def _readers(self) -> dict[str, User]:
        return {"player": self._long_game.seats[0].user or User(), "GM": self._long_game.gm}

    @cached_property
    def _page_times(self) -> dict[str, Visits]:
        times = self._walk("open")
        long_game.review(self._long_game)
        times |= self._walk("in review")
        return times | self._walk("over", long_game.finish(self._long_game))

    def _walk(self, stage: str, within: str = "/") -> dict[str, Visits]:
        times = {}
        for role, user in self._readers.items():
            visitor = Visitor(user)
            for kind, address in walk(visitor, within).items():
                caches["derived"].clear()
                first, *again = (visitor.get(address).ms for _again in range(1 + PAGE_SAMPLES))
                times[f"{kind} ({role}, {stage})"] = Visits(first, median(again))
                self._sample_bare()
        return times


def _slowest(times: dict[str, float]) -> Figure:
    listed = sorted(times, key=times.__getitem__, reverse=True)
    slowest = "".join(f"\n{times[page]:10.1f}  {page}" for page in listed[:10])
    return Figure(times[listed[0]], f"of {len(times)} pages, median {median(times.values()):.1f}{slowest}")


def _self_running(name: str, orders: int) -> LargeGame:
    staged = LargeGame(name, 2 * orders)
    staged.run_itself()
    return staged


def _check_published(turn: int) -> None:
    """`advance` logs a failure and goes on, which would make for a fast turn."""
    assert Turn.objects.get(pk=turn).reports.count() >= len(FACTIONS), "The turn was not published."
