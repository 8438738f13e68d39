"""What a report leads with."""

import pytest

from factions.rules.report import report
from factions.wording.headlines import headline
from gm.wording.text import plain
from tests.support.factions.knowing import world
from tests.support.factions.positions import order, play


def event(name, /, **data):
    return {"code": name, "data": data, "order": None}


def lead(what, about, value="", confirmed=True):
    return event("lead", what=what, about=about, value=value, confirmed=confirmed)


BY_WEIGHT = {
    "Your faction has fallen": event("dropped_out", faction="Sect"),
    "The notebook is lost": event("notebook_lost", notebook="N1"),
    "One of yours is dead": event("member_died", code="Kid", fate="fight"),
    "A faction has fallen": event("dropped_out", faction="Clan"),
    "One of yours is taken": event("member_captured", code="Lens"),
    "You have a name": lead("name", "Owl", "Ivan"),
    "A name, if it is true": lead("name", "Rat", "Oleg", confirmed=False),
    "You have a suspect": lead("culprit", "Cashier", "Rat"),
    "A crime to look into": lead("robbery", "Cashier"),
    "A rumour of a notebook": lead("notebook", "Ghost", confirmed=False),
    "A quiet turn": event("income", sponsors=1, coins=5, total=9),
}


@pytest.mark.parametrize(("place", "title"), list(enumerate(BY_WEIGHT)))
def test_the_weightiest_event_makes_the_headline_wherever_it_stands(place, title):
    events = list(BY_WEIGHT.values())[place:]
    assert [headline(each, "Sect").title for each in (events, events[::-1])] == [title, title]


def test_only_a_winner_reads_of_a_victory():
    over = [event("game_over", cause="victory", winners=["Clan"])]
    assert [headline(over, name).title for name in ("Clan", "Sect")] == ["You have won", "The game has ended"]


def test_a_lost_notebook_comes_with_who_fell():
    top = headline(list(BY_WEIGHT.values())[1:3])
    assert (top.tone, top.notebook, top.subject.code, top.subject.frame) == ("bad", "N1", "Kid", "dead")
    assert plain(top.summary) == "You lost notebook N1. Kid was killed in a fight."


def test_a_summary_is_short_and_never_passes_an_unconfirmed_lead_off_as_sure():
    doubtful = [lead("culprit", "Cashier", code, confirmed=False) for code in "ABC"]
    assert plain(headline(doubtful).summary) == (
        "A took part in the crime against Cashier. B took part in the crime against Cashier. "
        "And that is not all. None of this is confirmed."
    )
    top = headline([*doubtful, lead("culprit", "Cashier", "D")])
    assert (top.subject.code, plain(top.summary)) == ("D", "D took part in the crime against Cashier.")


def test_a_written_name_is_shown_without_the_face_of_whoever_had_it():
    result = play(world(), {}, Sect=[order("write", "Shade", name="Real Owl")])
    top = headline(report(result.events, "Sect"), "Sect")
    assert (top.title, top.written, top.subject.code) == ("The notebook has killed", "Real Owl", "")
