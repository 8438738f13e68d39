"""Every kind of order through its form, and on to the report."""

from html import unescape

import pytest

from factions.models import Faction, Notebook
from factions.rules.plan import ORDERS

#: What is entered in each form. Capitals stand for codes that the game makes up.
ENTERED = [
    ("find_sponsors", {"by": ["ANALYST"]}),
    ("rob", {"by": ["CARRIER", "FOLLOWER"], "notebook": True, "despite_losses": True}),
    ("recruit", {"by": ["ANALYST"], "class": "gopokid"}),
    ("attack", {"by": ["FOLLOWER"], "target": "ENEMY", "mode": "alive", "despite_losses": True}),
    ("neutralise", {"by": ["FOLLOWER"], "target": "Pawnshop"}),
    ("guard", {"by": ["FOLLOWER"], "target": "CARRIER"}),
    ("guard", {"by": ["FOLLOWER"], "captives": True}),
    ("execute", {"by": ["FOLLOWER"], "target": "CAPTIVE"}),
    ("gather", {"by": ["ANALYST"], "despite_losses": False}),
    ("inquest", {"by": ["ANALYST"], "target": "Cashier"}),
    ("find_name", {"by": ["ANALYST"], "target": "ENEMY"}),
    ("find_faction", {"by": ["ANALYST"], "target": "ENEMY"}),
    ("find_enemy_sponsors", {"by": ["ANALYST"], "faction": "Docks"}),
    ("write", {"by": ["CARRIER"], "name": "Иван Петров"}),
    ("pass", {"notebook": "NOTEBOOK", "to": "ANALYST"}),
    ("pass", {"notebook": "NOTEBOOK", "to_faction": "Docks"}),
    ("hide", {"by": ["CARRIER", "ANALYST"], "notebook": "NOTEBOOK"}),
    ("retrieve", {"by": ["ANALYST"], "notebook": "NOTEBOOK"}),
    ("destroy", {"by": ["CARRIER"], "notebook": "NOTEBOOK"}),
    ("discard", {"by": ["CARRIER"], "notebook": "NOTEBOOK"}),
    ("give", {"coins": 15, "to_faction": "Docks"}),
    ("release", {"target": "CAPTIVE"}),
    ("hand_over", {"target": "CAPTIVE", "to_faction": "Docks"}),
]


@pytest.fixture
def real(playing):
    """Gives the sect a captive, and puts the game's codes in place of the capitals."""
    notebook = playing.notebook
    enemy, captive, _ = playing.codes("bandit", "Docks")
    playing.capture(captive)
    follower = next(code for code in playing.codes("follower") if code != notebook.carrier)
    codes = {"CARRIER": notebook.carrier, "FOLLOWER": follower, "ANALYST": playing.codes("analyst")[0]}
    codes |= {"ENEMY": enemy, "CAPTIVE": captive, "NOTEBOOK": notebook.id}

    def value(each):
        return [codes[code] for code in each] if isinstance(each, list) else codes.get(each, each)

    return lambda entered: {name: value(each) for name, each in entered.items()}


def edit_links(page):
    return [link for link in page.links if "?edit=" in link]


def kinds(cast):
    return [order["do"] for order in cast.saved().content["orders"]]


def test_every_kind_of_order_is_tried():
    assert {do for do, _entered in ENTERED} == set(ORDERS)


