"""A game's page for anybody, and the same on an invitation."""

import json
import re

import pytest

from gm.archive import exporting, importing
from gm.games import lifecycle
from gm.models import Game
from gm.turns.prose import save_prose
from gm.wording.public_page import word_pace
from tests.support.recruiting import open_page, page_of

PREMISE = '# Rain\n\nA **wet** city & "Kira" <script>'


def preview(page):
    return dict(re.findall(r'<meta property="og:(\w+)" content="([^"]*)"', page.html))


def test_the_page_is_hidden_until_it_is_made_public_and_after_it_is_withdrawn(cast):
    def statuses():
        return [cast.anonymous.get(page_of(cast, path)).status for path in ("", "rules/")]

    assert statuses() == [404, 404]
    assert "only the game's GMs" in cast.gm.get(page_of(cast)).text
    assert f"https://games.test{page_of(cast)}" in open_page(cast).html
    assert statuses() == [200, 200]
    assert "has a public page now" in cast.log()
    open_page(cast, public=False)
    assert statuses() == [404, 404]


def test_an_old_tab_neither_wipes_the_premise_nor_opens_a_withdrawn_page(cast):
    old = open_page(cast, text="Rain").form_with("public")
    open_page(cast, text="Fog", public=False)
    old.send("save", recruiting=False)
    assert (cast.game.premise, cast.game.public, cast.game.recruiting) == ("Fog", False, False)
    asked = old.send("save", text="Snow")
    assert ("saved here: “Fog”" in asked.text, cast.game.premise) == (True, "Fog")
    asked.form_with("public").send("save")
    assert (cast.game.premise, cast.game.public) == ("Snow", False)


def test_a_full_game_that_would_make_a_new_seat_does_not_turn_people_away(playing):
    for recruiting, told in ((True, "New players can join"), (False, "No free seats")):
        open_page(playing, recruiting=recruiting)
        page = playing.anonymous.get(page_of(playing))
        assert told in page.text
        assert told in preview(page)["description"]


def test_it_shows_premise_pace_seats_and_rules_and_has_a_preview_in_the_games_language(cast):
    open_page(cast, text=PREMISE)
    page = cast.anonymous.get(page_of(cast))
    assert "<strong>wet</strong>" in page.html
    assert "<script>" not in page.html
    assert "2 days for a turn" in page.text
    assert "Free seats: 1 of 3" in page.text
    assert "rival" not in page.html
    told = "Death Note · 2 days for a turn · Free seats: 1 of 3. "
    told += "Rain A wet city &amp; &quot;Kira&quot; &lt;script&gt;"
    assert preview(page).items() >= {"title": "Rain", "description": told}.items()
    assert preview(cast.anonymous.get(page_of(cast), accept_language="ru"))["description"] == told
    assert cast.anonymous.get(page_of(cast, "rules/")).text.endswith(
        cast.player.get(f"{cast.url}rules/").text[-2000:]
    )


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"turn_hours": None}, "No deadlines"),
        ({"turn_hours": 30}, "30 hours for a turn"),
        ({"turn_hours": 24, "kind_key": "bazpors"}, "1 day for a full phase"),
        (
            {"schedule": {"weekdays": [0, 3], "time": "21:00", "zone": "Europe/Moscow"}},
            "Deadlines: Mon, Thu, at 21:00 (Europe/Moscow)",
        ),
    ],
)
def test_the_pace_is_put_into_words(fields, words):
    assert word_pace(Game(**{"kind_key": "death-note"} | fields)) == words


def test_news_appears_when_it_is_published_and_goes_when_it_is_taken_back(playing):
    def news():
        return playing.anonymous.get(page_of(playing)).text

    open_page(playing)
    playing.discard_notebook()
    playing.close()
    save_prose(playing.game, 1, {"all": "Thunder", "1": "For Apples alone"}, playing.gm.user)
    before = news()
    assert "Apples enters the game" in before
    assert "Thunder" not in before
    playing.publish()
    assert "Thunder A new Kira sect has appeared" in news()
    assert "Apples alone" not in news()
    playing.take_back()
    assert news() == before


def test_earlier_news_is_on_further_pages(playing, monkeypatch):
    monkeypatch.setattr("gm.web.views.public_page.TURNS_A_PAGE", 1)
    open_page(playing)
    playing.play()
    first, second = (playing.anonymous.get(page_of(playing, query)) for query in ("", "?page=2"))
    assert "?page=2#news" in first.html
    assert ("Nothing became public" in first.text, "enters the game" in first.text) == (True, False)
    assert "enters the game" in second.text


def test_an_invitation_shows_the_same_before_the_password_though_the_page_is_not_public(cast):
    open_page(cast, text=PREMISE, public=False)
    page = cast.anonymous.get(cast.invitation())
    assert re.search("2 days for a turn.*Free seats: 1 of 3.*wet.*Password", page.text)
    (rules,) = (link for link in page.links if link.endswith("rules/"))
    assert cast.anonymous.get(rules).status == 200
    cast.outsider.get(cast.invitation()).form().send()
    assert cast.anonymous.get(rules).status == 410


def test_a_game_of_mafia_by_post_has_a_page(cast):
    game = Game(gm=cast.gm.user, kind_key="sport-mafia", title="Friday", language="en", public=True)
    lifecycle.create(game, 10)
    assert "Free seats: 10 of 10" in cast.anonymous.get(f"/play/{game.slug}/").text
    assert "sheriff" in cast.anonymous.get(f"/play/{game.slug}/rules/").text


def test_an_export_keeps_the_premise_and_its_import_is_not_public(cast):
    open_page(cast, text=PREMISE)
    file = exporting.whole_file(cast.game)
    copy = importing.create(importing.check_file(file), cast.gm.user)
    assert (json.loads(file)["premise"], copy.premise, copy.public) == (PREMISE, PREMISE, False)
