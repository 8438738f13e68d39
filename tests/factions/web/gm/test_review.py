"""The review's alerts, its rows, and its buttons, which lose nothing that is typed."""

import re

import pytest

from gm.contract.limits import MAX_PROSE
from tests.support.client import words

WORDS = {"prose-all": "Rain.", "prose-2": "Psst"}


def set_dice(cast, faces, roll=0):
    """Gives the review after it."""
    at = [place for place, event in enumerate(cast.turn.draft().log) if event["code"] == "roll"][roll]
    size = len(cast.turn.draft().log[at]["data"]["faces"])
    return cast.rule(f"faces?at={at}", faces=" ".join(map(str, [*faces, *[2] * size][:size])))


def row(page, anchor):
    """Its classes, its summary as HTML, and its outcome in words."""
    found = re.search(f'class="(entry[^"]*)" id="{anchor}".*?<summary>(.*?)</summary>', page.html, re.S)
    return set(found[1].split()), found[2], words(found[2].partition('class="upshot">')[2])


def marked(summary, mark):
    return re.findall(f'class="die {mark}">(\\d+)', summary)


def attacked(cast, mode, faces):
    order = {"do": "attack", "by": cast.codes("bandit", "Docks"), "target": cast.notebook.carrier}
    cast.order(2, order | {"mode": mode})
    cast.close()
    set_dice(cast, [], roll=1)
    return set_dice(cast, faces)


def test_a_seized_notebook_and_a_death_come_first_and_lead_to_their_order(playing):
    notebook = playing.notebook
    page = attacked(playing, "kill", [5, 6, 9])
    handover, dead = page.texts("section", "alert")
    assert handover.startswith(f"Notebook {notebook.id} changes hands Attack {notebook.carrier} Apples ")
    assert handover.endswith(" Docks")
    assert dead == f"Dead: 1 {notebook.carrier} Apples fight"
    assert page.links.count("#order-2-1") == 2
    classes, summary, outcome = row(page, "order-2-1")
    assert ("deadly" in classes, marked(summary, "hit")) == (True, ["9", "6"])
    assert outcome == f"Dead: {notebook.carrier} Notebook {notebook.id} changes hands"


def test_a_capture_names_the_captor_and_only_the_dice_that_take_alive_count(playing):
    carrier = playing.notebook.carrier
    page = attacked(playing, "alive", [7, 9])
    assert page.texts("section", "alert")[1] == f"Taken captive: 1 {carrier} Apples → Docks"
    assert marked(row(page, "order-2-1")[1], "hit") == ["9"]


def test_a_turn_in_which_nobody_falls_has_no_alert_and_no_filled_row(playing):
    page = attacked(playing, "kill", [])
    classes, _summary, outcome = row(page, "order-2-1")
    assert (page.texts("section", "alert"), "deadly" in classes) == ([], False)
    assert outcome == "Nobody wins. Nobody falls."


def test_deaths_by_a_ruling_and_a_faction_that_is_out_are_alerts(playing):
    playing.close()
    for member in playing.world.members("Docks"):
        page = playing.rule("kill", code=f"character:{member.code}")
    dead, news = page.texts("section", "alert")
    assert (dead.startswith("Dead: 4"), dead.count("Docks ruling")) == (True, 4)
    assert "Docks has nobody left" in news


def test_one_whom_a_ruling_revives_is_not_among_the_dead_and_a_folded_step_counts_its_lines(playing):
    playing.close()
    first, second = playing.codes("bandit", "Docks")[:2]
    for kind, code in (("kill", first), ("kill", second), ("free", first)):
        page = playing.rule(kind, code=f"character:{code}")
    assert page.texts("section", "alert") == [f"Dead: 1 {second} Docks ruling"]
    assert re.search(f"take effect {first} [^(]*\\(\\+2\\)", page.text)


