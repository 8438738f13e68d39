"""The dossier's first page: cases, and their next steps."""

import re

from factions.web.player.cases import CASES_A_PAGE, LOOSE_A_PAGE
from tests.support.cast import CLAN


def steps(page):
    return {link.split("/")[-2]: link for link in page.links if "?target=" in link}


def test_a_step_has_the_odds_of_the_fewest_who_will_do_and_once_saved_reads_as_ordered(playing):
    playing.tell("robbery", "Cashier")
    table = playing.world.settings.classes
    analyst, follower = (table[each].investigation for each in ("analyst", "follower"))
    assert f"Find the culprits Cashier {analyst} dice: " in playing.page("dossier/").text
    playing.order(1, {"do": "gather", "by": playing.codes("analyst")})
    assert f"Find the culprits Cashier {2 * follower} dice: " in playing.page("dossier/").text
    form = playing.player.get(steps(playing.page("dossier/"))["inquest"]).form()
    assert (len(form.values["by"]), playing.notebook.carrier in form.values["by"]) == (2, False)
    playing.order(1, {"do": "inquest", "by": playing.codes("follower"), "target": "CASHIER"})
    page = playing.page("dossier/")
    assert f"Find the culprits — ordered {3 * follower} dice: " in page.text
    assert steps(page) == {}


def test_an_attack_opens_with_a_group_only_if_it_risks_little_and_never_with_the_carrier(playing):
    def group(code):
        form = playing.player.get(steps(playing.page(f"dossier/?text={code}"))["attack"]).form()
        return form.values.get("by", [])

    playing.tell("suspect", "Rat")
    assert group("Rat") == []
    playing.close()
    playing.rule("characters", faction="Apples", **{"class": "engineer", "number": 2})
    playing.publish()
    playing.tell("suspect", "Fox")
    assert set() < set(group("Fox")) <= set(playing.codes("engineer"))


def test_an_ordered_attack_has_the_odds_of_its_own_mode(playing):
    playing.tell("suspect", "Rat")
    texts = set()
    for mode in ("kill", "alive"):
        playing.order(1, {"do": "attack", "by": playing.codes("follower"), "target": "Rat", "mode": mode})
        texts.add(re.search(r"ordered \d+ dice: you win (\S+)", playing.page("dossier/").text)[1])
    assert len(texts) == 2


def test_a_gm_who_looks_at_a_dossier_learns_nothing_of_the_saved_orders(playing):
    playing.tell("robbery", "Cashier")
    paths = [f"{playing.desk()}dossier/{query}" for query in ("", "?text=")]
    before = [playing.gm.get(path).stable for path in paths]
    playing.order(1, {"do": "inquest", "by": playing.codes("analyst"), "target": "Cashier"})
    assert [playing.gm.get(path).stable for path in paths] == before
    assert all("Cashier" in page for page in before)


def test_a_captives_file_offers_what_can_be_done_with_him(playing):
    other, captive = sorted(playing.codes("bandit", CLAN["name"])[:2])
    for code in (other, captive):
        playing.capture(code)
    playing.tell("faction", captive, "Docks", source="fight")
    offered = steps(playing.page(f"dossier/?text={captive}"))
    assert list(offered) == ["guard", "execute", "release", "hand_over", "find_name"]
    assert {playing.player.get(link).form()["target"] for link in offered.values()} == {captive}
    playing.order(1, {"do": "guard", "by": playing.codes("follower"), "captives": True})
    assert playing.page("dossier/").text.count("Post a guard — ordered") == 2


def test_a_captive_of_whom_there_is_no_lead_is_certain_all_the_same(playing):
    playing.capture(playing.codes("bandit", CLAN["name"])[0])
    assert playing.page("dossier/").texts("span", "stamp") == ["confirmed"]


def test_an_attack_on_ones_own_captured_member_is_offered_as_a_rescue(playing):
    (analyst,) = playing.codes("analyst")
    playing.capture(analyst, "Docks")
    playing.tell("culprit", analyst, "Rat")
    page = playing.page("dossier/")
    assert re.search(f"Rescue {analyst} \\d+ dice: he is freed .*%, your losses", page.text)
    assert "One of yours is held captive" in page.text


def test_the_pages_hold_each_case_and_each_loose_suspect_once(playing):
    victims = [f"Baker {number}" for number in range(100, 101 + CASES_A_PAGE)]
    loose = [f"Owl {number}" for number in range(100, 101 + 2 * LOOSE_A_PAGE)]
    for what, codes in (("robbery", victims), ("suspect", loose)):
        for code in codes:
            playing.tell(what, code)
    pages = [playing.page(f"dossier/?page={number}") for number in (1, 2, 3)]
    assert sorted(code for page in pages for code in page.texts("a", "code")) == victims + loose
    assert [any("page=3" in link for link in page.links) for page in pages] == [False, True, False]
