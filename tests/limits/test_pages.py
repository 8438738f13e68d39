"""The limits that pages and services meet. A refusal names its limit and keeps what was typed."""

from datetime import timedelta
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.utils import timezone

from factions import KEY
from factions.limits import MAX_CHARACTERS, MAX_OF_A_CLASS, MAX_RENAMED
from factions.web.gm.world_forms import RENAMED_A_PAGE
from gm.archive import exporting
from gm.contract import limits
from gm.games import lifecycle, seating
from gm.games.talk import PUBLIC, Talk, thread_key
from gm.models import Act, Game, Ruling, Seat
from gm.turns import rulings
from gm.turns.locking import Conflict
from tests.support.cast import everything


def test_a_game_has_as_many_seats_as_the_limit_by_either_way(cast):
    form = cast.gm.get(f"/new/{KEY}/").form()
    page = form.send(title="Crowd", seats=limits.MAX_SEATS + 1)
    assert (page.faults, page.form()["title"]) == ({"seats"}, "Crowd") and "30" in page.text
    with pytest.raises(Conflict, match="at most 30 seats"):
        lifecycle.create(Game(gm=cast.gm.user, kind_key=KEY, title="Crowd"), limits.MAX_SEATS + 1)
    form.send(title="Crowd", seats=limits.MAX_SEATS - 1)
    game = Game.objects.get(title="Crowd")
    with pytest.raises(Conflict, match="from 1 to 10000"):
        seating.add_seat(game, limits.MAX_SEAT_NUMBER + 1, game.gm)
    seating.add_seat(game, limits.MAX_SEAT_NUMBER, game.gm)
    with pytest.raises(Conflict, match="at most 30 seats"):
        seating.add_seat(game, 99, game.gm)
    assert game.seats.count() == limits.MAX_SEATS


def test_a_recruit_for_a_full_faction_is_refused_on_his_form(playing):
    playing.close()
    for number in (MAX_OF_A_CLASS, MAX_CHARACTERS - MAX_OF_A_CLASS - 4):
        ruling = {"do": "add_characters", "faction": "Apples", "class": "engineer", "number": number}
        rulings.add(playing.turn.draft(), ruling, "A crowd", playing.gm.user)
    playing.publish()
    page = playing.form("recruit").send(by=playing.codes("analyst"), **{"class": "bandit"})
    assert "A faction can have at most 500 living characters." in page.text
    assert (page.form().values["by"], page.form()["class"]) == (playing.codes("analyst"), "bandit")
    assert playing.saved() is None


def test_a_long_list_of_names_is_renamed_a_page_at_a_time(playing, monkeypatch):
    assert RENAMED_A_PAGE <= MAX_RENAMED and 2 * RENAMED_A_PAGE + 10 < limits.MAX_FIELDS
    playing.close()
    whole = playing.ruling_form("rename").values.keys()
    monkeypatch.setattr("factions.web.gm.world_forms.RENAMED_A_PAGE", 9)
    first = playing.gm.get(playing.ruling_form("rename").action)
    assert "?page=2" in first.links and "1. Apples 2. Docks" in first.text
    second = playing.ruling_form("rename?page=2")
    assert first.form_with("reason").values.keys() | second.values.keys() == whole
    playing.rule("rename?page=2", new_code_4="Last")
    playing.publish()
    assert playing.world.characters["Last"].faction == "Docks"


@pytest.mark.parametrize(("kind", "fields"), [("characters", {"class": "gopokid"}), ("sponsors", {})])
def test_rulings_cannot_grow_a_faction_past_its_limit(playing, kind, fields):
    playing.close()
    fields = fields | {"faction": "Docks", "number": MAX_OF_A_CLASS}
    playing.rule(kind, **fields)
    page = playing.ruling_form(kind).send(reason="As many again", **fields)
    assert (
        page.alerts and "at most 500" in page.text and page.form_with("reason")["reason"] == "As many again"
    )
    assert (playing.turn.rulings.count(), playing.turn.drafts.count()) == (1, 2)


def test_a_turn_takes_as_many_rulings_as_the_limit(playing):
    playing.close()
    coin = {"do": "coins", "faction": "Docks", "coins": 1, "total": False}
    Ruling.objects.bulk_create([Ruling(turn=playing.turn, content=coin)] * (limits.MAX_RULINGS - 1))
    rulings.add(playing.turn.draft(), coin | {"coins": 2}, "The last", playing.gm.user)
    page = playing.ruling_form("coins").send(faction="Docks", coins=3, reason="One more")
    assert "at most 500 rulings" in page.text and page.form_with("reason")["reason"] == "One more"
    assert playing.turn.rulings.count() == limits.MAX_RULINGS


