"""The dossier and the board as a player uses them, and what he adds to them himself."""

from urllib.parse import urlencode

import pytest

from factions import notes
from factions.models import Character, Faction, Hearsay, Lead
from factions.rules.plan import ORDERS

FILES = "dossier/?text="


def hear(cast, **fields):
    return cast.page("dossier/hearsay/").form().send(**fields)


def search(cast, path="dossier/", **filters):
    (form,) = (form for form in cast.page(path).forms if form.method == "get")
    return form.send(**filters)


def forget(page, claim):
    (form,) = (form for form in page.forms if ("forget", claim) in form.buttons)
    return form.send(claim)


@pytest.fixture
def informed(playing):
    playing.tell("robbery", "Cashier", source="gather")
    playing.tell("culprit", "Cashier", "Grey Owl", source="inquest", turn=2)
    playing.tell("name", "Grey Owl", "Ivan Petrov", confirmed=False, source="find_name", turn=3)
    playing.tell("sponsor", "Docks", "Pawnshop", source="find_enemy_sponsors", turn=3)
    return playing


def test_an_empty_dossier_says_what_to_do(playing):
    for path in ("dossier/", "dossier/board/"):
        assert f"{playing.desk()}orders/gather/" in playing.page(path).links


def test_each_claim_shows_how_sure_it_is_its_source_and_its_turn(informed):
    informed.tell("name", "Grey Owl", "Oleg Sidorov", source="find_name", turn=4)
    assert informed.page(FILES).texts("li") == [
        "Crime against Cashier confirmed Hold an inquest · turn 2 Send to…",
        "Name: Oleg Sidorov confirmed Find a name · turn 4 Send to…",
        "Name: Ivan Petrov refuted Find a name · turn 3 Send to…",
        "Robbery confirmed Gather information · turn 1 Send to…",
        "Culprit: Grey Owl confirmed Hold an inquest · turn 2 Send to…",
        "Sponsor: Pawnshop confirmed Find enemy sponsors · turn 3 Send to…",
    ]


@pytest.mark.parametrize("path", ["dossier/", FILES])
def test_one_click_from_a_lead_opens_its_next_order_with_the_target_filled_in(informed, path):
    links = [link for link in informed.page(path).links if "?target=" in link]
    forms = {link.split("/")[-2]: informed.player.get(link).form() for link in links}
    assert {do: form["name" if do == "write" else "target"] for do, form in forms.items()} == {
        **dict.fromkeys(("find_name", "find_faction", "attack"), "Grey Owl"),
        "write": "Ivan Petrov",
        "inquest": "Cashier",
        "neutralise": "Pawnshop",
    }
    forms["write"].send()
    (order,) = informed.saved().content["orders"]
    assert (order["name"], order["by"]) == ("Ivan Petrov", [informed.notebook.carrier])


def test_no_next_order_is_offered_while_the_turn_is_closed(informed):
    informed.close()
    assert [
        link for path in ("dossier/", FILES) for link in informed.page(path).links if "?target=" in link
    ] == []


def test_the_search_form_narrows_the_files_and_says_when_nothing_matches(informed):
    assert search(informed, text="petrov").texts("h3") == ["Grey Owl"]
    assert search(informed, faction="Docks").texts("h3") == ["Docks"]
    assert search(informed, grade="confirmed", show="crimes").texts("h3") == ["Cashier"]
    assert "Nothing that you know matches." in search(informed, text="Sidorov").text


def test_the_board_lists_a_crime_as_unsolved_only_if_it_has_no_suspect_whatever_the_filter(playing):
    for victim in ("Cashier", "Porter"):
        playing.tell("robbery", victim)
    playing.tell("culprit", "Cashier", "Grey Owl", confirmed=False)
    assert playing.page("dossier/board/").texts("text") == ["Cashier", "Grey Owl"]
    assert search(playing, "dossier/board/", grade="confirmed").texts("a", "code") == ["Porter"]


def test_hearsay_is_filed_with_its_source_once_however_often_it_is_sent(playing):
    for _ in range(2):
        page = hear(playing, code="Rat", name="Oleg", victim="Porter", faction="Docks", source="Misa")
    assert page.texts("span", "claim") == [
        "Crime against Porter",
        "Name: Oleg",
        "Faction: Docks",
        "Culprit: Rat",
    ]
    assert page.texts("li")[1] == "Name: Oleg hearsay Misa · turn 1 Send to… Remove this hearsay"
    assert Hearsay.objects.count() == 3


@pytest.mark.parametrize(
    ("entered", "field"),
    [
        ({"source": "Misa"}, "code"),
        ({"code": "- -", "faction": "Docks"}, "code"),
        ({"sponsor": "Bank"}, "faction"),
    ],
)
def test_hearsay_that_says_too_little_is_refused_at_its_field(playing, entered, field):
    assert (hear(playing, **entered).faults, Hearsay.objects.count()) == ({field}, 0)


def test_a_name_heard_without_a_code_leads_to_the_notebook_and_nowhere_else(playing):
    page = hear(playing, name="Oleg")
    assert [link for link in page.links if "?target=" in link] == [
        f"{playing.desk()}orders/write/?target=Oleg"
    ]


def test_an_old_tab_does_not_undo_a_newer_note_or_label(playing):
    old, new = (playing.page("dossier/note/").form() for _ in range(2))
    new.send(text="From the phone")
    both = old.send(text="From the laptop")
    assert both.faults == {"text"}
    assert both.form().send().texts("div", "letter") == ["From the phone From the laptop"]

    old, new = (playing.page("labels/").form() for _ in range(2))
    new.send(label_0="boss")
    assert old.send(label_1="driver").texts("i", "label") == ["boss", "driver"]


