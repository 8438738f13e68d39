"""The host runs a game of which it has never heard, from the invitations to the replay."""

from dataclasses import replace

import pytest
from django.core.exceptions import ImproperlyConfigured

from gm.archive import exporting, importing
from gm.archive.verify.checking import verify
from gm.registry import KINDS, register
from tests.support.client import crawl
from tests.support.programs import Program
from tests.support.toy.game import TOY

pytestmark = pytest.mark.game("toy")


def test_a_whole_game_shows_every_page_verifies_and_comes_back_from_its_export(cast):
    def read_everything():
        pages = [page for person in (cast.gm, cast.player) for page in crawl(person, cast.url).values()]
        assert [page.url for page in pages if page.status != 200] == []
        return {page.response.resolver_match.url_name for page in pages}

    seen = read_everything()
    cast.found()
    cast.gm.get(cast.url).form("start/").force(bots="1").form("/publish/1/").send()
    Program(cast.player.user)("PUT", f"{cast.api}orders/", {"turn": 1, "revision": 0, "content": {"bid": 5}})
    cast.play()
    cast.take_back()
    ruling = {"draft": 1, "content": {"do": "point", "seat": 3}, "reason": "For trying"}
    Program(cast.gm.user)("POST", f"{cast.api}turns/1/rulings/", ruling)
    seen |= read_everything()
    cast.publish()
    cast.end([2])
    cast.publish()
    cast.finalise()
    seen |= read_everything()
    assert seen >= {"game", "turn", "report", "receipt", "thread", "log", "dice", "replay-turn"}
    assert [(seat.title, seat.won) for seat in cast.game.seats.all()] == [
        ("Apples", False),
        ("Docks", True),
        ("Bot 3", False),
    ]
    assert verify(exporting.record(cast.game)).proved
    copy = importing.create(importing.check_file(exporting.whole_file(cast.game)), cast.gm.user)
    assert TOY.storage.load(copy) == TOY.storage.load(cast.game)
    assert TOY.storage.load(copy)["seats"]["3"]["points"] >= 1


def test_its_turn_sheet_has_the_hosts_deadline_and_its_own_words(playing):
    (sheet,) = Program(playing.player.user)("GET", f"{playing.api}turn-sheet/")["parts"]
    title, deadline, own, *_report = sheet.splitlines()
    assert (title, own) == ("■ Rain · Turn 1 · Apples", "Bid from 0 to 5.")
    assert deadline.startswith("Orders are due by")


def test_a_game_that_lacks_a_template_is_refused_as_it_registers(cast):
    with pytest.raises(ImproperlyConfigured, match=r"lacks the templates account/toy/links\.html\.$"):
        register(replace(TOY, key="other", pages=replace(TOY.pages, home_links=True)))
    assert "other" not in KINDS
