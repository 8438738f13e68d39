"""Rulings as a GM makes them, through the review's forms."""

import pytest

from factions import notes
from factions.api.rulings import read
from factions.models import Character
from factions.rules import snapshot
from factions.void_orders import void_orders
from factions.web.gm.ruling import FORMS
from factions.wording.difference import differences
from gm.contract.rules import Refused
from gm.games import lifecycle
from gm.turns import resolving
from tests.support.cast import everything, twice
from tests.support.client import crawl


@pytest.fixture
def reviewing(playing):
    """Each faction rolls once."""
    playing.order(1, {"do": "find_name", "by": playing.codes("analyst"), "target": bandit(playing)})
    playing.order(2, {"do": "rob", "by": playing.codes("bandit", "Docks")[:1]})
    playing.close()
    return playing


def bandit(cast, place=0):
    return cast.codes("bandit", "Docks")[place]


def rolls(cast):
    found = (event for event in cast.turn.draft().log if event["code"] == "roll")
    return {event["during"][0]: event["data"]["faces"] for event in found}


def place_of(cast, code, faction):
    log = enumerate(cast.turn.draft().log)
    return next(f"at={at}" for at, each in log if each["code"] == code and each["during"][0] == faction)


def set_faces(cast, faction, face):
    typed = " ".join([str(face)] * len(rolls(cast)[faction]))
    return cast.rule(f"faces?{place_of(cast, 'roll', faction)}", faces=typed)


def drafted(cast):
    return snapshot.load(cast.turn.draft().snapshot, cast.world)


def test_the_review_leads_to_every_kind_of_ruling(reviewing):
    set_faces(reviewing, "Apples", 10)
    reviewing.rule(
        "order?faction=Docks&do=guard", by=[bandit(reviewing, 1)], target=bandit(reviewing, 0)[:-1]
    )
    review = reviewing.review()
    links = [*review.links, *review.diverted, *set_faces(reviewing, "Apples", 1).links]
    pages = [reviewing.gm.get(link) for link in links if "/gm/turns/" in link]
    assert {page.response.resolver_match.kwargs["kind"] for page in pages} == set(FORMS)
    assert {page.status for page in pages} == {200}


def test_changing_a_roll_shows_its_consequences_alone_and_removing_it_gives_the_first_draft(reviewing):
    first, before = reviewing.turn.draft(), rolls(reviewing)
    set_faces(reviewing, "Docks", 2)
    page = set_faces(reviewing, "Docks", 10)
    assert rolls(reviewing) == before | {"Docks": [10, 10]}
    difference = page.html.partition('id="difference"')[2].partition("</details>")[0]
    assert ("Docks" in difference, "Apples" in difference) == (True, False)
    page.form("/unrule/3/0/").send()
    last = reviewing.turn.draft()
    assert (last.number, last.log, last.snapshot) == (4, first.log, first.snapshot)


@pytest.mark.parametrize("typed", ["7 9", "7,9", " [7, 9] ", "7+9", "7;\u00a09"])
def test_faces_are_read_as_a_forum_prints_them(reviewing, typed):
    reviewing.rule(f"faces?{place_of(reviewing, 'roll', 'Docks')}", faces=typed)
    assert rolls(reviewing)["Docks"] == [7, 9]


@pytest.mark.parametrize("typed", ["7", "7 9 9", "7 11", "0 1", "seven nine", "² 3"])
def test_wrong_faces_are_refused_beside_their_field_and_nothing_is_kept(reviewing, typed):
    before = everything()
    page = reviewing.ruling_form(f"faces?{place_of(reviewing, 'roll', 'Docks')}").send(
        faces=typed, reason="Why"
    )
    assert (page.faults, page.form()["reason"], everything()) == ({"faces"}, "Why", before)


def test_a_ruling_needs_a_reason(reviewing):
    assert reviewing.ruling_form("coins").send(faction="Docks", coins=5).faults == {"reason"}


def test_orders_are_cancelled_changed_and_added_and_the_receipt_keeps_what_was_sent(reviewing):
    sent = reviewing.saved(2).content
    reviewing.rule(f"cancel?{place_of(reviewing, 'order', 'Apples')}")
    reviewing.rule(f"order?{place_of(reviewing, 'order', 'Docks')}", by=[bandit(reviewing, 1)])
    reviewing.rule("order?faction=Docks&do=guard", by=[bandit(reviewing)], target=bandit(reviewing, 2))
    reviewing.rule("initiative", place_1="Docks", place_2="Apples")
    orders = [event["data"] for event in reviewing.turn.draft().log if event["code"] == "order"]
    assert [(each["order"]["do"], each["ruled"]) for each in orders] == [
        ("guard", "added"),
        ("rob", "changed"),
        ("find_name", "cancelled"),
    ]
    assert reviewing.saved(2).content == sent
    reviewing.publish()
    assert "GM" in reviewing.player.get(f"{reviewing.url}seats/1/reports/1/").texts("article")[0]


