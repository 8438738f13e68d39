import gzip
from xml.etree import ElementTree

import pytest
from django.test import Client

from factions.rules.classes import AUTHORS, KINDS, SKILLS, table_of
from factions.rules.plan import ORDERS
from factions.wording import icons
from gm.contract.limits import MAX_SEATS
from gm.web import pictures, portraits


def test_a_face_follows_from_the_folded_code_and_does_not_spell_it():
    assert portraits.address("Серая Сова 12") == portraits.address(" серая  сова-12")
    assert portraits.address("Серая Сова 12") != portraits.address("Серая Сова 13")
    assert "Owl" not in pictures.face('Owl "><script>')


@pytest.mark.parametrize("emblem", [False, True])
def test_any_code_has_a_picture_that_needs_no_database_and_only_a_browser_keeps(emblem):
    first, again, other = (Client().get(portraits.address(code, emblem)) for code in ("a", "a", "b"))
    assert first.content == again.content != other.content
    assert ElementTree.fromstring(first.content).tag == "{http://www.w3.org/2000/svg}svg"
    assert first["Content-Type"] == "image/svg+xml"
    assert first["Cache-Control"] == "private, max-age=31536000, immutable"
    assert first["Vary"] == "Accept-Encoding"


@pytest.mark.parametrize(
    "path", ["lorelei/0.svg", "bottts/0123456789abcdef.svg", "lorelei/0123456789abcdef.svg%0A"]
)
def test_no_other_picture_can_be_asked_for(db, path):
    assert Client().get(f"/faces/{path}").status_code == 404


def test_pages_and_styles_are_compressed(db):
    for path, text in (("/sign-in/", b"<h1>"), ("/static/gm/look.css", b".face")):
        reply = Client().get(path, headers={"Accept-Encoding": "gzip"})
        assert text in gzip.decompress(reply.getvalue())


def test_no_two_seats_share_both_colour_and_shape():
    assert len({pictures.style(number) for number in range(1, MAX_SEATS + 1)}) == MAX_SEATS


def test_a_title_stays_text_and_one_that_no_seat_has_gets_no_colour(playing):
    assert pictures.side(playing.game, "Docks") == '<b class="side style-1 shape-1"><bdi>Docks</bdi></b>'
    assert pictures.side(playing.game, "<i>") == '<b class="side "><bdi>&lt;i&gt;</bdi></b>'


def test_every_order_class_skill_and_kind_has_an_icon_of_its_own():
    for names in (
        [icons.ORDERS[do] for do in ORDERS],
        [icons.of_class(each) for each in AUTHORS],
        [icons.SKILL_ICONS[each] for each in SKILLS],
        [icons.KINDS[each] for each in KINDS],
    ):
        assert len({pictures.icon(name) for name in names}) == len(names)


def test_a_class_of_the_gms_own_has_the_icon_of_its_best_skill():
    assert icons.of_class("hacker", table_of({"hacker": (10, 1, 2, 5, 0)})["hacker"]) == "search"
