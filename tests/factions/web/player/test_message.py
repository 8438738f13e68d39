"""The page on which a message is checked, mended and saved."""

import pytest
from django.utils import translation

from factions.rules.classes import DEFAULT_TABLE, Stats
from factions.rules.founding import Founding
from factions.rules.world import Settings
from factions.text.founding import read_founding
from factions.web.player.forms.founding import FoundingForm
from gm.contract.limits import MAX_MESSAGE
from gm.games.through_gm import seat_through_gm
from tests.support.cast import everything, twice
from tests.support.programs import Program
from tests.support.secrecy.staging import undone


def check(cast, text):
    return cast.page("message/").form().send(text=text)


def saved(cast):
    return [(order["do"], len(order["by"])) for order in cast.saved().content["orders"]]


def press(page, name):
    """The first button of that name."""
    form = page.form_with("shown")
    return form.force(**{name: next(value for each, value in form.buttons if each == name)})


def test_it_shows_each_piece_with_its_odds_and_saves_only_when_confirmed(playing):
    before, text = everything(), "Hello!\nFollowers gather, the analyst looks for sponsors"
    page = check(playing, text)
    assert page.texts("p", "said") == ["Hello", "Followers gather", "the analyst looks for sponsors"]
    assert page.texts("p", "odds")[1] == "1 die: success 10% · coins a turn, on average 0.5"
    assert everything() == before
    twice(page.form(), "ready")
    assert (saved(playing), playing.saved().ready) == ([("gather", 3), ("find_sponsors", 1)], True)
    assert " ".join(text.split()) in playing.player.get(f"{playing.url}seats/1/receipts/1/").text


def test_a_flagged_piece_blocks_saving_until_it_is_mended_dropped_or_made_a_request(playing):
    playing.tell("robbery", "Paper Walrus 14")
    text = "Analyst: inquest\nMaybe a follower robs\nMay I bribe a guard?\none follower dances"
    page = check(playing, text)
    assert "4 pieces need an answer" in page.text
    assert "still need an answer" in page.form().force(save="ready").text
    page = press(press(press(playing.page("message/"), "use"), "drop"), "ask")
    (field,) = (name for name in page.form().values if name.startswith("now-"))
    page.form().send(**{field: "one follower gathers"}).form().send("ready")
    assert saved(playing) == [("inquest", 1), ("gather", 1)]
    assert playing.saved().content["orders"][0]["target"] == "Paper Walrus 14"
    assert (playing.saved().request, playing.saved().message) == ("May I bribe a guard?", text)


def test_a_text_that_was_changed_is_shown_again_before_it_is_saved(playing):
    page = check(playing, "Followers gather").form().send("ready", text="Followers rob")
    assert "the orders have changed" in page.text and playing.saved() is None
    page.form().send("only")
    assert (saved(playing), playing.saved().ready) == ([("rob", 3)], False)


def paste(cast, text):
    return cast.gm.get(f"{cast.url}round/").form("seats/1/paste/").send(text=text)


def test_earlier_orders_stay_for_those_of_whom_it_says_nothing_unless_they_are_unticked(playing):
    followers, analyst = playing.codes("follower"), playing.codes("analyst")
    playing.order(1, {"do": "guard", "by": followers, "target": analyst[0]})
    playing.play()
    paste(playing, f"{followers[0]} rests. Analyst gathers").form().send("ready")
    assert saved(playing) == [("gather", 1), ("guard", 2)]
    page = paste(playing, "Analyst finds sponsors. Why?").form().send(keep=False)
    press(page, "drop").form().send("ready")
    assert saved(playing) == [("find_sponsors", 1)]


@pytest.mark.parametrize(
    ("text", "left"),
    [("{} does not rob any more", [("rob", 2)]), ("Followers don't rob", []), ("Cancel the robbery", [])],
)
def test_a_negation_stops_an_order_that_repeats(playing, text, left):
    followers = playing.codes("follower")
    playing.order(1, {"do": "rob", "by": followers, "standing": True})
    playing.play()
    paste(playing, text.format(followers[0])).form().send("ready")
    assert saved(playing) == left


def test_it_starts_from_the_list_as_it_stands_and_a_deleted_line_is_an_order_removed(playing):
    rob = {"do": "rob", "by": playing.codes("follower"), "despite_losses": True}
    sent = playing.order(1, rob, {"do": "gather", "by": playing.codes("analyst")})
    form = playing.page("message/").form()
    form.send(text=form["text"].splitlines()[0]).form().send("only")
    assert playing.saved().content["orders"] == sent.content["orders"][:1]