def test_every_ruling_on_the_world_reaches_it_when_the_turn_is_published(reviewing):
    cast, (dead, taken, turned) = reviewing, reviewing.codes("bandit", "Docks")
    (analyst,), notebook = cast.codes("analyst"), cast.notebook.id
    cast.rule("coins", faction="Docks", how="set", coins=77)
    cast.rule("characters", faction="Docks", code="Ox", name="Ivan Bull", **{"class": "fighter"})
    cast.rule("sponsors", faction="Apples", code="Purse")
    cast.rule("notebook", to="Ox", code="Red")
    cast.rule("kill", code=f"character:{dead}")
    cast.rule("kill", code=f"character:{analyst}")
    cast.rule("free", code=f"character:{analyst}")
    cast.rule("capture", code=taken, holder="Apples")
    cast.rule("move", code=f"character:{turned}", to="Apples")
    cast.rule("hand", code=f"notebook:{notebook}", to=analyst, hidden=True)
    cast.rule("rename", new_code_0="First", new_name_0="Real First")
    cast.rule("crime", offence="murder", victim="Baker", culprits=["Ox"])
    cast.rule("lead", faction="Apples", what="class", about="Ox", value="Fighter", confirmed=True)
    assert f"Notebook {notebook} is hidden" in cast.review().text
    assert "Ox" not in cast.world.characters
    cast.publish()
    world, people = cast.world, cast.world.characters
    assert (world.factions["Docks"].coins, world.sponsors["Purse"].faction) == (77, "Apples")
    assert (people[dead].alive, people[analyst].free, people["First"].name) == (False, True, "Real First")
    assert (people[taken].holder, people[turned].faction) == ("Apples", "Apples")
    assert (world.notebooks["Red"].carrier, world.notebooks[notebook].hiders) == ("Ox", (analyst,))
    assert (world.crimes[-1].victim, world.leads[-1].value) == ("Baker", "fighter")
    pages = [*crawl(cast.player, "/").values(), cast.rival.get(f"{cast.url}seats/2/reports/1/")]
    assert {page.status for page in pages} == {200}
    assert not any(text in page.html for page in pages[:-1] for text in ("Ivan Bull", "Baker", "A reason"))


def test_a_withheld_lead_reaches_neither_the_report_nor_the_dossier(reviewing):
    name = reviewing.world.characters[bandit(reviewing)].name
    set_faces(reviewing, "Apples", 10)
    assert name in repr(reviewing.turn.draft().reports["1"])
    reviewing.rule(f"withhold?{reviewing.at('lead')}")
    reviewing.publish()
    assert not any(name in page.html for page in crawl(reviewing.player, "/").values())


def test_a_ruling_that_a_later_one_empties_is_marked_and_works_again_without_it(reviewing):
    set_faces(reviewing, "Docks", 10)
    page = reviewing.rule(f"cancel?{place_of(reviewing, 'order', 'Docks')}")
    assert "It has no effect now." in page.text
    assert "It has no effect now." not in page.form("/unrule/3/1/").send().text
    assert rolls(reviewing)["Docks"] == [10, 10]


def test_fault_18_a_ruling_sent_twice_is_made_once_but_can_be_made_again_on_purpose(reviewing):
    coins = drafted(reviewing).factions["Docks"].coins
    for _ in range(2):
        twice(reviewing.ruling_form("coins"), faction="Docks", coins=5, reason="Why")
    assert drafted(reviewing).factions["Docks"].coins == coins + 10
    twice(reviewing.review().form("/unrule/3/0/"))
    assert drafted(reviewing).factions["Docks"].coins == coins + 5


def test_a_ruling_from_a_page_that_was_open_when_the_turn_was_published_changes_nothing(reviewing):
    stale = reviewing.ruling_form("coins")
    reviewing.publish()
    before = everything()
    assert stale.send(faction="Docks", coins=5, reason="Late").alerts
    assert everything() == before


