"""Faults on real servers. Starting a site costs more than most faults, so one site suffers many in a row."""

from functools import partial

import pytest

from gm.runtime.heartbeat import SWEEP, WORKER
from tests.support.faults import faults
from tests.support.faults.sites import COMPOSE, EMBEDDED, running_site

pytestmark = pytest.mark.slow


SITES = {
    "compose": partial(running_site, commands=COMPOSE, backends=True),
    "serve": partial(running_site, commands=EMBEDDED, backends=False),
    "serve with PostgreSQL and Redis": partial(running_site, commands=EMBEDDED, backends=True),
    # Apart, since that limit would also kill a worker that another fault holds on purpose.
    "compose with a short hard limit": partial(running_site, commands=COMPOSE, backends=True, hard_limit=6),
}
FAULTS = {
    "compose": [
        faults.fifty_players_save_as_the_deadline_passes,
        faults.killed_while_resolving,
        faults.killed_while_publishing,
        faults.a_slow_worker_comes_back_with_old_orders,
        faults.a_turn_always_raises,
        faults.redis_is_flushed_while_the_workers_are_frozen,
        faults.redis_is_frozen,
        faults.redis_is_stopped,
        faults.the_database_crashes_and_restarts,
        faults.only_the_web_server_is_down,
        faults.a_turn_always_kills_its_worker,
        faults.a_turn_always_hangs,
        faults.killed_while_the_gm_publishes,
        faults.a_slow_worker_comes_back_after_its_lease,
        faults.a_game_stays_locked,
        faults.redis_is_full,
    ],
    "serve": [
        faults.killed_while_resolving,
        faults.killed_while_publishing,
        faults.the_embedded_worker_stops,
        faults.a_turn_always_hangs,
        faults.fifty_players_save_as_the_deadline_passes,
        faults.killed_while_the_gm_publishes,
        faults.a_turn_always_raises,
        faults.a_turn_always_kills_its_worker,
    ],
    "serve with PostgreSQL and Redis": [
        faults.killed_while_resolving,
        faults.killed_while_publishing,
        faults.the_embedded_worker_stops,
        faults.a_turn_always_hangs,
        faults.redis_is_frozen,
        faults.redis_is_stopped,
        faults.the_database_crashes_and_restarts,
    ],
    "compose with a short hard limit": [faults.a_turn_hangs_where_no_signal_reaches_it],
}


@pytest.mark.parametrize("name", SITES)
def test_no_fault_loses_an_order_or_resolves_a_turn_twice(name, tmp_path):
    sizes = [2, *(size for fault in FAULTS[name] for size in fault.games)]
    with SITES[name](tmp_path, sizes=sizes) as site:
        # It stays open through all that befalls the others.
        bystander = site.staged()
        for fault in FAULTS[name]:
            print(f"Fault: {fault.__name__}")
            fault(site)
            site.await_signs_of_life(SWEEP, WORKER)
            assert site.health("?sweep")[0] == 200
            for staged in site.games:
                staged.check()
        bystander.press("close")
        bystander.reaches("review")
        bystander.check()