def test_a_lie_is_marked_in_its_row_until_it_is_withheld(playing):
    target = playing.world.members("Docks")[0]
    playing.order(1, {"do": "find_name", "by": playing.codes("analyst"), "target": target.code})
    playing.close()
    classes, _summary, outcome = row(set_dice(playing, [10]), "order-1-1")
    assert ("lying" in classes, outcome) == (False, f"{target.name} confirmed")
    classes, summary, outcome = row(set_dice(playing, [1]), "order-1-1")
    assert ("lying" in classes, marked(summary, "one"), outcome.endswith(" lie")) == (True, ["1"], True)
    classes, _summary, outcome = row(playing.rule(f"withhold?{playing.at('lead')}"), "order-1-1")
    assert ("lying" in classes, outcome.endswith(" lie")) == (False, False)


def test_a_ruling_on_an_order_comes_back_to_its_row_and_any_other_to_the_rulings(playing):
    playing.order(2, *({"do": "rob", "by": [code]} for code in playing.codes("bandit", "Docks")[:2]))
    playing.close()
    second = max(at for at, event in enumerate(playing.turn.draft().log) if event["code"] == "order")
    for kind, typed, anchor in (
        (f"cancel?at={second}", {}, "order-2-2"),
        ("coins", {"faction": "Docks", "coins": 5}, "rulings"),
    ):
        form = playing.ruling_form(kind)
        reply = playing.gm.post(form.action, form.filled(reason="Why", **typed), follow=False).response
        assert reply.url == f"{playing.url}turns/1/#{anchor}"
        assert anchor in playing.review().ids


@pytest.mark.parametrize("button", ["correct", "unrule", "play-on"])
def test_every_button_saves_what_is_typed_and_does_nothing_if_it_cannot(playing, button):
    target = playing.codes("bandit", "Docks")[0]
    playing.order(1, {"do": "find_name", "by": playing.codes("analyst"), "target": target[:-1]})
    playing.close()
    playing.rule("coins", faction="Docks", coins=5)
    playing.end()
    (form,) = (form for address, form in playing.review().diverted.items() if f"/{button}/" in address)
    press = target if button == "correct" else None
    refused = form.send(press, **WORDS | {"prose-1": "x" * (MAX_PROSE + 1)})
    assert (refused.faults, refused.form_with("warned")["prose-2"]) == ({"prose-1"}, "Psst")
    assert playing.turn.rulings.count() == 2
    form.send(press, **WORDS)
    assert playing.turn.prose == {"all": "Rain.", "2": "Psst"}
    assert playing.turn.rulings.count() == (3 if press else 1)


def test_without_a_script_every_link_saves_what_is_typed_and_publishes_nothing(playing):
    playing.order(2, {"do": "rob", "by": playing.codes("bandit", "Docks")})
    playing.close()
    page = playing.review()
    form = page.form_with("warned")
    inside = page.html.partition('id="publish"')[2].partition("</form>")[0]
    leaving = re.findall('<a [^>]*href="(/[^"]*)"(?! target)', inside)
    assert [address for name, address in form.buttons if name == "go"] == leaving
    cancel = next(address for address in leaving if "/cancel/" in address)
    assert form.send(cancel, **WORDS).url == cancel
    assert playing.turn.prose == {"all": "Rain.", "2": "Psst"}
    for elsewhere in ("//elsewhere.test/", "home", ""):
        assert form.force(go=elsewhere).url == page.url
    assert playing.turn.status == "review"


def test_a_folded_report_has_its_headline_and_a_published_turn_is_told_in_the_past(playing):
    page = attacked(playing, "kill", [6])
    playing.publish()
    assert f"Apples The notebook is lost · {playing.world.factions['Apples'].coins} coins" in page.text
    published = playing.gm.get(f"{playing.url}turns/1/")
    assert ["What changed" in each.text for each in (page, published)] == [False, True]


def test_a_long_list_of_orders_goes_without_its_doers_faces_and_then_without_its_targets(
    playing, monkeypatch
):
    bandits = playing.codes("bandit", "Docks")
    playing.order(2, {"do": "guard", "by": bandits[:1], "target": bandits[1]})
    playing.close()
    shown = []
    for most in (2, 1, 0):
        monkeypatch.setattr("factions.templatetags.death_note_review.MOST_FACES", most)
        page = playing.rule("coins", faction="Docks", coins=most + 1)
        shown.append(row(page, "order-2-1")[1].count("<img"))
    assert shown == [2, 1, 0]
