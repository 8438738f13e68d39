"""Reopening a turn and taking one back."""

import pytest

from gm.archive import exporting
from gm.archive.verify.checking import verify
from gm.games import leaving, lifecycle
from gm.turns import resolving
from gm.turns.locking import Conflict
from tests.support.cast import everything, run_sweep, twice
from tests.support.client import committing


def rob(cast):
    return cast.order(2, {"do": "rob", "by": cast.codes("bandit", "Docks")}, ready=True)


def rolls(draft):
    return [event["data"] for event in draft.log if event["code"] == "roll" and event["during"][0] == "Docks"]


def test_reopening_warns_tells_the_players_and_keeps_orders_and_dice_whatever_is_sent_next(playing):
    sent = rob(playing)
    playing.close()
    first = playing.turn.draft()
    page = playing.gm.get(f"{playing.url}turns/1/reopen/")
    assert "dice of this turn are now known" in page.text
    twice(page.form())
    assert (playing.saved(2).content, playing.saved(2).ready) == (sent.content, False)
    assert "open for orders again" in playing.page().text
    playing.form("gather").send(by=playing.codes("analyst"))
    playing.close()
    assert rolls(playing.turn.draft()) == rolls(first) != []
    assert playing.turn.draft().inputs["revisions"] == {"1": 1, "2": 2}


def test_a_worker_that_is_still_on_a_reopened_turn_stores_no_draft(playing, lost_tasks, monkeypatch):
    lost_tasks()
    playing.close()
    original = resolving.resolve

    def overtaken(*args):
        playing.reopen()
        return original(*args)

    monkeypatch.setattr(resolving, "resolve", overtaken)
    resolving.advance(playing.turn.pk)
    assert (playing.turn.status, playing.turn.drafts.count()) == ("open", 0)


def test_taking_back_restores_the_world_and_publishing_again_gives_the_same_one(playing):
    playing.play()
    before = playing.world
    rob(playing)
    playing.discard_notebook()
    playing.play()
    after, report = playing.world, playing.player.get(f"{playing.url}seats/1/reports/2/").texts("article")
    twice(playing.gm.get(f"{playing.url}turns/2/take-back/").form())
    assert (playing.world, playing.turn.status, playing.game.seats.count()) == (before, "review", 2)
    assert playing.player.get(f"{playing.url}seats/1/reports/2/").texts("article") == []
    assert "taken turn 2 back" in playing.page().text
    playing.publish()
    assert (playing.world, playing.game.seats.count()) == (after, 3)
    again = playing.player.get(f"{playing.url}seats/1/reports/2/")
    assert (again.texts("article"), "published anew" in again.text) == (report, True)


def test_orders_requests_notes_and_talk_from_after_the_turn_survive_its_taking_back(playing):
    playing.play()
    sent = rob(playing)
    playing.page("request/").form().send(text="My request")
    playing.page("dossier/note/").form().send(text="My note")
    playing.page("dossier/hearsay/").form().send(code="Heard Of")
    playing.player.get(playing.talk("1-2")).form().send(text="My message")
    playing.take_back()
    assert playing.rival.get(f"{playing.url}seats/2/receipts/2/").status == 200
    playing.publish()
    assert (playing.saved(2).content, playing.saved().request) == (sent.content, "My request")
    assert all(text in playing.page("dossier/").text for text in ("My note", "Heard Of"))
    assert "My message" in playing.rival.get(playing.talk("1-2", 2)).text


def test_an_order_that_the_correction_makes_illegal_is_left_out_but_stays_on_the_receipt(playing):
    playing.play()
    doomed, other, _third = playing.codes("follower")
    playing.order(
        1,
        {"do": "attack", "by": [doomed], "target": "First Mark"},
        {"do": "guard", "by": [other], "target": other},
    )
    playing.take_back()
    playing.rule("kill", code=f"character:{doomed}")
    playing.publish()
    assert [order["do"] for order in playing.saved().content["orders"]] == ["guard"]
    assert f"Attack: First Mark · {doomed} is" in playing.page("orders/").text
    assert "First Mark" in playing.player.get(f"{playing.url}seats/1/receipts/2/").text
    playing.take_back().form("/unrule/2/0/").send()
    playing.publish()
    assert [order["do"] for order in playing.saved().content["orders"]] == ["attack", "guard"]


def test_next_turns_orders_follow_a_code_that_the_correction_has_changed(playing):
    playing.play()
    first = playing.world.members("Apples")[0].code
    playing.send(1, {"orders": [{"do": "gather", "by": [first]}], "receiver": first})
    playing.take_back()
    playing.rule("rename", new_code_0="Fresh Code")
    playing.publish()
    saved = playing.saved().content
    assert (saved["orders"][0]["by"], saved["receiver"]) == (["Fresh Code"], "Fresh Code")


def test_a_turn_that_was_taken_back_keeps_the_settings_that_it_was_played_with(playing):
    rob(playing)
    playing.play()
    playing.gm.get(f"{playing.url}settings/").form().send(**{"rules-informers_from": 1})
    playing.take_back()
    playing.gm.get(f"{playing.url}seats/2/replace/").form().send(orders="drop")
    assert (playing.turn.draft().number, playing.turn.draft().snapshot["leads"]) == (2, [])


