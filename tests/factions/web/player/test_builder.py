"""The order builder without scripts, and the faction's sheet."""

import pytest

from factions.models import Character
from tests.support.cast import everything


def orders(cast):
    return [(order["do"], sorted(order["by"])) for order in cast.saved().content["orders"]]


def offers(page, action):
    return ("action", action) in page.form().buttons


def test_the_menu_and_the_count_of_the_idle_follow_the_orders(playing):
    before = playing.page("orders/")
    assert before.texts("p", "idle") == ["Idle: 4"]
    after = playing.form("gather").send(all="follower")
    assert after.texts("p", "idle") == ["Idle: 1"]
    assert [len(page.texts("a", "mug")) for page in (before, after)] == [4, 1]
    gone = {link.split("/")[-2] for link in set(before.links) - set(after.links) if "?" not in link}
    assert gone == {"rob", "attack", "write", "hide", "destroy", "discard"}


def test_a_tick_on_a_class_takes_those_of_it_who_are_idle_once_each(playing):
    busy, *others = playing.codes("follower")
    (analyst,) = playing.codes("analyst")
    playing.form("rob").send(by=busy)
    playing.form("gather").send(all="follower", by=[others[0], analyst])
    assert orders(playing) == [("rob", [busy]), ("gather", sorted([*others, analyst]))]


def test_a_known_target_is_picked_instead_of_typed(playing):
    playing.tell("name", "Grey Owl", "Ivan Petrov")
    playing.form("write").send(known="Ivan Petrov")
    playing.form("find_faction").send(known="Grey Owl", by=playing.codes("analyst"))
    write, find = playing.saved().content["orders"]
    assert (write["name"], find["target"]) == ("Ivan Petrov", "Grey Owl")


def test_several_recruiters_get_an_order_each_and_too_few_coins_do_not_block_them(playing):
    page = playing.form("recruit").send(all="follower", **{"class": "follower"})
    assert sorted(orders(playing)) == [("recruit", [code]) for code in sorted(playing.codes("follower"))]
    assert "the recruits cost 120 coins, and you have 10 coins" in page.text
    page.form().send("ready")
    assert playing.saved().ready


def test_if_some_recruiters_cannot_recruit_the_class_none_is_saved_and_it_is_said_once(playing):
    page = playing.form("recruit").send(all="follower", by=playing.codes("analyst"), **{"class": "bandit"})
    assert (page.faults, page.text.count("cannot recruit this class"), playing.saved()) == (
        {"class"},
        1,
        None,
    )


def test_a_warning_stands_beside_its_order_which_is_saved(playing):
    page = playing.form("write").send(name="Ivan Petrov")
    assert page.texts("p", "caution") == [
        "This name is unconfirmed. If it is false, the notebook's use is wasted."
    ]
    assert orders(playing) == [("write", [playing.notebook.carrier])]


def test_a_preview_shows_the_odds_keeps_the_form_and_saves_nothing(playing):
    form, before = playing.form("rob"), everything()
    page, dock = form.send("page", all="follower"), form.force(all="follower", preview="dock")
    odds = ["3 dice: success 27.1% · coins, on average 5.4"]
    assert page.texts("p", "odds") == dock.texts("p", "odds") == odds
    assert dock.texts("p", "idle") == ["Idle: 1 (analyst × 1)"]
    assert sorted(page.form().values["by"]) == sorted(playing.codes("follower"))
    assert everything() == before
    assert page.form().send().texts("p", "odds") == odds


def test_a_preview_of_a_half_filled_order_complains_of_nothing(playing):
    page = playing.form("recruit").send("page", all="follower")
    assert (page.alerts, page.faults, page.texts("p", "odds")) == (0, set(), [])


@pytest.fixture
def second_turn(playing):
    """Last turn the followers gathered information and the analyst looked for sponsors."""
    playing.form("gather").send(all="follower")
    assert not offers(playing.form("find_sponsors").send(by=playing.codes("analyst")), "repeat")
    playing.play()
    return playing


