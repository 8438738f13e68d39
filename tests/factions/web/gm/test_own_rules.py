"""A GM's own classes, numbers and text, from the form and the API to the players' pages."""

from random import Random

import pytest

from factions import store
from factions.rules.amendments import amendable
from factions.rules.world import Settings
from gm.models import Game
from tests.support.cast import CLAN, SECT, everything, house_settings
from tests.support.factions.house_table import PLAIN
from tests.support.factions.own_rules import random_rules
from tests.support.programs import Program
from tests.support.rulebook import rulebook

OWN = """\
Класс\tЦена\tСила\tГрабёж\tРасследование\tСпонсоры\tУдача\tДоступен\t\tВербует
Хакер\t30\t1\t0\t5\t0\t3\tмафия\t\tхакер 7
Громила\t20\t3\t2\t0\t0\t1\t\tбез шапки
Стажёр
"""


def form(cast):
    return cast.gm.get(f"{cast.url}settings/").form()


def rules(cast):
    return store.opening(cast.game).settings


def typed(**values):
    return {f"rules-{name}": value for name, value in values.items()}


def test_the_preview_names_all_that_it_leaves_out_and_a_table_with_no_fighter_needs_a_squads_class(cast):
    page = form(cast).send("1", **typed(pasted=OWN))
    assert "These columns are not used: «Удача», «9». These rows were taken for remarks: 4." in page.text
    assert page.faults == {"rules-squad_class"}
    page.form().send(**typed(squad_class="Громила", start_coins=90))
    assert (list(rules(cast).classes), rules(cast).squad_class) == (["Громила", "Хакер"], "Громила")

    founding = cast.page("found/")
    assert "90 coins. Cannot rob" in founding.text
    assert "At no cost: Громила × 2." in founding.text
    hacker = f"class_{'Хакер'.encode().hex()}"
    refused = founding.form_with("name").send(name="Nine", kind="police", **{hacker: 1})
    assert "cannot buy or recruit the class “Хакер”" in refused.text
    refused.form_with("name").send(kind="mafia")
    assert cast.saved().content["roster"] == {"Хакер": 1}


def test_a_class_is_added_renamed_and_removed_in_the_form_and_those_who_recruit_it_follow(cast):
    page = form(cast).send("rows", **typed(new0_name="Spy", new0_price=70, new0_recruits="spy 9"))
    changes = typed(new1_name="Dog", new1_price=5, fighter_name="Marine", gopokid_remove=True)
    page.form().send(**changes, **typed(new0_traits=["safe"], new0_kinds=["police"], new0_defence=0))
    table = rules(cast).classes
    assert (table.keys() & {"fighter", "gopokid"}, rules(cast).squad_class) == (set(), "Marine")
    assert (table["supporter"].recruits, table["bandit"].recruits) == (
        {"supporter": 6, "Marine": 6},
        {"bandit": 6},
    )
    spy = table["Spy"]
    assert (spy.kinds, spy.recruits, spy.defence, spy.traits) == (("police",), {"Spy": 9}, 0, ("safe",))
    assert table["Dog"].price == 5


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"new0_name": "Бандиты", "new0_price": "5"}, "new0_name"),
        ({"new0_name": "any", "new0_price": "5"}, "new0_name"),
        ({"new0_price": "5"}, "new0_name"),
        ({"new0_name": "Spy"}, "new0_price"),
        ({"bandit_recruits": "pirate 4"}, "bandit_recruits"),
        ({"loot": "-1"}, "loot"),
    ],
)
def test_a_bad_row_is_refused_at_its_field_and_stays_as_typed(cast, values, field):
    sent, before = form(cast), everything()
    page = sent.send(**typed(**values))
    assert (page.faults, everything()) == ({f"rules-{field}"}, before)
    assert {name: page.form()[name] for name in typed(**values)} == typed(**values)


