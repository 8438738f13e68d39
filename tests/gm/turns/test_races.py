"""Field faults 1, 3 and 18 with real threads, each on a connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier, Event

import pytest
from django.db import connection
from django.utils import timezone

from factions.rules.game import DeathNote
from gm.accounts import registration
from gm.models import Game, Report, User
from gm.turns import resolving
from tests.support.cast import PASSWORD
from tests.support.client import Browser

pytestmark = pytest.mark.django_db(transaction=True)

#: Only so that a broken test ends.
PATIENCE = 60


def at_once(*jobs):
    barrier = Barrier(len(jobs), timeout=PATIENCE)

    def run(job):
        try:
            barrier.wait()
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def pause_first(monkeypatch, method):
    """Holds the first call of a method of the rules. Gives the event of its arrival, and one to let it go."""
    arrived, released, original = Event(), Event(), getattr(DeathNote, method)

    def paused(*args):
        if not arrived.is_set():
            arrived.set()
            assert released.wait(PATIENCE)
        return original(*args)

    monkeypatch.setattr(DeathNote, method, paused)
    return arrived, released


def meanwhile(pause, job):
    arrived, released = pause

    def run():
        assert arrived.wait(PATIENCE)
        try:
            return job()
        finally:
            released.set()

    return run


def test_fault_1_several_workers_at_once_resolve_once(playing, lost_tasks, monkeypatch):
    lost_tasks()
    playing.close()
    turn, calls, original = playing.turn, [], DeathNote.resolve
    monkeypatch.setattr(DeathNote, "resolve", lambda *args: calls.append(1) or original(*args))
    at_once(*[lambda: resolving.advance(turn.pk)] * 4)
    assert (len(calls), turn.drafts.count(), playing.turn.status) == (1, 1, "review")


def test_fault_1_a_worker_that_outlives_its_lease_stores_no_second_draft(playing, lost_tasks, monkeypatch):
    lost_tasks()
    playing.close()
    turn = playing.turn

    def take_over():
        playing.game.turns.update(lease_until=timezone.now() - timedelta(seconds=1))
        resolving.advance(turn.pk)
        return turn.drafts.count()

    pause = pause_first(monkeypatch, "resolve")
    assert at_once(lambda: resolving.advance(turn.pk), meanwhile(pause, take_over))[1] == 1
    assert turn.drafts.count() == 1


def test_a_ruling_made_while_a_worker_resolves_is_in_the_only_draft(playing, lost_tasks, monkeypatch):
    lost_tasks()
    playing.close()
    turn = playing.turn
    at_once(lambda: resolving.advance(turn.pk), meanwhile(pause_first(monkeypatch, "resolve"), playing.end))
    resolving.advance(turn.pk)
    assert turn.drafts.get().next_phase is None


def test_fault_1_two_clicks_on_publish_publish_once(playing):
    playing.close()
    tabs = [Browser(playing.gm.user).get(f"{playing.url}turns/1/").form("/publish/1/") for _ in range(2)]
    pages = at_once(*(tab.send for tab in tabs))
    assert [(page.url, page.alerts) for page in pages] == [(playing.url, 0)] * 2
    assert (playing.turn.number, Report.objects.filter(turn__number=1).count()) == (2, 2)


def test_fault_3_an_order_racing_the_close_is_in_the_turn_or_refused_with_its_text(playing):
    analyst = playing.codes("analyst")
    for number in range(1, 6):
        order = playing.form("find_name")
        close = playing.gm.get(playing.url).form("/close/")
        page, _ = at_once(lambda order=order: order.send(by=analyst, target="Racing Text"), close.send)
        ran = "Racing Text" in str(playing.turn.draft().log)
        assert ran == bool(playing.saved()) == (page.alerts == 0), f"turn {number}"
        assert "Racing Text" in page.html
        playing.publish()


def test_fault_3_a_close_waits_for_an_order_that_is_being_saved(playing, monkeypatch):
    order, analyst = playing.form("find_name"), playing.codes("analyst")
    arrived, released = pause_first(monkeypatch, "accept")

    def close():
        def release_on_asking_for_the_lock(execute, sql, *rest):
            if sql.startswith("BEGIN") or "FOR UPDATE" in sql:
                released.set()
            return execute(sql, *rest)

        assert arrived.wait(PATIENCE)
        with connection.execute_wrapper(release_on_asking_for_the_lock):
            playing.close()
        released.set()

    at_once(lambda: order.send(by=analyst, target="Racing Text"), close)
    assert "Racing Text" in str(playing.turn.draft().log)
    assert playing.turn.salts == {"1": order["salt"]}


def test_fault_4_of_two_tabs_that_save_at_once_one_is_refused(playing):
    analyst = playing.codes("analyst")
    one, two = (Browser(playing.player.user).get(f"{playing.desk()}orders/inquest/").form() for _ in "12")
    pages = at_once(lambda: one.send(by=analyst, target="One"), lambda: two.send(by=analyst, target="Two"))
    (winner,) = (text for text, page in zip(("One", "Two"), pages, strict=True) if not page.alerts)
    assert [order["target"] for order in playing.saved().content["orders"]] == [winner]


def test_fault_6_the_last_two_to_be_ready_at_once_close_the_turn(playing):
    forms = [playing.orders_form(), playing.rival.get(f"{playing.desk(2)}orders/").form()]
    at_once(*(lambda form=form: form.send("ready") for form in forms))
    assert playing.turn.drafts.count() == 1


def sign_ups(url, *names):
    forms = [(Browser().get(url).form(), name) for name in names]
    return at_once(*(lambda f=form, n=name: f.send(username=n, password=PASSWORD) for form, name in forms))


def test_fault_18_a_double_tap_on_join_makes_one_account_and_lets_both_taps_in(cast):
    pages = sign_ups(cast.invitation(), "Misa", "Misa")
    assert [page.url for page in pages] == [f"{cast.desk(3)}found/"] * 2
    assert cast.seat(3).user == User.objects.get(key="misa")


def test_fault_18_one_account_that_follows_two_links_at_once_gets_one_seat(cast):
    cast.gm.get(cast.url).form("seats/", number=4).send("add")
    forms = [Browser(cast.outsider.user).get(cast.invitation(seat)).form() for seat in (3, 4)]
    one, two = at_once(*(form.send for form in forms))
    assert one.url == two.url
    assert cast.game.seats.filter(user=cast.outsider.user).count() == 1


def test_of_two_people_with_one_link_the_loser_gets_no_account(cast):
    pages = sign_ups(cast.invitation(), "Misa", "Rem")
    assert sorted(page.status for page in pages) == [200, 410]
    assert User.objects.filter(key__in=["misa", "rem"]).count() == 1


def test_the_set_up_link_makes_one_gm_of_two_who_race_for_it(settings):
    sign_ups(registration.new_set_up_link().removeprefix(settings.BASE_URL), "Misa", "Rem")
    assert User.objects.count() == 1


def test_fault_18_a_double_tap_on_create_makes_one_game(cast):
    one, two = (Browser(cast.gm.user).get("/new/death-note/").form() for _ in "12")
    at_once(lambda: one.send(title="Twice"), lambda: two.send(title="Twice", form_key=one["form_key"]))
    assert Game.objects.filter(title="Twice").count() == 1
