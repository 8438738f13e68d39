import gzip
import re

from gm.turns import resolving
from gm.web.page_weight import lightened
from gm.web.pictures import face
from tests.support.client import Browser
from tests.support.factions.large_game import LargeGame

#: In bytes. A picture's reply has such headers.
LIMIT, HEADERS = 100_000, 400


def crowd(name, size, classes="dead"):
    return "".join(face(f"{name} {number}", classes) for number in range(size))


def drawn(*parts):
    return lightened("".join(parts).encode()).count(b"<img")


def test_the_first_faces_are_drawn_wherever_they_come_again_and_the_rest_keep_their_frames():
    page = lightened((crowd("Owl", 40) + face("Owl 0") + face("Owl 39")).encode()).decode()
    assert page == crowd("Owl", 28) + '<span class="face dead"></span>' * 12 + face("Owl 0") + (
        '<span class="face "></span>'
    )


def test_a_long_text_leaves_room_for_fewer_faces_but_for_some_and_emblems_are_lighter():
    assert [drawn(" " * size, crowd("Owl", 40)) for size in (300_000, 2_000_000)] == [20, 8]
    assert drawn(crowd("Bank", 40, "sponsor")) == 40


def test_what_a_closed_fold_hides_is_neither_counted_nor_taken_away():
    inner = f"<details open><summary></summary>{crowd('Fox', 50)}</details>{crowd('Elk', 50)}"
    fold = f"<summary>{crowd('Cat', 5)}</summary>{inner}</details>"
    assert drawn("<details data-opens>", fold, crowd("Owl", 40)) == 100 + 28
    assert drawn('<details class="card" open>', fold, crowd("Owl", 40)) == 28


def test_the_report_of_a_large_faction_is_within_the_limit_with_its_faces(db):
    staged = LargeGame("heavy", 36, {"Apples": "sect", "Docks": "mafia"})
    staged.give_orders(18)
    resolving.advance(staged.close())
    client = Browser(staged.gm).client
    page = client.get(f"{staged.game.get_absolute_url()}turns/1/?part=1").content
    faces = {client.get(each).content for each in set(re.findall('src="(/faces/.*?)"', page.decode()))}
    weight = sum(len(gzip.compress(each)) + HEADERS for each in (page, *faces))
    assert LIMIT * 0.8 < weight < LIMIT
    assert re.search(b'class="face [^"]*"></span>', page)
