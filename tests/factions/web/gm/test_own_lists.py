"""A GM's own lists, from his paste to the check of the finished game."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from factions import store
from factions.limits import MAX_OWN_LIST
from factions.moving_in.example import example
from factions.own_lists import changing, reading
from gm.archive import exporting, importing
from gm.archive.verify.checking import verify
from gm.games import sandboxes, seating
from tests.support.cast import run_sweep, twice
from tests.support.client import crawl
from tests.support.workbooks import stacked

CODES = [f"Wolf{first}{second}" for first in "abcdefgh" for second in "klmnopqr"]
NAMES = [f"Ann {code[4:]}son" for code in CODES]


def form(cast):
    return cast.gm.get(f"{cast.overview}lists/").form()


def lists(cast):
    return [stock.listed for stock in changing.stocks(cast.game)]


def lie_in_review(cast):
    target = cast.codes("bandit", "Docks")[0]
    cast.order(1, {"do": "find_name", "by": cast.codes("analyst"), "target": target})
    cast.close()
    cast.rule(f"faces?{cast.at('roll')}", faces="1 " * 8)


@pytest.mark.parametrize(
    ("text", "sort", "codes", "names"),
    [
        ("Род\r\n\r\n Старый  Сыч \n", "code", ["Род", "Старый Сыч"], []),
        ("Род, Сыч,\nТень", "code", ["Род", "Сыч", "Тень"], []),
        ("1. Род\n2) «Сыч»\n- Тень\n007", "code", ["Род", "Сыч", "Тень", "007"], []),
        ("Клички:\nРод, Сыч", "code", ["Род", "Сыч"], []),
        ("1\tРод\n2\tСыч", "code", ["Род", "Сыч"], []),
        ("Иван Рогов, Анна Ли", "name", [], ["Иван Рогов", "Анна Ли"]),
        ("Иван\tРогов\nАнна\tЛи", "name", [], ["Иван Рогов", "Анна Ли"]),
        ('"Рогов, Иван"\n"Ли, Анна"', "name", [], ["Рогов Иван", "Ли Анна"]),
        ("№;Код;Имя;Фамилия\n1;Род;Иван;Рогов\n2;;Анна;Ли", "code", ["Род"], ["Иван Рогов", "Анна Ли"]),
    ],
)
def test_a_list_is_read_as_people_keep_it(text, sort, codes, names):
    read = list(reading.read_text(text, sort))
    assert [[each for its, each in read if its == wanted] for wanted in ("code", "name")] == [codes, names]


def test_files_are_read_in_any_encoding_and_a_bad_one_loses_nothing_typed(cast):
    book, saved = Workbook(), BytesIO()
    book.active.append(["Иван Рогов"])
    book.save(saved)
    codes = SimpleUploadedFile("codes.txt", "Старый Сыч\r\nТень отца".encode("cp1251"))
    form(cast).send(code_file=codes, name_file=SimpleUploadedFile("names.xlsx", saved.getvalue()))
    assert lists(cast) == [["Старый Сыч", "Тень отца"], ["Иван Рогов"]]
    page = form(cast).send(code="Род", name_file=SimpleUploadedFile("a.xlsx", b"PK\x03\x04 broken"))
    assert (page.faults, page.form()["code"]) == ({"name_file"}, "Род")


def test_what_is_left_out_is_named(playing):
    used = playing.codes("analyst")[0]
    page = form(playing).send(code=f"Fox\nfox\nIvan\nlvan\n{used}\n???\n{'x' * 81}", name="FOX")
    assert lists(playing) == [["Fox", "Ivan"], []]
    for said in (
        "listed already: fox, FOX.",
        "lvan ≈ Ivan",
        f"uses them already: {used}.",
        "digit: ???, xxx",
    ):
        assert said in page.text


def test_entries_or_a_whole_list_are_struck_off(playing):
    twice(form(playing), code="Fox, Owl, Hare", name="Ann Lee")
    assert "not struck off: Wolf" in form(playing).send("strike", code="owl, Wolf").text
    form(playing).send("name")
    assert lists(playing) == [["Fox", "Hare"], []]


def test_too_long_a_list_is_refused_and_kept_in_its_field(cast):
    text = ",".join(f"Agent {number}" for number in range(MAX_OWN_LIST + 1))
    page = form(cast).send(code=text)
    assert "at most 5000" in page.text
    assert (page.form()["code"], lists(cast)) == (text, [[], []])


def test_a_game_is_dealt_from_them_in_secret_and_is_verified_imported_and_copied(cast):
    form(cast).send(code="\n".join(CODES), name="\n".join(NAMES))
    cast.begin()
    people = cast.world.characters.values()
    assert set(cast.world.codes()) <= set(CODES)
    assert {each.name for each in people} <= set(NAMES)
    lie_in_review(cast)
    before = cast.turn.draft()
    assert "stays as it is" in form(cast).send(name="Bob Ray").text
    assert (cast.turn.draft().log, cast.turn.draft().reports) == (before.log, before.reports)
    cast.rule(f"reword?{cast.at('lie')}", text="Ivan Rogov")
    cast.publish()
    cast.play()
    assert "Wolf" not in repr(cast.game.turns.get(number=2).draft().inputs)
    unseen = [entry for stock in changing.stocks(cast.game) for entry in stock.left]
    pages = [page.html for url, page in crawl(cast.player, "/").items() if cast.slug in url]
    pages += (cast.player.get(cast.api + path).html for path in ("", "view/", "log/", "lists/", "reports/"))
    assert any("Ivan Rogov" in html for html in pages)
    assert [text for text in (*unseen, "reword") if any(text in html for html in pages)] == []
    file = importing.check_file(exporting.whole_file(cast.game))
    assert verify(file).proved
    for copy in (importing.create(file, cast.gm.user), sandboxes.create(cast.game, None, cast.gm.user, "")):
        assert store.load(copy) == cast.world
    cast.end()
    cast.publish()
    cast.finalise()
    assert {page.status for page in crawl(cast.player, f"{cast.url}replay/").values()} == {200}


def test_taking_a_turn_back_keeps_its_lists(playing):
    form(playing).send(code="Fox")
    playing.play()
    playing.take_back()
    assert (playing.world.listings, lists(playing)) == ([], [["Fox"], []])
    playing.publish()
    assert len(playing.world.listings) == 1


def test_a_turn_in_which_a_list_ran_out_waits_for_the_gm(cast):
    cast.change(auto_publish=True)
    assert "running low. Entries left: 2" in form(cast).send(code="Fox, Owl").text
    cast.found()
    cast.gm.get(cast.url).form("start/").send()
    run_sweep()
    assert (cast.turn.status, cast.turn.attempts) == ("review", 0)
    assert "ran out, so the site made these up" in cast.review().text
    cast.publish()
    assert "has run out" in cast.gm.get(cast.url).text
    cast.close()
    assert cast.turn.number == 2


def test_a_lie_that_is_withheld_cannot_be_reworded(playing):
    lie_in_review(playing)
    (link,) = (link for link in playing.review().links if "/reword/" in link)
    page = playing.rule(f"withhold?{playing.at('lead')}")
    assert not any("/reword/" in each for each in page.links)
    now = link.replace("/1/2/", "/1/3/").partition("?")[0]
    assert playing.gm.get(f"{now}?{playing.at('lie')}").status == 404


def move_in(cast):
    for seat in cast.game.seats.all():
        seating.drop_seat(cast.game, seat.number, seat.player, cast.gm.user)
    preview = cast.gm.get(f"{cast.overview}move-in/").form().send(pasted=stacked(example()))
    confirming = preview.form()
    confirming.send(dict(confirming.buttons)["confirm"])
    cast.publish()


def test_a_game_that_was_moved_in_is_pointed_to_them_until_it_has_one(cast):
    move_in(cast)
    assert "will stand out" in cast.gm.get(cast.url).text
    form(cast).send(code="Fox")
    assert "will stand out" not in cast.gm.get(cast.url).text


def test_a_list_may_hold_those_who_are_moved_in_after_it(cast):
    theirs = [row[1] for row in list(example().values())[1][1:]]
    form(cast).send(code="\n".join([*theirs, *CODES]))
    move_in(cast)
    assert set(theirs) <= set(cast.world.codes())
    assert set(changing.stocks(cast.game)[0].left) <= set(CODES)
