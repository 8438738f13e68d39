"""The draft of a city's chronicle that a GM is offered."""

import re
from itertools import pairwise

import pytest

from factions.wording.chronicle import chronicle
from gm.contract.limits import MAX_PROSE
from gm.models import Draft, Turn
from tests.support.cast import twice


def told(turn=1, notebook=False, **counts):
    crimes = [{"offence": key, "notebook": notebook} for key, count in counts.items() for _ in range(count)]
    return chronicle(Draft(turn=Turn(number=turn), snapshot={"crimes": crimes}))


@pytest.fixture
def offered(playing):
    """The chronicle of a turn in review in which somebody was killed."""
    victim = playing.world.members("Docks")[0]
    playing.order(1, {"do": "write", "by": [playing.notebook.carrier], "name": victim.name})
    playing.close()
    return chronicle(playing.turn.draft())


def test_it_tells_numbers_only_roughly():
    assert told(robbery=2) == told(robbery=4) != told(robbery=5) == told(robbery=35)
    assert told(murder=1) != told(murder=1, notebook=True)
    assert told(0, robbery=1) == ""


@pytest.mark.parametrize(
    "counts", [{}, {"robbery": 1}, {"robbery": 6, "murder": 2, "capture": 1, "neutralised": 1}]
)
def test_two_turns_in_a_row_share_no_sentence(counts):
    turns = [set(re.findall(r"\w[^.]*", told(turn, **counts))) for turn in range(1, 32)]
    assert all(one and one.isdisjoint(other) for one, other in pairwise(turns))


def test_nobody_reads_it_unless_the_gm_takes_it(playing, offered):
    assert offered == told(murder=1, notebook=True)
    assert offered in playing.review().text
    playing.review().form_with("warned").send()
    assert [each.news for each in playing.seat(2).reports.all()] == ["", ""]


def test_one_click_adds_it_after_what_he_has_typed_and_publishes_nothing(playing, offered):
    page = twice(playing.review().form_with("warned"), offered, **{"prose-all": "Rain.", "prose-2": "Psst"})
    assert (playing.turn.status, playing.turn.prose) == (
        "review",
        {"all": f"Rain.\n\n{offered}", "2": "Psst"},
    )
    assert "Add it to the news" not in page.text
    page.form_with("warned").send()
    assert playing.seat(2).reports.get(turn__number=1).news == f"Rain.\n\n{offered}"


def test_it_replaces_neither_news_saved_in_another_tab_nor_a_text_that_leaves_no_room(playing, offered):
    old = playing.review().form_with("warned")
    playing.review().form_with("warned").send("1", **{"prose-all": "Rain."})
    assert old.send(offered).alerts
    full = playing.review().form_with("warned").send(offered, **{"prose-all": "x" * MAX_PROSE})
    assert full.alerts and "x" * MAX_PROSE in full.html
    assert playing.turn.prose == {"all": "Rain."}
