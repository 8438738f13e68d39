"""The order form's ticks "each on his own" and "repeat every turn"."""

from fractions import Fraction

from factions.advice.odds import Attempt, inquiry, together
from factions.web.orders.catalogue import DESCRIPTIONS
from tests.support.factions.knowing import knows, view
from tests.support.factions.positions import order


def combined(seen, do, by, **rest):
    each = [DESCRIPTIONS[do].odds(Attempt(order(do, code, **rest), seen, knows(), [])) for code in by.split()]
    return together(each, DESCRIPTIONS[do].combined), each


def clan_form(cast, do):
    return cast.rival.get(f"{cast.desk(2)}orders/{do}/").form()


def test_each_on_his_own_makes_an_order_for_each(playing):
    bandits = playing.codes("bandit", "Docks")
    clan_form(playing, "rob").send(by=bandits, apart=True, standing=True)
    rob = {"do": "rob", "despite_losses": False, "notebook": False, "standing": True}
    assert playing.saved(2).content["orders"] == [rob | {"by": [code]} for code in bandits]


def test_only_the_carrier_robs_with_the_notebook(playing):
    followers, carrier = playing.codes("follower"), playing.notebook.carrier
    others = [code for code in followers if code != carrier]
    assert playing.form("rob").send(by=others, apart=True, notebook=True).faults == {"notebook"}
    playing.form("rob").send(by=followers, apart=True, notebook=True)
    assert [each["by"] for each in playing.saved().content["orders"] if each["notebook"]] == [[carrier]]


def test_whoever_has_no_dice_alone_is_named(playing):
    (analyst,), bandits = playing.codes("analyst", "Docks"), playing.codes("bandit", "Docks")
    page = clan_form(playing, "rob").send(by=[analyst, *bandits], apart=True)
    assert (f"no dice for it: {analyst}." in page.text, playing.saved(2)) == (True, None)


def test_the_odds_show_that_robbing_apart_brings_more(playing):
    bandits = playing.codes("bandit", "Docks")
    dice = playing.world.settings.classes["bandit"].robbery
    shown = [clan_form(playing, "rob").send("page", by=bandits, apart=tick) for tick in (False, True)]
    (pooled,), (apart,) = (page.texts("p", "odds") for page in shown)
    assert pooled.endswith(f"{20 * (1 - 0.9 ** (3 * dice)):.1f}")
    assert apart.endswith(f"{3 * 20 * (1 - 0.9**dice):.1f}")
    assert apart.startswith(f"{3 * dice} dice in 3 orders: at least one success")


def test_questions_asked_apart_give_the_chances_of_any_confirmation_and_of_any_lie():
    (odds,), each = combined(view(), "find_name", "Lens Intern", target="Pup")
    one, other = (inquiry(its[0].dice) for its in each)
    honest = [1 - its["both"] - its["false"] for its in (one, other)]
    assert odds.figures == {
        "confirmed": 1 - (1 - one["confirmed"]) * (1 - other["confirmed"]),
        "lie": 1 - honest[0] * honest[1],
        "nothing": one["nothing"] * other["nothing"],
    }


def test_a_captives_bonus_counts_for_each_order():
    (plain, bonus), _each = combined(
        view(captives={"Pup": "Sect"}), "neutralise", "Kid Crowbar", target="Bank"
    )
    assert (bonus.if_faction, bonus.dice) == ("Clan", plain.dice + 2)
    assert bonus.figures == {"success": 1 - Fraction(9, 10) ** bonus.dice}


def test_a_repeating_order_is_in_the_next_list_and_runs_if_nothing_is_sent(playing):
    playing.form("gather").send(by=playing.codes("analyst"), standing=True)
    playing.play()
    page = playing.page("orders/")
    assert (playing.saved(), page.texts("p", "order-title")) == (None, ["1. Gather information every turn"])
    playing.play()
    report = playing.player.get(f"{playing.url}seats/1/reports/2/")
    assert "those that repeat every turn were given again" in report.text
    assert report.texts("p", "deed") == ["Gather information"]
    assert f"{playing.codes('analyst')[0]} · every turn" in report.text


def test_taking_the_tick_off_makes_this_turn_its_last(playing):
    playing.form("gather").send(by=playing.codes("analyst"), standing=True)
    playing.play()
    (edit,) = (link for link in playing.page("orders/").links if "?edit=" in link)
    playing.player.get(edit).form().send(standing=False)
    playing.play()
    assert playing.page("orders/").texts("p", "order-title") == []


def test_the_report_says_why_an_order_stopped_and_taking_the_turn_back_restores_it(playing):
    (analyst,) = playing.codes("analyst")
    playing.form("gather").send(by=[analyst], standing=True)
    playing.play()
    playing.close()
    playing.rule("kill", code=f"character:{analyst}")
    playing.publish()
    told = f"The order “Gather information ({analyst})” is no longer repeated. Nobody of"
    assert told in playing.player.get(f"{playing.url}seats/1/reports/2/").text
    assert playing.world.factions["Apples"].kept == ()
    playing.take_back()
    assert [each["do"] for each in playing.world.factions["Apples"].kept] == ["gather"]