def test_removing_hearsay_leaves_the_lead_that_said_the_same_and_a_rivals_hearsay(informed):
    hear(informed, code="GREY-OWL", name="ivan petrov", source="Misa")
    informed.rival.get(f"{informed.desk(2)}dossier/hearsay/").form().send(code="Grey Owl", name="Ivan Petrov")
    page = forget(hear(informed, code="Rat"), "name greyowl ivanpetrov")
    assert "Name: Ivan Petrov unconfirmed Find a name · turn 3 Send to…" in page.texts("li")
    assert sorted(Hearsay.objects.values_list("seat__number", "about")) == [(1, "Rat"), (2, "Grey Owl")]
    assert "Rat" not in forget(page, "suspect rat").texts("h3")


def test_a_note_is_shown_in_its_file_outlives_the_turn_and_is_removed_by_emptying_it(informed):
    url = "dossier/note/?about=grey-owl"
    informed.page(url).form().send(text="Owes **us**\r\ntwice")
    informed.page("dossier/note/").form().send(text="Trust nobody")
    informed.play()
    assert informed.page(FILES).texts("div", "letter") == ["Trust nobody", "Owes us twice"]
    assert informed.page(url).form()["text"] == "Owes **us**\r\ntwice"
    informed.page(url).form().send(text="")
    assert informed.page(FILES).texts("div", "letter") == ["Trust nobody"]


def test_a_label_follows_its_character_on_the_sheet_and_in_the_builder_until_it_is_emptied(playing):
    code = playing.world.members("Apples")[0].code
    assert f"{code} Boss" in playing.page("labels/").form().send(label_0="Boss").text
    assert f"{code} Boss" in playing.page("orders/gather/").text
    assert playing.form("gather").send(by=code).texts("p", "group") == [f"{code} (Boss)"]
    assert "Boss" in playing.page("labels/").form().send(label_1="Aide").text
    assert "Boss" not in playing.page("labels/").form().send(label_0="").texts("i", "label")


def test_beyond_the_limit_nothing_more_is_kept_and_the_text_comes_back(playing, monkeypatch):
    monkeypatch.setattr(notes, "MAX_KEPT", 1)
    page = hear(playing, code="Rat", name="Oleg", faction="Docks")
    assert (page.alerts, page.form()["code"], Hearsay.objects.count()) == (1, "Rat", 0)
    playing.page("dossier/note/?about=Rat").form().send(text="First")
    page = playing.page("dossier/note/").form().send(text="Second")
    assert (page.alerts, page.form()["text"]) == (1, "Second")
    assert notes.texts(playing.seat(1), "note") == {"rat": "First"}


def everything_filtered(cast):
    queries = [
        {},
        {"text": ""},
        {"text": "owl"},
        {"text": "Ivan"},
        {"text": "Docks"},
        {"faction": "Docks"},
        {"faction": "Mills"},
    ]
    queries += [{"grade": "unconfirmed"}, {"grade": "refuted"}, {"show": "names"}, {"show": "factions"}]
    paths = [f"{page}?{urlencode(query)}" for page in ("dossier/", "dossier/board/") for query in queries]
    paths += [
        "",
        "orders/",
        *(f"orders/{do}/?target=Grey+Owl" for do, shape in ORDERS.items() if shape.skill),
    ]
    return {path: cast.page(path).stable for path in paths}


def test_field_fault_8_filters_sorting_counts_and_odds_are_the_same_bytes_whatever_the_secrets(playing):
    mills = Faction.objects.create(game=playing.game, name="Mills", seat=3, kind="mafia", coins=0)
    owl, rat, captive = Character.objects.filter(code__in=playing.codes("bandit", "Docks"))
    playing.capture(captive.code)
    answers = [
        ("culprit", "Cashier", "Grey Owl"),
        ("name", "Grey Owl", "Ivan"),
        ("faction", "Grey Owl", "Docks"),
    ]
    others = [("culprit", "Cashier", "Rat"), ("name", "Grey Owl", "Oleg"), ("faction", "Grey Owl", "Mills")]
    truths = [playing.tell(*lead, confirmed=False).pk for lead in answers]
    lies = [playing.tell(*lead, confirmed=False, lie=True).pk for lead in others]
    Character.objects.filter(pk=owl.pk).update(code="Grey Owl", name="Ivan")
    carrier, (analyst,) = playing.notebook.carrier, playing.codes("analyst")
    attackers = [code for code in playing.codes("follower") if code != carrier]
    playing.order(
        1,
        {"do": "write", "by": [carrier], "name": "Ivan"},
        {"do": "attack", "by": attackers, "target": "Grey Owl"},
        {"do": "guard", "by": [analyst], "target": "Rat"},
    )
    before = everything_filtered(playing)
    assert "Grey Owl" in before["dossier/?faction=Mills"]
    assert "If the target is of Docks" in before["orders/"]

    Lead.objects.filter(pk__in=truths).update(lie=True)
    Lead.objects.filter(pk__in=lies).update(lie=False)
    Character.objects.filter(pk=owl.pk).update(name="Oleg", faction=mills, fate="fight")
    Character.objects.filter(pk=rat.pk).update(code="Rat", class_key="gopokid")
    assert everything_filtered(playing) == before
