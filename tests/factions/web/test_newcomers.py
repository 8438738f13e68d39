"""A faction joins a running game."""

import pytest

from gm.archive import exporting, importing
from gm.archive.verify.checking import verify
from gm.games import co_gms, sandboxes
from gm.models import Seat
from tests.support.cast import twice
from tests.support.client import crawl
from tests.support.recruiting import LATE_FORM, answer_form, applicant, desk_of, page_of


def gms_form(cast):
    return cast.gm.get(f"{cast.overview}newcomer/").form_with("kind")


def late_seat(cast):
    return Seat.with_shelved.get(game=cast.game, title="Pears")


def accepted(cast):
    cast.change(public=True)
    misa = applicant(cast)
    answer_form(cast, misa).send("accept", seat="")
    return misa, misa.get(f"/death-note/{cast.slug}/newcomer/").form_with("kind")


def dead_links(person, start):
    return [url for url, page in crawl(person, start).items() if page.status != 200]


def survives_the_archive(cast):
    file = exporting.whole_file(cast.game)
    assert verify(file).fault is None
    copy = importing.create(importing.check_file(file), cast.outsider.user)
    assert exporting.whole(copy).seats == exporting.whole(cast.game).seats


def test_an_applicant_founds_his_own_and_plays_it_to_the_replay(playing):
    misa, form = accepted(playing)
    assert "as soon as the GM publishes" in twice(form, **LATE_FORM, description="We came late").text
    assert "Pears" not in playing.page().text + playing.log() + playing.anonymous.get(page_of(playing)).text
    assert misa.get(playing.url).status == 404
    survives_the_archive(playing)
    playing.play()
    seat = late_seat(playing)
    assert (seat.user, seat.npc, seat.shelved, seat.description) == (misa.user, False, False, "We came late")
    assert sorted(each.class_ for each in playing.world.members("Pears")) == [
        "analyst",
        "follower",
        "follower",
    ]
    assert [each.faction for each in playing.world.notebooks.values()] == ["Apples", "Pears"]
    assert seat.number in playing.turn.phase.waits_for
    assert "Turn 1 is published" in misa.get("/notices/").text
    assert "Pears enters the game" in playing.player.get(f"{playing.url}seats/1/reports/1/").text
    for path in ("", "orders/", "dossier/", "ledger/"):
        assert misa.get(seat.get_absolute_url() + path).status == 200
    playing.order(seat.number, {"do": "rob", "by": playing.codes("follower", "Pears")})
    playing.end([seat.number])
    playing.publish()
    playing.finalise()
    survives_the_archive(playing)
    assert "Pears enters the game" in misa.get(f"{playing.url}replay/").text
    for path in ("0/", "1/", "2/", *(f"{turn}/?seat={seat.number}" for turn in (1, 2)), "lies/"):
        assert misa.get(f"{playing.url}replay/{path}").status == 200


@pytest.mark.slow
def test_no_link_on_a_newcomers_pages_is_dead(playing):
    misa, form = accepted(playing)
    form.send(**LATE_FORM)
    playing.play()
    assert dead_links(misa, playing.url) == []
    playing.end()
    playing.publish()
    playing.finalise()
    assert dead_links(misa, f"{playing.url}replay/") == []


def test_a_take_back_hides_the_seat_and_publishing_again_returns_it_with_its_orders(playing):
    misa, form = accepted(playing)
    form.send(**LATE_FORM)
    playing.play()
    number = late_seat(playing).number
    sent = playing.order(number, {"do": "rob", "by": playing.codes("follower", "Pears")})
    playing.take_back()
    assert misa.get(playing.desk(number)).status == 404
    assert "as soon as the GM publishes" in misa.get("/").text
    survives_the_archive(playing)
    playing.publish()
    assert (playing.seat(number).user, playing.saved(number).content) == (misa.user, sent.content)
    survives_the_archive(playing)


def test_a_newcomer_cannot_run_the_game_unless_his_ruling_is_withdrawn(playing):
    misa, form = accepted(playing)
    form.send(**LATE_FORM)
    assert "You play in this game" in co_gms.why_barred(playing.game, misa.user)
    desk_of(playing).form_with("number").send("withdraw")
    assert co_gms.why_barred(playing.game, misa.user) == ""


def test_the_seat_of_a_withdrawn_newcomer_never_goes_to_a_sect(playing):
    misa, form = accepted(playing)
    form.send(**LATE_FORM)
    playing.play()
    playing.take_back()
    desk_of(playing).form_with("number").send("withdraw")
    playing.reopen()
    playing.discard_notebook()
    playing.play()
    assert [(seat.npc, seat.user) for seat in playing.game.seats.all()[2:]] == [(True, None)]
    assert "no seat in this game" in misa.get(page_of(playing, "apply/")).text
    playing.end()
    playing.publish()
    playing.finalise()
    assert misa.get(f"{playing.url}replay/").status == 404
    survives_the_archive(playing)


@pytest.mark.parametrize("player", ["link", "through_gm", "bot"])
def test_the_gm_founds_one_in_review_and_no_other_result_changes(playing, player):
    playing.order(2, {"do": "rob", "by": playing.codes("bandit", "Docks")})
    playing.discard_notebook()
    playing.close()
    before = playing.turn.draft().log
    twice(gms_form(playing), **LATE_FORM, player=player, nickname="Ryuk")
    assert playing.turn.draft().log[: len(before)] == before
    assert "A new faction joins: Pears" in playing.review().text
    playing.publish()
    seat = late_seat(playing)
    assert (seat.nickname, seat.bot) == ("Ryuk" if player == "through_gm" else "", player == "bot")
    assert bool(playing.saved(seat.number)) == (player == "bot")
    assert seat.invitation.link in playing.gm.get(playing.url).html
    survives_the_archive(playing)


@pytest.mark.parametrize(
    ("typed", "field"),
    [({"name": "apples"}, "name"), ({"follower": 200}, "roster"), ({"player": "through_gm"}, "nickname")],
)
def test_a_founding_that_is_illegal_is_refused_at_its_field(playing, typed, field):
    assert gms_form(playing).send(**LATE_FORM | typed).faults == {field}
    assert not playing.turn.rulings.exists()


def test_two_that_wait_cannot_share_a_name(playing):
    gms_form(playing).send(**LATE_FORM)
    assert gms_form(playing).send(**LATE_FORM | {"follower": 1}).faults == {"name"}


def test_the_quick_start_keeps_what_was_typed(playing):
    page = gms_form(playing).force(quick="start", name="Pears", kind="mafia", player="bot")
    page.form_with("kind").send()
    assert late_seat(playing).bot


def test_nobody_joins_in_the_turn_that_ends_the_game_and_the_applicant_learns_nothing_of_the_draft(playing):
    _misa, form = accepted(playing)
    playing.end([1])
    assert "as soon as the GM publishes" in form.send(**LATE_FORM).text
    assert "cannot join" in playing.review().text
    playing.publish()
    assert (playing.game.status, list(playing.world.factions)) == ("ended", ["Apples", "Docks"])
    survives_the_archive(playing)


def test_a_sandbox_has_the_newcomer_only_from_his_turn_on(playing):
    gms_form(playing).send(**LATE_FORM, player="bot")
    playing.play()
    seats = []
    for turn in range(3):
        sandbox = sandboxes.create(playing.game, turn, playing.gm.user, f"key{turn}")
        seats.append(
            list(Seat.with_shelved.filter(game=sandbox).order_by("number").values_list("shelved", flat=True))
        )
    assert seats == [[False, False], [False, False, True], [False, False, False]]
