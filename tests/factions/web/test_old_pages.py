"""Death Note's forms, sent again after Back or from an old tab.

After Back a browser shows either the page as it was left or the same address loaded anew.
"""

from urllib.parse import quote

import pytest

from factions import KEY, notes
from factions.models import Note
from tests.support.cast import account
from tests.support.client import Browser


def targets(cast):
    return [order["target"] for order in cast.saved().content["orders"]]


@pytest.fixture
def edit(playing):
    """The address that edits the first of two orders."""
    for code, target in zip(playing.codes("follower"), ("First", "Other"), strict=False):
        page = playing.form("find_name").send(by=code, target=target)
    return next(link for link in page.links if "?edit=" in link)


def test_an_edit_link_follows_its_order_through_edits_and_moves(playing, edit):
    for target in ("Second", "Second", "Third"):
        playing.player.get(edit).form().send(target=target)
        assert targets(playing) == [target, "Other"]
    playing.orders_form().send("down:1")
    form = playing.player.get(edit).form()
    assert form["target"] == "Third"
    form.send(target="Fourth", by=playing.codes("analyst"))
    assert targets(playing) == ["Other", "Fourth"]


def test_an_old_edit_page_names_the_newer_order_and_then_replaces_it(playing, edit):
    form = playing.player.get(edit).form()
    assert [form.send(target="Second").alerts for _ in range(2)] == [0, 0]
    page = form.send(target="Third", by=playing.codes("analyst"))
    assert "It would replace this newer order: Find a name: Second" in page.text
    assert targets(playing) == ["Second", "Other"]
    page.form().send()
    assert targets(playing) == ["Third", "Other"]


def test_an_edit_page_says_so_when_its_order_is_gone_and_changes_no_other(playing, edit):
    old, gone = playing.player.get(edit), "no longer in your list"
    playing.orders_form().send("remove:1")
    page = old.form().send(target="Second")
    assert [gone in each.text for each in (old, page, playing.player.get(edit))] == [False, True, True]
    assert targets(playing) == ["Other"]
    page.form().send()
    assert targets(playing) == ["Other", "Second"]


def test_a_guard_order_kept_from_last_turn_is_followed_too(playing):
    playing.form("guard").send(by=playing.codes("analyst"), target="First")
    playing.play()
    (link,) = (link for link in playing.page("orders/").links if "?edit=" in link)
    for target in ("Second", "Third"):
        playing.player.get(link).form().send(target=target, by=playing.codes("follower")[0])
    assert targets(playing) == ["Third"]


@pytest.mark.parametrize("action", ["remove:1", "down:1", "clear", "ready"])
def test_a_button_of_an_old_list_changes_nothing(playing, edit, action):
    old = playing.orders_form()
    playing.player.get(edit).form().send(target="Second")
    assert (old.send(action).alerts, targets(playing)) == (1, ["Second", "Other"])


def test_old_standing_orders_keep_the_newer_value_of_what_was_left_alone(playing):
    old, (analyst,) = playing.page("standing/").form(), playing.codes("analyst")
    playing.page("standing/").form().send(receiver=analyst)
    old.send(defence="alive").form().send()
    assert [playing.saved().content[key] for key in ("defence", "receiver")] == ["alive", analyst]


def test_an_old_request_comes_back_together_with_the_newer_one(playing):
    old = playing.page("request/").form()
    playing.page("request/").form().send(text="From the phone")
    old.send(text="From the laptop").form().send()
    assert playing.saved().request == "From the phone\n\nFrom the laptop"


@pytest.mark.parametrize(
    ("newer", "typed", "shown"),
    [
        ("", "Owl lies", "Owl lies"),
        ("", "Owl lies a lot", "Owl lies a lot"),
        ("Owl", "Owl lies", "Owl"),
        ("Owl", "Owl lies a lot", "Owl lies a lot"),
        ("Rat lies", "", "Rat lies"),
    ],
)
def test_an_old_tab_does_not_bring_back_or_remove_the_words_of_a_note_unasked(playing, newer, typed, shown):
    playing.page("dossier/note/").form().send(text="Owl lies")
    old = playing.page("dossier/note/").form()
    playing.page("dossier/note/").form().send(text=newer)
    page = old.send(text=typed)
    assert (page.faults, notes.texts(playing.seat(1), "note").get("", "")) == ({"text"}, newer)
    assert page.form().send().texts("div", "letter") == [shown]