@pytest.mark.parametrize(("do", "entered"), ENTERED, ids=[do for do, _entered in ENTERED])
def test_an_order_is_offered_saved_as_entered_shown_again_for_editing_and_carried_out(
    playing, real, do, entered
):
    entered = real(entered)
    sect = Faction.objects.filter(name="Apples")
    sect.update(coins=100)
    if do == "retrieve":
        Notebook.objects.update(carrier=None, hidden_by=sect.get(), hiders=entered["by"])
    assert f"{playing.desk()}orders/{do}/" in playing.player.get(f"{playing.desk()}orders/").links
    (edit,) = edit_links(playing.form(do).send(**entered))
    (order,) = playing.saved().content["orders"]
    assert order == order | entered | {"do": do}

    playing.player.get(edit).form().send()
    (again,) = playing.saved().content["orders"]
    assert (playing.saved().revision, again | {"by": set(again["by"])}) == (
        2,
        order | {"by": set(order["by"])},
    )

    playing.gm.get(playing.url).form("/close/").send().form("/publish/1/").send()
    told = playing.seat(1).reports.get(turn__number=1).events
    assert [event["data"]["status"] for event in told if event["code"] == "order"] == ["done"]
    for url in (f"{playing.url}seats/1/reports/1/", playing.desk()):
        assert playing.player.get(url).status == 200


@pytest.mark.parametrize(
    ("do", "entered", "field"),
    [
        ("attack", {"target": "Grey Owl", "mode": "capture", "despite_losses": True}, "by"),
        ("attack", {"by": ["ANALYST"], "target": "Grey Owl"}, "by"),
        ("attack", {"by": ["FOLLOWER"], "target": "CARRIER"}, "target"),
        ("attack", {"by": ["FOLLOWER"], "target": "x" * 81}, "target"),
        ("find_name", {"by": ["ANALYST"], "target": "- -"}, "target"),
        ("rob", {"by": ["FOLLOWER"], "notebook": True}, "notebook"),
        ("recruit", {"by": ["FOLLOWER"], "class": "bandit"}, "class"),
        ("guard", {"by": ["FOLLOWER"], "target": "Grey Owl", "captives": True}, "target"),
        ("write", {"by": [], "name": "Ivan Petrov"}, "by"),
        ("pass", {"to": "ANALYST", "to_faction": "Docks"}, "to"),
        ("retrieve", {"by": ["ANALYST"]}, "notebook"),
    ],
)
def test_a_bad_order_gets_a_message_at_its_field_and_keeps_what_was_typed(playing, real, do, entered, field):
    form = playing.form(do)
    sent = form.filled(**real(entered))
    page = form.send(**real(entered))
    assert (page.faults, playing.saved()) == ({field}, None)
    assert {name: page.form().values[name] for name in entered} == {name: sent[name] for name in entered}


def test_a_rivals_character_is_refused_in_the_same_words_as_one_who_does_not_exist(playing):
    form, code = playing.form("rob"), playing.codes("bandit", "Docks")[0]
    true, made_up = (unescape(form.force(by=each).stable) for each in (code, "Grey Owl"))
    assert true.replace(code, "Grey Owl") == made_up
    assert playing.saved() is None


def test_only_its_carrier_is_offered_to_write_in_a_notebook_and_another_is_refused(playing):
    form = playing.form("write")
    assert form.options["by"] == form.values["by"] == [playing.notebook.carrier]
    assert form.force(by=playing.codes("analyst"), name="Ivan Petrov").faults == {"by"}


def test_a_busy_character_is_not_offered_and_is_refused(playing):
    analyst = playing.codes("analyst")
    playing.form("gather").send(by=analyst)
    form = playing.form("find_sponsors")
    assert sorted(form.options["by"]) == sorted(playing.codes("follower"))
    assert form.force(by=analyst).faults == {"by"}


@pytest.fixture
def listed(playing):
    """The page with three orders on it."""
    for do, code in zip(("gather", "rob", "inquest"), playing.codes("follower"), strict=True):
        page = playing.form(do).send(by=code, **({"target": "Cashier"} if do == "inquest" else {}))
    return page


def test_orders_can_be_moved_and_removed(playing, listed):
    page = listed.form().send("up:3")
    assert kinds(playing) == ["gather", "inquest", "rob"]
    page.form().send("remove:1")
    assert kinds(playing) == ["inquest", "rob"]


