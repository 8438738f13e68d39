"""A faction's public description."""

from gm.archive import exporting, importing
from gm.contract.limits import MAX_DESCRIPTION
from tests.support.cast import CLAN, twice

MOTTO = "We <b>never</b> sleep"


def form(cast, person):
    return person.get(f"{cast.url}seats/1/description/").form()


def test_it_is_given_at_the_founding_and_shown_as_text_wherever_factions_are_listed(cast):
    founding = cast.page("found/").form()
    founding.send(name="Apples", kind="mafia", bandit=2, description=MOTTO)
    assert cast.page("found/").form()["description"] == MOTTO
    assert MOTTO in cast.rival.get(cast.desk(2)).text
    assert MOTTO in cast.gm.get(cast.url).text
    cast.send(2, CLAN, ready=True)
    cast.gm.get(cast.url).form("start/").send()
    cast.publish()
    pages = [
        cast.rival.get(cast.desk(2)),
        cast.rival.get(f"{cast.url}seats/2/turn-sheet/"),
        cast.gm.get(cast.url),
    ]
    assert [MOTTO in page.text and "<b>never" not in page.html for page in pages] == [True] * 3
    copy = importing.create(importing.check_file(exporting.whole_file(cast.game)), cast.gm.user)
    assert copy.seats.first().description == MOTTO


def test_its_player_and_the_gm_change_it_until_the_game_is_finalised(playing):
    twice(form(playing, playing.player), text="Something\r\nrude")
    playing.end()
    playing.publish()
    assert "Something rude" in playing.gm.get(f"{playing.url}replay/").text
    twice(form(playing, playing.gm), text=MOTTO)
    assert MOTTO in playing.gm.get(f"{playing.url}replay/").text
    assert "The description of Apples was changed" in playing.log(playing.gm)
    playing.finalise()
    assert "no longer be changed" in form(playing, playing.player).send(text="Late").text


def test_too_long_a_one_comes_back_whole(playing):
    text = "x" * (MAX_DESCRIPTION + 1)
    page = form(playing, playing.player).send(text=text)
    assert (page.faults, page.form()["text"], playing.seat(1).description) == ({"text"}, text, "")