def test_labels_sent_again_do_not_undo_a_newer_one_unasked(playing):
    old = playing.page("labels/").form()
    assert [old.send(label_0="boss").alerts for _ in range(2)] == [0, 0]
    playing.page("labels/").form().send(label_0="chief", label_2="cook")
    page = old.send(label_0="boss", label_1="driver")
    assert (page.faults, playing.page().texts("i", "label")) == ({"label_0"}, ["chief", "cook"])
    assert page.form().send().texts("i", "label") == ["boss", "driver", "cook"]


def test_a_label_from_an_old_tab_goes_to_its_man_though_the_roster_has_changed(playing):
    first, second = (each.code for each in playing.world.members("Apples")[:2])
    old = playing.page("labels/").form()
    playing.close()
    playing.rule("rename", new_code_1="Fresh")
    playing.rule("move", code=f"character:{first}", to="Docks")
    playing.publish()
    page = old.send(label_1="driver")
    assert ("Fresh driver" in page.text, second in page.text, page.texts("i", "label")) == (
        True,
        False,
        ["driver"],
    )


@pytest.mark.parametrize("titled", [True, False], ids=["new", "from an older release"])
def test_a_note_outlives_its_hearsay_and_returns_to_the_file_with_a_new_lead(playing, titled):
    playing.page("dossier/hearsay/").form().send(code="Серая Сова")
    page = playing.page(f"dossier/note/?about={quote('Серая Сова')}").form().send(text="Owes us")
    if not titled:
        Note.objects.update(title="")
    (forget,) = (form for form in page.forms if form.buttons[0][0] == "forget")
    for shown in (forget.send(forget.buttons[0][1]), playing.page("dossier/?text=")):
        assert (shown.texts("h3"), shown.texts("div", "letter")) == (["Серая Сова"], ["Owes us"])
        assert (shown.texts("h2"), [link for link in shown.links if "?target=" in link]) == (
            ["Other notes"],
            [],
        )
    playing.tell("suspect", "серая сова")
    page = playing.page("dossier/?text=")
    assert (page.texts("h2"), page.texts("div", "letter")) == (["Suspects"], ["Owes us"])


def test_suggested_orders_leave_the_standing_orders_alone(db):
    player = Browser(account("player"))
    player.get(f"/practice/{KEY}/").form_with("side").send(level="hard")
    seat = player.user.seats.get()
    standing = player.get(f"{seat.get_absolute_url()}standing/").form()
    receiver = standing.options["receiver"][-1]
    standing.send(defence="alive", receiver=receiver).form().send("suggest")
    saved = seat.submissions.latest("pk").content
    assert (bool(saved["orders"]), saved["defence"], saved["receiver"]) == (True, "alive", receiver)


@pytest.mark.parametrize(("picked", "turns"), [(None, 0), (None, 1), ("alive", 1)])
def test_a_bots_defence_mode_goes_when_the_list_is_cleared(playing, picked, turns):
    if picked:
        playing.send(1, {"defence": picked})
    playing.close()
    playing.rule("characters", faction="Apples", number=3, **{"class": "follower"})
    playing.publish()
    playing.player.get(f"{playing.url}seats/1/resign/").form().send()
    for _ in range(turns):
        playing.play()
    assert playing.saved().content["defence"] == "capture"
    playing.gm.get(playing.desk()).form("/enter/").send("1")
    page = playing.gm.get(f"{playing.desk()}orders/").form().send("clear")
    assert (playing.saved().content["orders"], playing.saved().content["defence"]) == ([], picked or "kill")
    assert "The defence mode is" in page.text


def test_a_players_own_defence_mode_stays_when_he_clears_the_list(playing, edit):
    playing.page("standing/").form().send(defence="capture").form().send("clear")
    assert (targets(playing), playing.saved().content["defence"]) == ([], "capture")