def test_an_edit_link_follows_its_order_and_never_changes_the_one_that_took_its_place(playing, listed):
    first, second, _third = edit_links(listed)
    listed.form().send("remove:1")
    playing.player.get(second).form().send(despite_losses=True)
    playing.player.get(first).form().send(by=playing.codes("analyst"))
    orders = [(order["do"], order["despite_losses"]) for order in playing.saved().content["orders"]]
    assert orders == [("rob", True), ("inquest", False), ("gather", False)]


@pytest.mark.parametrize("button", ["remove:1", "up:2"])
def test_a_change_that_would_make_another_order_illegal_is_refused(playing, button):
    (analyst,) = playing.codes("analyst")
    playing.form("pass").send(to=analyst)
    page = playing.form("write").send(by=analyst, name="Ivan Petrov")
    assert page.form().send(button).alerts
    assert kinds(playing) == ["pass", "write"]


def test_defence_mode_and_receiver_keep_the_orders_and_stand_until_changed(playing):
    url, (analyst,) = f"{playing.desk()}standing/", playing.codes("analyst")
    playing.form("gather").send(by=analyst)
    playing.player.get(url).form().send(defence="capture", receiver=analyst)
    assert kinds(playing) == ["gather"]
    playing.play()
    playing.form("gather").send(by=analyst)
    playing.play()
    sect = playing.world.factions["Apples"]
    assert (sect.defence, sect.receiver) == ("capture", analyst)
    playing.player.get(url).form().send(receiver="")
    playing.play()
    sect = playing.world.factions["Apples"]
    assert (sect.defence, sect.receiver) == ("capture", None)


def test_a_first_order_is_added_to_last_turns_guards(playing):
    playing.form("guard").send(by=playing.codes("analyst"), target=playing.notebook.carrier)
    playing.play()
    playing.form("rob").send(by=playing.codes("follower"))
    assert kinds(playing) == ["guard", "rob"]


def test_a_receiver_uses_a_notebook_in_the_turn_that_it_is_passed_to_him(playing):
    receiver, victim = playing.codes("bandit", "Docks")[0], playing.world.members("Apples")[0]
    playing.form("pass").send(to_faction="Docks")
    page = playing.rival.get(f"{playing.desk(2)}standing/").form().send(receiver=receiver)
    (write,) = (link for link in page.links if link.endswith("/write/"))
    playing.rival.get(write).form().send(by=receiver, name=victim.name)
    playing.play()
    assert playing.world.characters[victim.code].fate == "sudden"


def test_a_move_comes_back_to_its_order_and_a_change_takes_the_ready_mark_off(playing):
    analyst, followers = playing.codes("analyst"), playing.codes("follower")
    playing.order(1, {"do": "gather", "by": analyst}, {"do": "rob", "by": followers})
    form = playing.orders_form()
    moved = playing.player.post(form.action, form.filled("down:1"), follow=False)
    assert moved.response.url == f"{playing.desk()}orders/?moved=2#order-2"
    assert kinds(playing) == ["rob", "gather"]
    page = playing.orders_form().send("ready").form().send("remove:1")
    assert "Removed: Rob. You are no longer marked ready." in page.text
    assert not playing.saved().ready


def test_the_last_player_is_told_that_his_ready_mark_closes_the_turn(playing):
    assert "closes the turn" not in playing.page("orders/").text
    playing.order(2, ready=True)
    assert "your mark closes the turn" in playing.page("orders/").text


def test_the_odds_of_a_rescue_and_of_an_inquest_say_whom_they_are_about(playing):
    ours = playing.codes("follower")[-1]
    playing.capture(ours, "Docks")
    playing.capture(playing.codes("bandit", "Docks")[0])
    rescue = {"do": "attack", "by": playing.codes("follower")[:1], "target": ours}
    playing.order(1, rescue, {"do": "inquest", "by": playing.codes("analyst"), "target": ours})
    text = playing.page("orders/").text
    assert "If the captor is Docks, 4 dice" in text
    assert "For each culprit, 8 dice" in text
