"""With the real cache, every reader gets what he would get without it."""

import re

import pytest
from django.core.cache import caches
from django.test import override_settings

from factions import notes, store
from factions.models import Note
from gm.games import lifecycle, talk
from gm.settings import base
from tests.support.client import crawl


@pytest.fixture
def cached(settings):
    uncached = settings.CACHES
    settings.CACHES = uncached | {"derived": base.CACHES["derived"]}
    caches["derived"].clear()
    return override_settings(CACHES=uncached)


def shown(page):
    """Without its times, since a review says when the next turn would close if it opened now."""
    return re.sub("<time.*?</time>", "", page.stable)


def same_for_everybody(cast, uncached, *paths):
    """All ask in turn, twice, so that each may meet what another has left in the cache."""
    asked = [(person, path) for path in paths for person in (cast.gm, cast.player, cast.rival)]
    with uncached:
        # This takes the message that his last form has left.
        cast.gm.get("/")
        fresh = [shown(person.get(path)) for person, path in asked]
    for _visit in range(2):
        assert [shown(person.get(path)) for person, path in asked] == fresh


def test_a_turn_that_is_taken_back_and_corrected_leaves_nothing_behind(playing, cached):
    dossiers = [f"{playing.desk(seat)}{page}" for seat in (1, 2) for page in ("", "dossier/")]
    paths = [*dossiers, f"{playing.url}turns/1/", f"{playing.url}seats/1/reports/1/"]
    playing.close()
    playing.rule("lead", faction="Apples", what="name", about="Grey Owl", value="Ida Rook")
    same_for_everybody(playing, cached, *paths)
    playing.publish()
    playing.page("dossier/hearsay/").form().send(code="Red Fox")
    same_for_everybody(playing, cached, *paths)
    assert ("Ida Rook" in playing.page("dossier/").text, "Red Fox" in playing.page("dossier/").text) == (
        True,
        True,
    )
    playing.take_back()
    assert "Ida Rook" not in playing.page("dossier/").text
    playing.review().form("/unrule/2/0/").send()
    playing.publish()
    assert "Ida Rook" not in playing.page("dossier/").text
    same_for_everybody(playing, cached, *paths)


def test_what_a_player_has_heard_reaches_his_targets_and_cautions_and_nobody_elses(playing, cached):
    def ask_about(code, class_):
        return playing.form("find_name").send(by=playing.codes(class_)[:1], target=code)

    paths = [f"{playing.desk(1)}{page}" for page in ("orders/", "orders/find_name/")]
    ask_about("Red Fex 12", "analyst")
    same_for_everybody(playing, cached, *paths)
    playing.page("dossier/hearsay/").form().send(code="Red Fox 12")
    same_for_everybody(playing, cached, *paths)
    assert all("Red Fox 12" in playing.player.get(path).text for path in paths)
    assert not any("Red Fox 12" in playing.gm.get(path).text for path in paths)
    assert 'name="meant_target" value="Red Fox 12"' in ask_about("Red Fix 12", "follower").html


def test_the_cases_follow_the_players_orders_and_notes_and_the_turns_close(playing, cached):
    playing.close()
    playing.rule("lead", faction="Apples", what="suspect", about="Grey Owl")
    playing.publish()
    paths = [f"{playing.desk(1)}dossier/", f"{playing.url}seats/1/turn-sheet/"]
    same_for_everybody(playing, cached, *paths)
    playing.form("find_name").send(by=playing.codes("analyst"), target="Grey Owl")
    same_for_everybody(playing, cached, *paths)
    notes.write(playing.seat(1), Note.Kind.NOTE, {"Grey Owl": "Limps"})
    same_for_everybody(playing, cached, *paths)
    for words in ("— ordered", "Limps"):
        assert [words in each.get(paths[0]).text for each in (playing.player, playing.gm)] == [True, False]
    playing.close()
    same_for_everybody(playing, cached, *paths)


def test_a_second_visit_reads_no_world_until_the_settings_change(playing, cached, monkeypatch):
    reads, view = [], store.view
    monkeypatch.setattr(store, "view", lambda *whose: reads.append(whose) or view(*whose))
    for page in ("", "dossier/", "orders/"):
        playing.page(page)
    assert len(reads) == 1
    lifecycle.change(playing.game, playing.game.settings | {"turn_limit": 9}, playing.gm.user)
    playing.page()
    assert len(reads) == 2


def test_a_replay_follows_its_reader_his_language_and_a_removed_message(playing, cached):
    playing.player.get(playing.talk("all")).form().send(text="Rude words")
    playing.end([1])
    playing.publish()
    playing.finalise()
    home = f"{playing.url}replay/"
    same_for_everybody(
        playing, cached, home, f"{home}1/", f"{home}1/?seat=1", f"{home}1/?seat=2", f"{home}lies/"
    )
    playing.gm.get(home).form("/share/").send("share")
    link = playing.game.share.link.removeprefix("https://games.test")
    assert not any(playing.slug in page.html for page in crawl(playing.anonymous, link).values())
    assert "Turns played" not in playing.anonymous.get(link, **{"Accept-Language": "ru"}).text
    talk.remove(playing.game, "all", 1, playing.gm.user)
    assert "Rude words" not in playing.player.get(f"{home}1/").text