def test_repeating_gives_last_turns_orders_and_a_double_tap_gives_them_once(second_turn):
    cast, form = second_turn, second_turn.orders_form()
    pages = [form.send("repeat") for _ in range(2)]
    assert orders(cast) == [
        ("gather", sorted(cast.codes("follower"))),
        ("find_sponsors", cast.codes("analyst")),
    ]
    assert (cast.saved().revision, [page.alerts for page in pages]) == (1, [0, 0])
    assert not offers(pages[1], "repeat")


def test_repeating_after_losses_says_what_was_left_out(second_turn):
    dead, *living = second_turn.codes("follower")
    Character.objects.filter(code__in=[dead, *second_turn.codes("analyst")]).update(fate="fight")
    page = second_turn.orders_form().send("repeat")
    assert orders(second_turn) == [("gather", sorted(living))]
    assert "can no longer be given, and were left out: Find sponsors." in page.text


def test_repeating_never_destroys_saved_orders_even_from_a_stale_tab(second_turn):
    cast, stale = second_turn, second_turn.orders_form()
    robbery = ("rob", sorted(cast.codes("follower")))
    cast.form("rob").send(all="follower")
    assert (stale.send("repeat").alerts, orders(cast)) == (1, [robbery])
    cast.orders_form().send("repeat")
    assert orders(cast) == [robbery, ("find_sponsors", cast.codes("analyst"))]


def test_repeating_reaches_back_over_a_turn_that_was_missed(second_turn):
    second_turn.play()
    second_turn.orders_form().send("repeat")
    assert [do for do, _by in orders(second_turn)] == ["gather", "find_sponsors"]


def test_a_request_stays_through_revisions_is_on_each_receipt_and_ends_with_its_turn(playing):
    playing.form("gather").send(all="follower")
    playing.page("request/").form().send(text="May we *bribe* him?")
    playing.form("find_sponsors").send(by=playing.codes("analyst")).form().send("ready")
    assert [do for do, _by in orders(playing)] == ["gather", "find_sponsors"]
    receipt = playing.player.get(f"{playing.url}seats/1/receipts/1/")
    assert receipt.texts("div", "letter") == ["May we bribe him?"] * 3
    assert playing.gm.get(playing.url).texts("div", "letter") == ["May we bribe him?"]
    playing.close()
    assert playing.gm.get(f"{playing.url}turns/1/").texts("div", "letter") == ["May we bribe him?"]
    playing.publish()
    playing.orders_form().send("repeat")
    assert playing.saved().request == ""


def test_a_request_is_withdrawn_by_emptying_it(playing):
    playing.page("request/").form().send(text="May we?")
    assert playing.page("request/").form()["text"] == "May we?"
    playing.page("request/").form().send(text="")
    assert "May we?" not in playing.gm.get(playing.url).text


def test_a_request_that_comes_too_late_is_refused_with_its_text_kept(playing):
    form = playing.page("request/").form()
    playing.close()
    page = form.send(text="May we?")
    assert (page.alerts, page.form()["text"], playing.saved()) == (1, "May we?", None)


def test_the_ledger_lists_the_latest_first_with_a_running_balance(playing):
    playing.play()
    playing.play()
    assert playing.page("ledger/").texts("tr")[1:] == [
        "2 4 sponsors +20 50",
        "1 4 sponsors +20 30",
        "0 Left after buying the roster +10 10",
    ]


def test_a_robbery_offers_the_notebook_only_to_those_who_could_use_one(playing):
    def clan():
        return playing.rival.get(f"{playing.desk(2)}orders/rob/")

    assert ("notebook" in playing.form("rob").values, "notebook" in clan().form().values) == (True, False)
    playing.form("write").send(name="Ivan Petrov")
    assert "notebook" not in playing.form("rob").values
    receiver = playing.codes("bandit", "Docks")[0]
    playing.send(2, {"receiver": receiver})
    assert "if another faction passes one" in clan().text
    assert "Nobody here has a notebook." in clan().form().send(by=receiver, notebook=True).text