def test_a_draft_from_before_a_co_gms_ruling_cannot_be_published(reviewing):
    stale = reviewing.review().form("/publish/1/")
    reviewing.rule("coins", faction="Docks", coins=5)
    assert (stale.send().alerts, reviewing.turn.status) == (1, "review")


def test_a_game_from_a_forum_is_moved_in_by_rulings_on_the_set_up(cast):
    cast.found()
    lifecycle.start(cast.game, cast.gm.user)
    resolving.advance(cast.turn.pk)
    drawn = next(iter(drafted(cast).characters))
    cast.rule("rename", new_code_0="Светляк", new_name_0="Ягами Лайт")
    cast.rule("coins", faction="Apples", how="set", coins=135)
    cast.rule("capture", code="Светляк", holder="Docks")
    page = cast.ruling_form("crime").send("again", offence="robbery", victim="Кассир", culprits=["Светляк"])
    page.form().send(offence="murder", victim="Сторож", culprits=["Светляк"])
    assert [crime.victim for crime in drafted(cast).crimes] == ["Кассир", "Сторож"]
    cast.rule("lead", faction="Docks", what="name", about="Светляк", value="Ягами Лайт")
    cast.publish()
    report = cast.player.get(f"{cast.url}seats/1/reports/0/").text
    assert ("Светляк" in report, "135" in report, drawn in report) == (True, True, False)
    assert "Ягами Лайт" in cast.rival.get(f"{cast.desk(2)}dossier/").text
    cast.order(2, {"do": "execute", "by": [bandit(cast)], "target": "светляк"})
    cast.play()
    assert not cast.world.characters["Светляк"].alive


def test_players_read_rulings_and_their_reasons_only_once_the_game_is_finalised(reviewing):
    reviewing.rule("coins", faction="Docks", coins=5)
    assert "A reason" in reviewing.log(reviewing.gm)
    reviewing.end()
    reviewing.publish()
    assert "A reason" not in reviewing.log()
    reviewing.finalise()
    assert "A reason" in reviewing.log()


def test_a_faction_that_falls_in_this_draft_can_be_saved_and_one_that_appears_is_not_offered(playing):
    last, *others = playing.world.members("Docks")
    Character.objects.filter(code__in=[each.code for each in others]).update(fate="fight")
    playing.order(1, {"do": "write", "by": [playing.notebook.carrier], "name": last.name})
    playing.close()
    assert playing.turn.draft().next_phase is None
    playing.rule("free", code=f"character:{last.code}")
    playing.rule("free", code=f"notebook:{playing.notebook.id}")
    assert (len(drafted(playing).playing()), playing.ruling_form("coins").options["faction"]) == (
        3,
        ["", "Apples", "Docks"],
    )


def test_a_new_code_keeps_its_label_its_orders_and_its_place_in_a_fresh_crime(playing):
    first = playing.world.members("Apples")[0].code
    notes.write(playing.seat(1), "label", {first: "Brains"})
    playing.order(1, {"do": "gather", "by": [first]})
    playing.close()
    playing.rule("rename", new_code_0="Fresh Code")
    playing.rule("crime", offence="murder", victim="Baker", culprits=["Fresh Code"], fresh=True)
    playing.publish()
    playing.orders_form().send("repeat")
    assert playing.saved().content["orders"][0]["by"] == ["Fresh Code"]
    labels = playing.page("labels/").form()
    (field,) = (
        name for name, value in labels.values.items() if value == ["Brains"] and "initial" not in name
    )
    labels.send(**{field: ""})
    assert "Brains" not in playing.page().text


def test_an_order_with_a_new_target_shows_beside_the_old_one(reviewing):
    reviewing.rule(f"order?{place_of(reviewing, 'order', 'Apples')}", target="New Mark")
    earlier, later = (draft.log for draft in reviewing.turn.drafts.order_by("number"))
    (change,) = differences(earlier, later)
    assert (bandit(reviewing) in change.gone[0].text, "New Mark" in change.new[0].text) == (True, True)


def test_a_ruling_changed_after_back_is_made_only_once_the_gm_is_told_of_the_first(reviewing):
    form, coins = reviewing.ruling_form("coins"), drafted(reviewing).factions["Docks"].coins
    form.send(faction="Docks", coins=5, reason="Why")
    page = form.send(faction="Docks", coins=7, reason="Why")
    assert "Ruled since you opened this page: Docks gains 5 coins." in page.text
    assert drafted(reviewing).factions["Docks"].coins == coins + 5
    assert not form.send(faction="Apples", coins=7, reason="Another faction").alerts
    form.send(faction="Docks", coins=7, reason="Why").form().send()
    assert drafted(reviewing).factions["Docks"].coins == coins + 12


