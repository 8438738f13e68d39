"""Rulings as a GM makes them, through the review's forms."""

import pytest

from factions import notes
from factions.models import Character
from factions.referee.ruling import FORMS
from factions.rules import snapshot
from factions.wording.difference import differences
from gm.services import games, resolving
from tests.gm.pages import crawl
from tests.gm.table import everything, twice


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
    pages = [reviewing.gm.get(link) for link in reviewing.review().links if "/gm/turns/" in link]
    assert {page.response.resolver_match.kwargs["kind"] for page in pages} == set(FORMS)
    assert {page.status for page in pages} == {200}


def test_changing_a_roll_shows_its_consequences_alone_and_removing_it_gives_the_first_draft(reviewing):
    first, before = reviewing.turn.draft(), rolls(reviewing)
    set_faces(reviewing, "Docks", 2)
    page = set_faces(reviewing, "Docks", 10)
    assert rolls(reviewing) == before | {"Docks": [10, 10]}
    difference = page.html.partition('id="difference"')[2].partition("</section>")[0]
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
    games.start(cast.game, cast.gm.user)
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