def test_a_message_can_be_as_long_as_the_limit_and_a_longer_one_comes_back(playing):
    form, text = playing.player.get(playing.talk(PUBLIC)).form(), "я" * limits.MAX_PROSE
    page = form.send(text=text + "!")
    assert "5000" in page.text and page.form()["text"] == text + "!"
    form.send(text=text)
    assert [message.text for message in playing.game.messages.all()] == [text]


def test_services_keep_the_limits_on_text_without_a_form(playing):
    playing.close()
    gm, game = playing.gm.user, playing.game
    talk = Talk(game, gm, None)

    def retitle(text):
        game.title = text
        lifecycle.change(game, game.settings, gm)

    for most, send in (
        (limits.MAX_PROSE, lambda text: talk.post(talk.thread(PUBLIC), text, "key")),
        (limits.MAX_REASON, lambda text: rulings.end(game, 1, [], text, gm)),
        (limits.MAX_TITLE, retitle),
        (limits.MAX_TITLE, lambda text: lifecycle.create(Game(gm=gm, kind_key=KEY, title=text), 2)),
    ):
        before = everything()
        with pytest.raises(Conflict, match=f"limit is {most} characters"):
            send("x" * (most + 1))
        assert everything() == before
        send("x" * most)
        assert everything() != before


def test_a_thread_has_as_many_seats_as_the_limit_if_their_numbers_fit_its_key(playing):
    low, high = range(3, limits.MAX_MEMBERS + 2), range(10**5, 10**5 + 30)
    Seat.objects.bulk_create(Seat(game=playing.game, number=number) for number in (*low, *high))
    talk = Talk(playing.game, playing.gm.user, None)
    assert len(talk.thread(thread_key([1, *low])).seats) == limits.MAX_MEMBERS
    assert talk.thread(thread_key([1, 2, *low])) is talk.thread(thread_key(high)) is None


def test_a_form_past_the_size_or_the_fields_that_django_takes_is_told_the_limit(playing):
    form = playing.player.get(playing.talk(PUBLIC)).form()
    large, wide = form.send(text="x" * limits.MAX_BODY), form.force(more=["x"] * limits.MAX_FIELDS)
    assert (large.status, wide.status) == (400, 400)
    assert "larger than 2621440 bytes" in large.text and "more than 5000 fields" in wide.text


def test_an_account_keeps_as_many_practice_games_as_the_limit_until_it_deletes_one(cast):
    def start(form):
        return cast.player.post(
            f"/practice/{KEY}/", {"form_key": form, "csrfmiddlewaretoken": cast.player.token()}
        )

    for _ in range(limits.MAX_PRACTICE - 1):
        game = Game.objects.create(kind_key=KEY, mode_key="solo", title="Old", status=Game.Status.FINALISED)
        game.turns.create(number=0, phase_data={"name": "set-up"})
        game.seats.create(number=1, user=cast.player.user)
    last = start("last")
    assert start("last").url == last.url != "/"
    assert "at most 20 practice games" in start("more").html
    assert Game.objects.filter(gm=None).count() == limits.MAX_PRACTICE
    last.form("practice/delete/").send()
    assert start("more").url != "/"


def test_an_account_imports_as_many_games_a_day_as_the_limit_and_the_command_any(cast, tmp_path, monkeypatch):
    def upload():
        return cast.gm.get("/import/").form().send(file=SimpleUploadedFile("game.json", raw))

    raw, act = exporting.whole(cast.game).text().encode(), {"game": cast.game, "turn": 0, "code": "imported"}
    Act.objects.create(**act, author=cast.gm.user, created_at=timezone.now() - timedelta(hours=25))
    Act.objects.create(**act, author=cast.rival.user)
    Act.objects.bulk_create([Act(**act, author=cast.gm.user)] * (limits.IMPORTS_A_DAY - 1))
    upload()
    assert "at most 50 games in 24 hours" in upload().text
    assert Game.objects.filter(imported=True).count() == 1
    (tmp_path / "game.json").write_bytes(raw)
    monkeypatch.setattr("gm.runtime.server.migrate", lambda: None)
    call_command("import_game", tmp_path / "game.json", "--gm", "gm", stdout=StringIO())
    assert Game.objects.filter(imported=True).count() == 2


def test_the_import_page_reads_a_file_as_large_as_the_limit(cast):
    def upload(size):
        return cast.gm.get("/import/").form().send(file=SimpleUploadedFile("game.json", b"x" * size)).text

    assert "not the export of a game" in upload(limits.MAX_MEGABYTES * 10**6)
    assert "larger than 20 MB" in upload(limits.MAX_MEGABYTES * 10**6 + 1)


def test_a_game_with_more_seats_than_an_import_takes_can_still_be_exported(cast):
    Seat.objects.bulk_create(Seat(game=cast.game, number=n + 4) for n in range(limits.MAX_FILE_SEATS))
    assert len(cast.gm.get(f"{cast.url}export/").response.json()["seats"]) > limits.MAX_FILE_SEATS
