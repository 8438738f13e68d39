"""A turn's life, from the deadline to publishing, and the ways in which a game ends."""

from datetime import timedelta

import pytest
from django.utils import timezone
from kombu.exceptions import OperationalError

from factions import store
from factions.models import Character
from factions.rules.game import DeathNote
from gm.models.turns import MAX_ATTEMPTS
from gm.tasks import resolve_turn
from gm.turns import clock, closing, publishing
from tests.support.cast import Cast, everything, run_sweep, twice


def hold(cast, seconds, attempts=1):
    until = timezone.now() + timedelta(seconds=seconds)
    cast.game.turns.filter(status="closed").update(lease="another", lease_until=until, attempts=attempts)


def sweep_does_nothing():
    before = everything()
    run_sweep()
    return everything() == before


def test_the_sweep_leaves_a_turn_that_is_not_due_or_has_no_deadline(playing):
    assert sweep_does_nothing()
    playing.game.turns.update(deadline=None)
    assert sweep_does_nothing()


def test_the_deadline_runs_saved_orders_without_a_ready_mark_and_only_once(playing):
    playing.order(1, {"do": "gather", "by": playing.codes("analyst")})
    playing.pass_deadline()
    run_sweep()
    assert playing.turn.draft().inputs["revisions"] == {"1": 1}
    assert sweep_does_nothing()


def test_a_deadline_that_has_moved_since_the_sweep_saw_it_closes_nothing(playing):
    playing.pass_deadline()
    (seen,) = clock.overdue(timezone.now())
    playing.game.turns.update(deadline=timezone.now() + timedelta(hours=1))
    clock.run_out(seen, timezone.now())
    assert playing.turn.status == "open"


def test_the_sweep_leaves_a_turn_to_the_worker_that_holds_it_until_its_lease_ends(
    playing, lost_tasks, monkeypatch
):
    lost_tasks()
    playing.close()
    monkeypatch.undo()
    hold(playing, 600)
    assert sweep_does_nothing()
    hold(playing, -1)
    run_sweep()
    assert playing.turn.status == "review"


def test_with_the_queue_down_a_turn_still_closes_and_the_sweep_finds_its_lost_task(playing, monkeypatch):
    def down(turn_id):
        raise OperationalError

    monkeypatch.setattr(resolve_turn, "delay", down)
    page = playing.gm.get(playing.url).form("/close/").send()
    assert (playing.turn.status, "Refresh" in page.response) == ("closed", True)
    monkeypatch.undo()
    run_sweep()
    assert playing.turn.status == "review"


def test_a_turn_that_always_raises_is_capped_shown_to_its_gm_blocks_no_other_and_can_be_retried(
    playing, monkeypatch
):
    sound, tries, original = Cast("other"), [], DeathNote.resolve
    sound.begin()

    def resolve(rules, state, submissions, *rest):
        if submissions:
            tries.append(1)
            raise RuntimeError
        return original(rules, state, submissions, *rest)

    monkeypatch.setattr(DeathNote, "resolve", resolve)
    playing.order(1)
    playing.pass_deadline()
    sound.pass_deadline()
    for _ in range(MAX_ATTEMPTS + 2):
        run_sweep()
    assert (len(tries), playing.turn.status, sound.turn.status) == (MAX_ATTEMPTS, "closed", "review")

    monkeypatch.undo()
    retry = playing.gm.get(f"{playing.url}turns/1/").form("retry/")
    retry.send()
    retry.send()
    assert playing.turn.drafts.get().inputs["revisions"] == {"1": 1}


def test_a_turn_that_kills_its_worker_every_time_is_capped_too(playing, lost_tasks):
    sent = lost_tasks()
    playing.close()
    hold(playing, 600, MAX_ATTEMPTS)
    assert not playing.turn.stuck
    hold(playing, -1, MAX_ATTEMPTS)
    run_sweep()
    assert (playing.turn.stuck, len(sent)) == (True, 1)


def test_a_turn_that_cannot_be_closed_blocks_no_other(playing, monkeypatch):
    sound, broken, original = Cast("other"), playing.turn, closing.close
    sound.begin()
    monkeypatch.setattr(closing, "close", lambda turn: 1 / 0 if turn == broken else original(turn))
    playing.pass_deadline()
    sound.pass_deadline()
    run_sweep()
    assert (playing.turn.status, sound.turn.status) == ("open", "review")


def test_publishing_that_fails_half_way_leaves_the_old_world_and_can_be_retried(playing, monkeypatch):
    playing.change(auto_publish=True)
    world = playing.world
    monkeypatch.setattr(publishing, "update_seats", lambda *args: 1 / 0)
    playing.close()
    for _ in range(MAX_ATTEMPTS):
        run_sweep()
    assert playing.world == world
    monkeypatch.undo()
    playing.gm.get(f"{playing.url}turns/1/").form("retry/").send()
    assert playing.turn.number == 2


def test_switching_auto_publish_on_publishes_the_draft_that_waits(playing):
    playing.close()
    playing.gm.get(f"{playing.url}settings/").form().send(auto_publish=True)
    run_sweep()
    assert playing.turn.number == 2


def test_the_next_deadline_counts_from_publishing(playing):
    playing.play()
    assert playing.turn.deadline == playing.game.turns.get(number=1).published_at + timedelta(hours=48)
    playing.change(turn_hours=None)
    playing.play()
    assert playing.turn.deadline is None


