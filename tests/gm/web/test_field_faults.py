"""Faults seen in other hosts of such games, by their number.

The others are beside their subject, also by number: `pytest -k fault_` runs them all.
"""

from html import unescape

import pytest
from celery.app.task import Task

from gm.models import Report
from gm.tasks import resolve_turn
from tests.support.cast import run_sweep, twice


@pytest.mark.parametrize("auto_publish", [False, True])
def test_fault_1_a_task_delivered_20_times_resolves_one_turn_once(playing, lost_tasks, auto_publish):
    playing.change(auto_publish=auto_publish)
    sent = lost_tasks()
    playing.close()
    for _ in range(20):
        resolve_turn.apply(sent).get()
    assert playing.game.turns.get(number=1).drafts.count() == 1
    assert playing.turn.number == 1 + auto_publish
    assert Report.objects.filter(turn__number=1).count() == 2 * auto_publish


def test_fault_2_no_deadline_depends_on_a_delayed_task(cast, monkeypatch):
    options, original = [], Task.apply_async

    def spy(task, args=None, kwargs=None, **rest):
        options.append(rest)
        return original(task, args, kwargs, **rest)

    monkeypatch.setattr(Task, "apply_async", spy)
    cast.change(auto_publish=True)
    cast.found()
    cast.gm.get(cast.url).form("start/").send()
    cast.pass_deadline()
    run_sweep()
    assert cast.turn.number == 2
    assert [{"eta", "countdown"} & set(each) for each in options] == [set()] * 3, "Two turns and a roll call"


@pytest.mark.parametrize("how", ["pass_deadline", "close"])
def test_fault_3_a_late_order_is_refused_with_its_text_kept(playing, how):
    form, analyst = playing.form("find_name"), playing.codes("analyst")
    getattr(playing, how)()
    page = form.send(by=analyst, target="Too Late")
    assert page.alerts
    assert (page.form()["target"], page.form().values["by"]) == ("Too Late", analyst)
    assert playing.saved() is None


def test_fault_4_the_receipt_equals_what_ran_and_every_revision_is_kept(playing):
    analyst = playing.codes("analyst")
    page = playing.form("find_name").send(by=analyst, target="First Thought")
    (edit,) = (link for link in page.links if "?edit=" in link)
    form = playing.player.get(edit).form()
    form.send(target="Second Thought", despite_losses=True)
    receipt = playing.player.get(f"{playing.api}orders/").response.json()
    playing.play()

    turn = playing.game.turns.get(number=1)
    ran = [event["data"]["order"] for event in turn.draft().log if event["code"] == "order"]
    assert ran == receipt["content"]["orders"]
    assert ran == [{"do": "find_name", "by": analyst, "target": "Second Thought", "despite_losses": True}]
    assert (turn.draft().inputs["revisions"], turn.salts) == ({"1": 2}, {"1": form["salt"]})
    shown = playing.player.get(f"{playing.url}seats/1/receipts/1/").html
    assert shown.index("Second Thought") < shown.index(form["salt"]) < shown.index("First Thought")


def test_fault_4_a_stale_tab_cannot_overwrite_newer_orders_and_can_then_add_to_them(playing):
    stale, analyst = playing.form("find_name"), playing.codes("analyst")
    playing.form("rob").send(by=playing.codes("follower"))
    page = stale.send(by=analyst, target="From The Old Tab")
    assert page.alerts
    assert playing.saved().revision == 1
    page.form().send()
    orders = playing.saved().content["orders"]
    assert [(order["do"], order.get("target")) for order in orders] == [
        ("rob", None),
        ("find_name", "From The Old Tab"),
    ]


@pytest.mark.parametrize("button", ["remove:1", "ready"])
def test_fault_4_a_stale_list_cannot_remove_or_approve_orders_that_it_never_showed(playing, button):
    playing.order(1, {"do": "gather", "by": playing.codes("analyst")})
    stale = playing.orders_form()
    newer = playing.order(1, {"do": "rob", "by": playing.codes("follower")})
    assert stale.send(button).alerts
    assert playing.saved() == newer


def test_fault_4_a_tab_from_last_turn_reaches_the_next_only_once_its_sender_is_told(playing):
    stale = playing.form("find_name")
    playing.play()
    page = stale.send(by=playing.codes("analyst"), target="From Last Turn")
    assert page.alerts
    assert not playing.seat(1).submissions.filter(turn__number__gt=0).exists()
    page.form().send()
    assert (playing.turn.number, playing.saved().content["orders"][0]["target"]) == (2, "From Last Turn")


def test_fault_4_a_typing_mistake_does_not_freshen_a_stale_tab(playing):
    stale = playing.form("find_name")
    playing.play()
    page = stale.send(by=playing.codes("analyst"), target="x" * 81)
    assert page.faults == {"target"}
    assert page.form().send(target="From Last Turn").alerts
    assert playing.saved() is None