@pytest.mark.parametrize(("seed", "language"), list(enumerate(["en", "ru", "fa"] * 2)))
def test_any_rules_come_through_the_api_the_form_and_the_download_unchanged(cast, seed, language):
    own = amendable(random_rules(Random(seed), Settings()))
    gone = dict.fromkeys(house_settings()["classes"])
    Program(cast.gm.user)("PATCH", cast.api, {"settings": own | {"classes": gone | own["classes"]}})
    cast.gm.get("/").form("/language/").force(language=language)
    table = cast.gm.client.get(f"{cast.url}settings/?download").content.decode("utf-16")
    for values in ({}, typed(pasted=table)):
        assert not form(cast).send(**values).alerts
        assert amendable(rules(cast)) == own


def test_an_old_tab_keeps_a_class_that_was_added_meanwhile(cast):
    old = form(cast)
    form(cast).send(**typed(pasted=f"{PLAIN}Spy,70,1,1,1,1", loot=9))
    old.send(**typed(bandit_force=8))
    assert ("Spy" in rules(cast).classes, rules(cast).loot, rules(cast).classes["bandit"].force) == (
        True,
        9,
        8,
    )


@pytest.mark.parametrize(
    ("classes", "fault"),
    [
        ([], ("invalid", "classes")),
        ({"spy": None}, ("unknown_field", "classes.spy")),
        ({"bandit": {"price": "5"}}, ("invalid", "classes.bandit.price")),
        ({"bandit": {"kinds": ["yakuza"]}}, ("invalid_choice", "classes.bandit.kinds")),
        ({"bandit": {"recruits": {"spy": 4}}}, ("invalid", "classes.bandit.recruits")),
        (
            {"spy": dict.fromkeys(("price", "force", "robbery", "sponsors"), 1)},
            ("required", "classes.spy.investigation"),
        ),
        ({"fighter": None}, ("invalid", "squad_class")),
    ],
)
def test_the_api_names_the_place_of_a_fault(cast, classes, fault):
    refused = Program(cast.gm.user).refused("PATCH", cast.api, {"settings": {"classes": classes}})
    assert refused == (400, [(fault[0], f"settings.{fault[1]}")])


@pytest.mark.parametrize("language", ["en", "ru", "fa"])
def test_the_rulebook_has_the_games_own_figures_and_the_gms_text(cast, language):
    numbers = ("start_coins", "start_sponsors", "clan_coins", "squad_recruits", "sponsor_income", "loot")
    numbers += ("notebook_dice", "captive_attack", "captive_neutralise", "captive_sponsors")
    figures = {key: 71 + place for place, key in enumerate(numbers)}
    assert not any(str(figure) in rulebook(cast, language).text for figure in figures.values())
    form(cast).send(**typed(**figures, rulebook_text="**Tokyo**, <i>2004</i>"))
    page = rulebook(cast, language)
    assert [key for key, figure in figures.items() if str(figure) not in page.text] == []
    assert "<strong>Tokyo</strong>, &lt;i&gt;2004" in page.html


def test_a_new_game_starts_from_an_old_ones_amended_rules_and_only_for_its_gm(cast):
    form(cast).send(**typed(pasted=f"{PLAIN}Spy,70,1,1,1,1", rulebook_text="Tokyo"))
    cast.send(1, SECT)
    cast.send(2, CLAN)
    gm = Program(cast.gm.user)
    gm("PUT", f"{cast.api}amendments/", {"rules": {"loot": 9}})
    link = f"/new/death-note/?like={cast.slug}"
    assert link in cast.gm.get(f"{cast.url}settings/").links
    cast.gm.get(link).form().send(title="Snow")
    new = {"kind": "death-note", "title": "Hail", "seats": 2, "like": cast.slug}
    gm("POST", "games/", new)
    expected = {key: value for key, value in cast.game.settings.items() if key != "amendments"} | {"loot": 9}
    assert [Game.objects.get(title=title).settings for title in ("Snow", "Hail")] == [expected] * 2
    assert cast.player.get(link).status == 404
    assert Program(cast.player.user).refused("POST", "games/", new) == (400, [("not_found", "like")])