@pytest.mark.parametrize("resolved_again", [True, False])
def test_a_draft_that_has_been_replaced_cannot_be_published(playing, lost_tasks, resolved_again):
    playing.close()
    stale = playing.gm.get(f"{playing.url}turns/1/").form("/publish/1/")
    if not resolved_again:
        lost_tasks()
    playing.end()
    assert stale.send().alerts
    assert playing.game.turns_published == 1


@pytest.mark.parametrize("winners", [[], [2], [1, 2]])
def test_the_gm_ends_a_game_with_winners_or_a_draw_and_its_saved_orders_run(playing, winners):
    playing.order(1, {"do": "find_name", "by": playing.codes("analyst"), "target": "Last Wish"})
    review = playing.gm.get(f"{playing.url}end/").form().send(winners=winners, reason="Summer has come")
    assert playing.game.status == "running"
    review.form("/publish/1/").send()
    assert playing.game.status == "ended"
    assert [seat.number for seat in playing.game.seats.filter(won=True)] == winners
    assert "Summer has come" in playing.player.get(playing.desk()).html
    assert "Last Wish" in playing.player.get(f"{playing.url}seats/1/reports/1/").html


def test_a_winner_who_is_named_twice_wins_once(playing):
    playing.gm.get(f"{playing.url}end/").form().force(winners=[1, 1], reason="Enough")
    assert playing.turn.rulings.get().content["winners"] == [1]


def test_withdrawing_an_ending_gives_the_same_draft_as_before_it(playing):
    playing.order(1, {"do": "rob", "by": playing.codes("follower"), "notebook": True})
    playing.close()
    review = playing.gm.get(f"{playing.url}end/").form().send(reason="By mistake")
    review.form("play-on/").send().form("/publish/3/").send()
    first, _ending, last = playing.game.turns.get(number=1).drafts.order_by("number")
    assert (first.log, first.snapshot) == (last.log, last.snapshot)
    assert (playing.game.status, playing.turn.number) == ("running", 2)


def test_a_published_ending_cannot_be_withdrawn(playing):
    playing.end()
    stale = playing.gm.get(f"{playing.url}turns/1/").form("play-on/")
    playing.publish()
    before = everything()
    stale.send()
    assert everything() == before


def test_an_ending_from_last_turns_page_is_refused_with_its_text_and_can_be_sent_again(playing):
    stale = playing.gm.get(f"{playing.url}end/").form()
    playing.play()
    page = stale.send(winners=[1], reason="Long and careful words")
    assert (page.alerts, playing.turn.status) == (1, "open")
    page.form().send()
    assert playing.turn.rulings.get().reason == "Long and careful words"


def test_the_turn_limit_ends_the_game_in_a_draw(playing):
    playing.gm.get(f"{playing.url}settings/").form().send(**{"rules-turn_limit": 2})
    playing.play()
    assert playing.game.status == "running"
    playing.play()
    assert (playing.game.status, playing.game.seats.filter(won=True).count()) == ("ended", 0)


def write_off_the_clan(cast):
    last, *others = cast.world.members("Docks")
    Character.objects.filter(code__in=[each.code for each in others]).update(fate="fight")
    cast.form("write").send(name=last.name, by=cast.notebook.carrier)
    cast.play()


def test_the_last_faction_standing_wins_and_no_more_orders_are_taken(playing):
    write_off_the_clan(playing)
    assert [(seat.won, seat.out) for seat in playing.game.seats.all()] == [(True, False), (False, True)]
    assert (playing.game.status, playing.turn.status) == ("ended", "published")
    for turn in (1, 2):
        reply = playing.player.put(f"{playing.api}orders/", {"turn": turn, "revision": 1, "content": {}})
        assert reply.status_code == 409


def test_a_faction_that_is_out_sends_nothing_is_not_waited_for_and_still_gets_the_news(cast):
    cast.outsider.get(cast.invitation()).form().send().form().send(name="Ninth", kind="police")
    cast.begin()
    write_off_the_clan(cast)
    reply = cast.rival.put(f"{cast.api}orders/", {"turn": 2, "revision": 0, "content": {}})
    assert reply.json()["errors"][0]["code"] == "no_part"
    cast.order(1, ready=True)
    cast.order(3, ready=True)
    cast.publish()
    for url in (cast.desk(2), f"{cast.desk(2)}orders/", f"{cast.url}seats/2/reports/2/"):
        assert cast.rival.get(url).status == 200


def test_only_a_game_that_has_ended_can_be_finalised(playing):
    playing.gm.post(f"{playing.url}finalise/", {"csrfmiddlewaretoken": playing.gm.token()})
    assert playing.game.status == "running"


def test_the_gm_plays_an_npc_sect_by_the_ordinary_form_and_adds_no_salt(playing):
    playing.discard_notebook()
    playing.play()
    assert f"{playing.desk(3)}orders/" in playing.gm.get(playing.url).links
    victim = playing.world.members("Docks")[0]
    twice(playing.gm.get(f"{playing.desk(3)}orders/").form(), "clear")
    form = playing.gm.get(f"{playing.desk(3)}orders/write/").form()
    form.send(name=victim.name, by=playing.notebook.carrier).form().send("ready")
    assert playing.turn.status == "open"
    playing.close()
    assert playing.turn.salts == {}
    playing.publish()
    assert store.load(playing.game).characters[victim.code].fate == "sudden"


def test_no_turn_waits_for_an_npc_sect(playing):
    playing.discard_notebook()
    playing.play()
    playing.order(1, ready=True)
    playing.order(2, ready=True)
    assert (playing.seat(3).npc, playing.turn.status) == (True, "review")