def test_the_same_as_last_turn_is_spelled_out_with_one_click(playing):
    playing.order(
        1, {"do": "rob", "by": playing.codes("follower")}, {"do": "gather", "by": playing.codes("analyst")}
    )
    playing.play()
    press(paste(playing, "Same as last turn, but the analyst finds sponsors"), "use").form().send("ready")
    assert saved(playing) == [("rob", 3), ("find_sponsors", 1)]


@pytest.mark.parametrize("markup", ["text", "markdown", "bbcode", "dm"])
def test_a_sheet_that_is_sent_back_whole_gives_only_the_players_orders(playing, markup):
    playing.order(
        1, {"do": "rob", "by": playing.codes("follower")}, {"do": "gather", "by": playing.codes("analyst")}
    )
    playing.play()
    sheet = "\n".join(
        Program(playing.player.user)("GET", f"{playing.api}turn-sheet/?markup={markup}")["parts"]
    )
    for text, meant in (
        (sheet.replace("— gather information", "— find sponsors"), [("rob", 3), ("find_sponsors", 1)]),
        (f"{sheet}\n\nFollowers gather", [("gather", 3)]),
    ):
        with undone():
            paste(playing, text).form().send("ready")
            assert saved(playing) == meant


def test_a_players_own_sheet_does_not_bring_his_labels_to_the_gm(playing):
    playing.page("labels/").form().send(label_0="zebrafish")
    (sheet,) = Program(playing.player.user)("GET", f"{playing.api}turn-sheet/?markup=text")["parts"]
    assert "zebrafish" in sheet
    check(playing, f"{sheet}\nFollowers gather").form().send("only")
    assert playing.saved().message == "Followers gather"


def test_a_second_message_is_added_to_one_that_is_not_saved_yet(playing):
    for text in ("Analyst gathers", "Followers rob", "Followers rob"):
        page = paste(playing, text)
    page.form().send("ready")
    assert saved(playing) == [("gather", 1), ("rob", 3)]
    assert playing.saved().message == "Analyst gathers\n\nFollowers rob"


def test_a_message_that_was_pasted_and_not_saved_is_named_before_the_turn_is_closed_and_published(playing):
    paste(playing, "Followers gather")
    assert "Pasted, but not saved: player" in playing.gm.get(playing.url).text
    playing.close()
    assert "Reopen it to save them: player" in playing.review().text


def test_a_newer_save_or_a_closed_turn_refuses_it_and_the_message_is_kept(playing):
    form = check(playing, "Followers gather").form()
    playing.order(1)
    refused = form.send("ready")
    assert "Something newer" in refused.text and saved(playing) == []
    playing.play()
    assert "not open" in refused.form().send("ready").text
    page = playing.page("message/")
    assert "Followers gather" in page.text
    page.form().send("ready")
    assert (playing.turn.number, saved(playing)) == (2, [("gather", 3)])


def test_a_text_past_the_limit_is_refused_and_shown_back(playing):
    text = "a" * (MAX_MESSAGE + 1)
    assert (page := check(playing, text)).faults == {"text"} and page.form()["text"] == text


def test_a_gm_pastes_for_a_player_of_the_site_and_comes_back_to_his_round(playing):
    page = playing.gm.get(f"{playing.url}round/").form("seats/1/paste/").send(text="Followers gather")
    assert page.form_with("shown").send("ready").url == f"{playing.url}round/"
    assert (saved(playing), playing.saved().source) == ([("gather", 3)], "gm")


def test_a_founding_in_words_fills_the_form_and_names_what_it_left_out(cast):
    seat_through_gm(cast.seat(3), cast.gm.user, "Ann")
    text = "мафия, 3 бандита и аналитик, 2 ниндзя"
    page = cast.gm.get(f"{cast.url}round/").form("seats/3/paste/").send(text=text)
    assert "not in the form below: “2 ниндзя”" in page.text
    page.form("found/").send(name="Works")
    roster = {"bandit": 3, "analyst": 1}
    assert cast.saved(3).content == cast.saved(3).content | {
        "name": "Works",
        "kind": "mafia",
        "roster": roster,
    }
    assert cast.saved(3).message == text


@pytest.mark.parametrize("language", ["en", "ru", "fa"])
@pytest.mark.parametrize(
    "table", [DEFAULT_TABLE, {"Ниндзя": Stats(30, 1, 1, 1, 1), "hacker": Stats(9, 1, 0, 3, 0)}]
)
def test_the_example_of_a_founding_is_read_and_is_legal_under_the_games_own_table(language, table):
    settings = Settings(classes=table, squad_recruits=0)
    with translation.override(language):
        found = read_founding(FoundingForm(None, settings, {}).example(), settings.classes)
    assert (found.unread, found.kind, list(found.roster.values())) == ([], "mafia", [1, 1])
    Founding.model_validate(found.content).check(settings, [])