def test_a_next_turn_that_had_closed_opens_again_with_its_orders_and_its_dice(playing):
    playing.play()
    rob(playing)
    playing.close()
    first = playing.turn.draft()
    playing.take_back()
    run_sweep()
    playing.publish()
    assert (playing.turn.number, playing.turn.status) == (2, "open")
    playing.close()
    assert rolls(playing.turn.draft()) == rolls(first) != []


def test_turns_can_be_taken_back_one_after_another_down_to_the_set_up(playing):
    for _ in range(2):
        rob(playing)
        playing.play()
    world = playing.world
    for _ in range(3):
        playing.take_back()
    assert (playing.game.status, playing.page().status) == ("set-up", 200)
    for number in range(3):
        assert (playing.turn.number, playing.turn.status) == (number, "review")
        with committing():
            playing.publish()
    assert playing.world == world


def test_a_game_that_publishes_by_itself_leaves_a_turn_that_was_taken_back_to_its_gm(playing):
    playing.change(auto_publish=True)
    playing.close()
    playing.take_back()
    playing.rule("coins", faction="Docks", coins=5)
    run_sweep()
    assert (playing.turn.number, playing.turn.status) == (1, "review")


def test_an_old_tab_cannot_take_back_a_later_publishing(playing):
    playing.play()
    stale = playing.gm.get(f"{playing.url}turns/1/take-back/").form()
    playing.take_back()
    playing.publish()
    assert (stale.send().alerts, playing.turn.number) == (1, 2)


def test_an_ending_can_be_undone_until_the_game_is_finalised(playing):
    playing.end([1])
    playing.publish()
    playing.take_back().form("play-on/").send()
    playing.publish()
    assert (playing.game.status, playing.seat(1).won) == ("running", False)
    playing.end([2])
    playing.publish()
    stale = playing.gm.get(f"{playing.url}turns/2/take-back/").form()
    playing.finalise()
    before = everything()
    assert (stale.send().alerts, everything()) == (1, before)


def test_a_reopened_set_up_can_be_changed_and_started_again(cast):
    cast.found()
    lifecycle.start(cast.game, cast.gm.user)
    resolving.advance(cast.turn.pk)
    cast.reopen()
    cast.send(2, {"name": "Piers", "kind": "mafia", "roster": {"gopokid": 2}}, ready=True)
    cast.gm.get(cast.url).form("start/").send().form("/publish/2/").send()
    assert list(cast.world.factions) == ["Apples", "Piers"]


def test_every_act_of_the_gm_is_in_his_log_in_words(playing):
    playing.close()
    playing.reopen()
    playing.close()
    playing.rule("coins", faction="Docks", coins=5).form("/unrule/3/0/").send()
    playing.review().form("/publish/4/").send(**{"prose-all": "News"})
    playing.take_back()
    acts = playing.game.acts.filter(turn=1)
    codes = ["closed", "reopened", "closed", "ruled", "unruled", "wrote", "published", "taken_back"]
    assert [(act.code, act.author) for act in acts] == [(code, playing.gm.user) for code in codes]
    assert not set(codes) & set(playing.gm.get(f"{playing.url}log/").texts("p"))


def two_turns_taken_back(cast):
    cast.play()
    rob(cast)
    cast.close()
    cast.rule("coins", faction="Docks", coins=5)
    cast.publish()
    world, first = cast.world, cast.game.turns.get(number=2).draft()
    cast.take_back()
    return world, first


def test_the_second_of_two_turns_taken_back_returns_to_review_as_it_was(playing):
    world, first = two_turns_taken_back(playing)
    playing.take_back()
    playing.change(auto_publish=True)
    assert "returns to review" in playing.review().text
    playing.review().form_with("warned").send()
    assert (playing.turn.number, playing.turn.status) == (2, "review")
    assert (playing.turn.draft().inputs, playing.turn.draft().log) == (first.inputs, first.log)
    with pytest.raises(Conflict):
        playing.order(1)
    playing.publish()
    assert (playing.world, playing.turn.status) == (world, "open")
    assert verify(exporting.whole(playing.game)).proved


def test_one_that_its_gm_had_reopened_opens_again_and_the_players_are_told(playing):
    two_turns_taken_back(playing)
    playing.reopen()
    playing.take_back()
    playing.publish()
    assert (playing.turn.number, playing.turn.status) == (2, "open")
    assert playing.game.acts.filter(public=True).last().code == "reopened"


def test_a_bots_orders_in_a_turn_that_returns_to_review_stay_as_they_ran(playing):
    leaving.resign(playing.seat(2), playing.rival.user)
    playing.play()
    playing.play()
    ran = playing.game.turns.get(number=2).submission_of(playing.seat(2)).content
    playing.take_back()
    playing.take_back()
    playing.rule("coins", faction="Docks", coins=5000)
    playing.review().form_with("warned").send()
    assert (playing.turn.status, playing.saved(2).content) == ("review", ran)