@pytest.fixture
def guarded(playing):
    playing.order(1, {"do": "guard", "by": playing.codes("analyst"), "target": playing.notebook.carrier})
    playing.play()
    return playing


def test_fault_5_a_deliberate_pass_is_a_submission_and_ends_guard_duty(guarded):
    page = guarded.orders_form().send("remove:1")
    assert "guard duty" in page.html
    page.form().send("ready")
    assert (guarded.saved().content["orders"], guarded.saved().ready) == ([], True)
    guarded.order(2, ready=True)
    guarded.publish()
    assert guarded.world.factions["Apples"].kept == ()


def test_fault_5_silence_is_no_pass_and_keeps_the_guards(guarded):
    posts = guarded.world.factions["Apples"].kept
    assert posts[0]["target"] in unescape(guarded.player.get(f"{guarded.desk()}orders/").html)
    guarded.play()
    assert guarded.world.factions["Apples"].kept == posts


def test_fault_6_closing_early_waits_for_everybody_and_ready_marks_reset_each_turn(playing):
    playing.orders_form().send("ready")
    playing.order(2)
    assert playing.turn.status == "open"
    playing.order(2, ready=True)
    playing.publish()
    seats = playing.player.get(f"{playing.api}view/").response.json()["seats"]
    assert [(seat["sent"], seat["ready"]) for seat in seats] == [(False, False)] * 2
    playing.order(2, ready=True)
    assert (playing.turn.number, playing.turn.status) == (2, "open")


@pytest.mark.parametrize("how", ["withdraws it", "changes an order"])
def test_fault_6_a_turn_waits_again_for_one_whose_ready_mark_is_off(playing, how):
    page = playing.orders_form().send("ready")
    if how == "withdraws it":
        page.form().send("unready")
    else:
        playing.form("gather").send(by=playing.codes("analyst"))
    playing.order(2, ready=True)
    assert playing.turn.status == "open"


def test_fault_18_every_form_of_a_whole_game_is_safe_to_send_twice(cast):
    gm, player = cast.gm, cast.player
    twice(gm.get("/new/death-note/").form(), title="Another")
    twice(gm.get("/").form("/language/"), "ru")
    twice(gm.get(f"{cast.url}settings/").form(), title="Sleet")
    twice(gm.get(cast.url).form("seats/", number=4), "add")
    twice(cast.outsider.get(cast.invitation(4)).form())
    twice(gm.get(cast.url).form("seats/", number=4), "drop")
    twice(player.get(cast.desk()).form(), name="Apples", kind="mafia", bandit=1)
    cast.found()
    twice(twice(gm.get(cast.url).form("start/")).form("/publish/1/"))

    twice(cast.form("gather"), by=cast.codes("analyst"))
    page = twice(cast.form("rob"), by=cast.codes("follower"))
    twice(player.get([link for link in page.links if "?edit=" in link][1]).form(), despite_losses=True)
    twice(player.get(f"{cast.desk()}standing/").form(), defence="alive")
    for button in ("up:2", "remove:1", "ready", "unready"):
        twice(cast.orders_form(), button)
    twice(twice(gm.get(cast.url).form("/close/")).form("/publish/1/"))

    twice(twice(gm.get(f"{cast.url}end/").form(), reason="By mistake").form("play-on/"))
    twice(twice(gm.get(f"{cast.url}end/").form(), reason="Enough").form("/publish/3/"))
    twice(gm.get(cast.url).form("finalise/"))


def test_fault_18_a_second_tap_on_ready_does_not_reach_the_turn_that_the_first_one_opened(playing):
    playing.change(auto_publish=True)
    playing.order(2, ready=True)
    twice(playing.orders_form(), "ready")
    assert (playing.turn.number, playing.saved()) == (2, None)


def test_fault_18_a_second_tap_on_close_does_not_close_the_next_turn(playing):
    playing.change(auto_publish=True)
    twice(playing.gm.get(playing.url).form("/close/"))
    assert (playing.turn.number, playing.turn.status) == (2, "open")


def test_fault_18_asking_twice_for_a_new_link_leaves_the_one_on_the_page_working(cast):
    form = cast.gm.get(cast.url).form("seats/", number=3)
    form.send("renew")
    page = form.send("renew")
    assert cast.invitation() in page.html
    assert cast.anonymous.get(cast.invitation()).status == 200


def test_fault_18_signing_out_twice_does_not_lead_back_to_signing_out(cast):
    form = cast.player.get("/").form("/sign-out/")
    assert form.send().url == form.send().url
    assert cast.player.signed_in_as is None
