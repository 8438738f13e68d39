"""The order form and the hearsay form ask about a near miss before they save it."""

import pytest

from factions import notes

PATH, SLIP = "Ловкая Тропа 29", "ловкая тропа"


@pytest.fixture
def asked(playing):
    playing.tell("robbery", PATH)
    return playing.form("inquest").send(target=SLIP, by=playing.codes("analyst"), standing=True)


def offered(page):
    return [value for name, value in page.form().buttons if name and name.startswith("meant_")]


def targets(cast):
    return [order["target"] for order in cast.saved().content["orders"]]


def test_a_near_miss_is_not_saved_until_one_tap_picks_the_known_code(playing, asked):
    assert (playing.saved(), offered(asked)) == (None, [PATH])
    page = asked.form().send(PATH)
    (order,) = playing.saved().content["orders"]
    assert (order["target"], order["by"], order["standing"]) == (PATH, playing.codes("analyst"), True)
    assert "Did you mean" not in page.text


def test_it_can_be_kept_as_typed_and_is_then_cautioned_but_not_asked_about_again(playing, asked):
    page = asked.form().send(SLIP)
    assert targets(playing) == [SLIP]
    assert f"{SLIP} is not quite what you know. Did you mean {PATH}?" in page.texts("p", "caution")
    (edit,) = (link for link in page.links if "?edit=" in link)
    playing.player.get(edit).form().send(despite_losses=True)
    assert playing.saved().content["orders"][0]["despite_losses"]


def test_saving_again_or_typing_another_near_miss_asks_again(playing, asked):
    assert offered(asked.form().send()) == offered(asked.form().send(SLIP, target="тропа")) == [PATH]
    assert playing.saved() is None


def test_an_answer_outlives_another_fault_of_the_form(playing, asked):
    refused = asked.form().send(SLIP, by=[])
    assert (refused.faults, offered(refused)) == ({"by"}, [])
    refused.form().send(by=playing.codes("analyst"))
    assert targets(playing) == [SLIP]


def test_a_lie_is_offered_like_a_truth_and_an_unknown_truth_never(playing):
    hidden = playing.codes("bandit", "Docks")[0]
    playing.tell("name", "Somebody", "Helen Carter", confirmed=False, lie=True)
    page = playing.form("write").send(name="carter")
    assert offered(page) == ["Helen Carter"]
    playing.form("find_name").send(target=hidden[:-1], by=playing.codes("analyst"))
    assert targets(playing) == [hidden[:-1]]


def test_the_odds_are_shown_without_a_question(playing):
    playing.tell("robbery", PATH)
    page = playing.form("inquest").send("page", target=SLIP, by=playing.codes("analyst"))
    assert (offered(page), len(page.texts("p", "odds"))) == ([], 1)


def test_the_targets_that_suit_the_order_come_first_among_too_many(playing):
    for number in range(10, 20):
        playing.tell("suspect", f"Тропа {number}")
    playing.tell("robbery", PATH)
    found = offered(playing.form("inquest").send(target="тропа", by=playing.codes("analyst")))
    assert (found[0], len(found)) == (PATH, 5)


def test_hearsay_asks_about_each_field_once(playing):
    playing.tell("culprit", PATH, "Grey Owl 12")
    page = playing.page("dossier/hearsay/").form().send(code="grey owl", victim=SLIP)
    assert offered(page) == ["Grey Owl 12", PATH]
    page = page.form().send("grey owl")
    assert (offered(page), notes.hearsay(playing.seat(1))) == ([PATH], [])
    page.form().send(PATH)
    assert [(each.about, each.value) for each in notes.hearsay(playing.seat(1))] == [(PATH, "grey owl")]
