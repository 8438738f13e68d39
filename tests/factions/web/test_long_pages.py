"""A page that comes in parts leaves nothing out, and its parts are for the same readers."""

from urllib.parse import urlsplit

import pytest

from factions.web.player.dossier import FILES_A_PAGE


def parts(reader, address):
    queries = sorted({urlsplit(link).query for link in reader.get(address).links if "?part=" in link})
    return [reader.get(f"{address}?{query}") for query in queries]


@pytest.fixture
def robbed(playing):
    playing.order(2, {"do": "rob", "by": playing.codes("bandit", "Docks")[:1]})
    playing.close()
    return playing


def test_a_long_review_has_each_report_and_the_truth_on_a_page_of_its_own(robbed, monkeypatch):
    address = f"{robbed.url}turns/1/"
    whole = robbed.gm.get(address)
    monkeypatch.setattr("gm.web.views.review.LONG_LOG", 0)
    pages = [robbed.gm.get(address), *parts(robbed.gm, address)]
    assert len(pages) == 4
    assert set(whole.texts("li")) == {line for page in pages for line in page.texts("li")}
    name = robbed.world.members("Docks")[0].name
    assert [name in page.text for page in pages] == [False, False, False, True]
    for part in ("1", "2", "truth"):
        assert robbed.player.get(f"{address}?part={part}").status == 404
    assert robbed.gm.get(f"{address}?part=9").status == 404


def test_a_large_worlds_overview_has_each_faction_the_lies_and_the_crimes_apart(robbed, monkeypatch):
    robbed.publish()
    robbed.tell("name", robbed.codes("bandit", "Docks")[0], "Not His Name", confirmed=False, lie=True)
    robbed.tell("culprit", "Somebody", "Nobody At All", confirmed=False, lie=True)
    address = f"/death-note/{robbed.slug}/gm/"
    whole = robbed.gm.get(address)
    monkeypatch.setattr("factions.web.gm.overview.LARGE_WORLD", 0)
    pages = [robbed.gm.get(address), *parts(robbed.gm, address)]
    assert set(whole.texts("li")) == {line for page in pages for line in page.texts("li")}
    for text in ("Not His Name", "Nobody At All"):
        assert sum(text in page.text for page in pages) == 1


def test_the_pages_of_a_long_dossier_hold_each_file_once_and_keep_the_search(playing):
    codes = [f"Owl {number}" for number in range(100, 101 + 2 * FILES_A_PAGE)]
    for code in (*codes, "Heron"):
        playing.tell("suspect", code)
    shown, query = [], "?text=owl"
    for number in (2, 3, 4):
        page = playing.page(f"dossier/{query}")
        shown += [code for code in (*codes, "Heron") if code in page.text]
        query = f"?text=owl&page={number}"
        assert any(query in link for link in page.links) == (number < 4)
    assert shown == codes