def test_an_old_tab_does_not_undo_newer_faces_unasked(reviewing):
    old = reviewing.ruling_form(f"faces?{place_of(reviewing, 'roll', 'Docks')}")
    old.send(faces="2 2", reason="Why")
    set_faces(reviewing, "Docks", 10)
    assert (old.send(faces="2 2", reason="Why").alerts, rolls(reviewing)["Docks"]) == (1, [10, 10])


def test_a_look_alike_is_refused_at_its_field_by_the_page_and_by_the_api(reviewing):
    reviewing.rule("sponsors", faction="Docks", code="Mill")
    page = reviewing.ruling_form("rename").send(new_code_0="Colt", new_code_2="MiII", reason="Why")
    assert (page.faults, page.form()["new_code_0"]) == ({"new_code_2"}, "Colt")
    with pytest.raises(Refused, match="look_alike"):
        read({"do": "add_sponsors", "faction": "Docks", "code": "MiII"}, reviewing.turn)


def test_a_rename_with_one_bad_line_is_refused_whole_as_it_comes_in(reviewing):
    before = everything()
    page = reviewing.ruling_form("rename").send(new_code_0="Colt", new_code_1=bandit(reviewing), reason="Why")
    assert (page.alerts, everything()) == (1, before)


def test_after_a_swap_of_codes_the_rows_hold_it_and_last_turn_can_be_repeated(playing):
    first, second = playing.world.members("Apples")[:2]
    playing.order(1, {"do": "gather", "by": [first.code]}, {"do": "rob", "by": [second.code]})
    playing.close()
    playing.rule("rename", new_code_0=second.code, new_code_1=first.code)
    playing.publish()
    assert playing.world.characters[first.code].name == second.name
    playing.orders_form().send("repeat")
    assert [each["by"] for each in playing.saved().content["orders"]] == [[first.code], [second.code]]


def test_an_order_that_a_ruling_has_made_illegal_is_void_and_one_that_the_gm_cancels_is_not(playing):
    carrier, number = playing.notebook.carrier, playing.notebook.id
    (analyst,) = playing.codes("analyst")
    writing = {"do": "write", "by": [analyst], "name": "Ivan"}
    playing.order(
        1, {"do": "pass", "notebook": number, "to": analyst}, writing, {"do": "rob", "by": [carrier]}
    )
    playing.close()
    assert void_orders(playing.turn.draft()) == []
    playing.rule(f"cancel?{playing.at('order')}")
    (warning,) = void_orders(playing.turn.draft())
    assert warning.startswith(
        f"The order “Write a name: Ivan ({analyst})” of Apples for turn 1 will not run."
    )
    assert warning in playing.review().text


def test_an_order_that_a_corrected_turn_empties_is_void_in_both_reviews_until_its_player_saves(playing):
    (analyst,) = playing.codes("analyst")
    playing.play()
    playing.order(1, {"do": "gather", "by": [analyst]}, {"do": "rob", "by": playing.codes("follower")})
    playing.take_back()
    assert void_orders(playing.turn.draft()) == []
    playing.rule("kill", code=f"character:{analyst}")
    (warning,) = void_orders(playing.turn.draft())
    assert f"({analyst})” of Apples for turn 2 will not run. {analyst} is dead or captive." in warning
    playing.publish()
    playing.close()
    assert void_orders(playing.turn.draft()) == [warning]
    playing.reopen()
    playing.orders_form().send("ready")
    playing.close()
    assert void_orders(playing.turn.draft()) == []


def test_one_who_is_removed_from_the_set_up_is_gone_unless_he_is_then_made_a_culprit(cast):
    cast.found()
    lifecycle.start(cast.game, cast.gm.user)
    resolving.advance(cast.turn.pk)
    gone, culprit = (each.code for each in drafted(cast).members("Apples")[:2])
    for code in (gone, culprit):
        cast.rule("kill", code=f"character:{code}")
    cast.rule("crime", offence="murder", victim="Baker", culprits=[culprit])
    cast.publish()
    assert not any(gone in page.html for page in crawl(cast.player, "/").values())
    assert culprit in cast.page().text.partition("The dead")[2]
    assert "died" not in cast.player.get(f"{cast.url}seats/1/reports/0/").text
