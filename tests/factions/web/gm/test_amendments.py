"""Amendments (13.3), from the GM's page to the turns that they must leave alone."""

import json
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from factions import store
from factions.limits import MAX_RULEBOOK_TEXT
from factions.rules.amendments import with_amendments
from factions.rules.game import DeathNote
from factions.rules.world import Settings, World
from gm.archive import exporting
from gm.archive.verify.checking import verify
from gm.contract.limits import MAX_PROSE
from gm.games import lifecycle
from gm.models import Game
from gm.turns import resolving
from tests.support.cast import CLAN, everything, twice
from tests.support.factions.own_rules import random_amendment, random_rules
from tests.support.paths import FIXTURES
from tests.support.programs import Program
from tests.support.rulebook import rulebook
from tests.support.secrecy.death_note import DeathNote as RandomPlayer

WEAKER = {"rules-bandit_robbery": 1, "rules-words": "Banks have **guards** now"}
TOLD = "Amendment from turn 2 Bandit: robbery 2 → 1 Banks have guards now"


def form(cast):
    return cast.gm.get(f"{cast.overview}amend/").form_with("rules-words")


def withdrawal(cast):
    forms = cast.gm.get(f"{cast.overview}amend/").forms
    return next(each for each in forms if ("withdraw", "withdraw") in each.buttons)


def text(page):
    return " ".join(page.text.split())


def rob(cast):
    cast.order(2, {"do": "rob", "by": cast.codes("bandit", "Docks")[:1]})


def dice_rolled(cast):
    (roll,) = (event for event in cast.turn.draft().log if event["code"] == "roll")
    return len(roll["data"]["faces"])


def upload(person, raw):
    return person.get("/import/").form().send(file=SimpleUploadedFile("game.json", raw))


def exported(game):
    return exporting.whole(game).text().encode()


def test_it_is_announced_at_once_and_holds_from_the_next_turn_to_open(playing):
    twice(form(playing), **WEAKER)
    assert "The rules are amended from turn 2." in playing.log()
    for dice in (2, 1):
        sheet = playing.player.get(f"{playing.url}seats/1/turn-sheet/")
        assert all(
            TOLD in text(page) for page in (playing.page(), playing.page("orders/"), rulebook(playing))
        )
        assert "Banks have" in sheet.text
        rob(playing)
        playing.close()
        assert dice_rolled(playing) == dice
        playing.publish()
    assert (TOLD in text(playing.page()), TOLD in text(rulebook(playing))) == (False, True)


def test_the_differences_can_be_seen_first(playing):
    sent, before = form(playing), everything()
    page = sent.send("differences", **WEAKER)
    assert ("Bandit: robbery 2 → 1" in text(page), everything()) == (True, before)


def test_it_can_be_changed_and_withdrawn_until_its_turn_opens(playing):
    first = playing.game.settings
    form(playing).send(**WEAKER)
    form(playing).send(**{"rules-loot": 15})
    assert "robbery 2 → 1 Coins from a robbery: 20 → 15 Banks have" in text(playing.page())
    withdrawal(playing).send("withdraw")
    assert playing.game.settings == first
    assert ("was changed." in playing.log(), "was withdrawn." in playing.log()) == (True, True)

    form(playing).send(**WEAKER)
    late, old = withdrawal(playing), form(playing)
    playing.play()
    settings = playing.game.settings
    assert "Turn 2 has opened" in late.send("withdraw").text
    again = old.send(**{"rules-loot": 15})
    assert ("now holds from turn 3" in again.text, playing.game.settings) == (True, settings)
    again.form_with("rules-words").send()
    assert playing.game.settings["amendments"][1:] == [{"turn": 3, "words": "", "rules": {"loot": 15}}]


def test_no_ruling_reopening_or_taking_back_brings_it_into_an_earlier_turn(playing):
    rob(playing)
    playing.close()
    form(playing).send(**WEAKER)
    playing.rule("coins", faction="Docks", how="give", coins=5)
    assert dice_rolled(playing) == 2
    playing.reopen()
    playing.play()
    rob(playing)
    playing.take_back()
    playing.rule("coins", faction="Docks", how="give", coins=6)
    assert dice_rolled(playing) == 2
    # Turn 2 has been open, and has orders.
    form(playing).send(**{"rules-bandit_robbery": 7})
    playing.publish()
    for dice in (1, 7):
        rob(playing)
        playing.close()
        assert dice_rolled(playing) == dice
        playing.publish()
    assert verify(exported(playing.game)).proved


def test_the_longest_words_and_rulebook_text_survive_export_and_import(playing):
    form(playing).send(**{"rules-words": "я" * MAX_PROSE})
    playing.gm.get(f"{playing.url}settings/").form().send(**{"rules-rulebook_text": "ю" * MAX_RULEBOOK_TEXT})
    playing.play()
    file = exported(playing.game)
    upload(playing.outsider, file)
    assert (verify(file).proved, Game.objects.get(imported=True).settings) == (True, playing.game.settings)
    assert len(playing.game.settings["rulebook_text"]) == MAX_RULEBOOK_TEXT


def test_saving_the_settings_keeps_it(playing):
    form(playing).send(**WEAKER)
    amendments = playing.game.settings["amendments"]
    playing.gm.get(f"{playing.url}settings/").form().send(**{"rules-turn_limit": 9})
    Program(playing.gm.user)("PATCH", playing.api, {"settings": {"informers": False}})
    assert (playing.game.settings["turn_limit"], playing.game.settings["amendments"]) == (9, amendments)


def test_a_class_that_somebody_has_is_not_removed_but_closed_and_its_standing_recruiter_stops(playing):
    recruit = {"do": "recruit", "by": playing.codes("analyst"), "class": "bandit", "standing": True}
    playing.order(1, recruit)
    refused = form(playing).send(**{"rules-bandit_remove": True})
    assert "cannot be removed: bandit" in refused.text
    refused.form_with("rules-words").send(**{"rules-bandit_remove": False, "rules-bandit_kinds": []})
    playing.play()
    assert "bandit" not in playing.form("recruit").options["class"]
    assert "cannot buy or recruit" in playing.page("orders/").text
    assert not playing.form("gather").send(by=playing.codes("analyst")).alerts
    playing.play()
    assert playing.world.factions["Apples"].kept == ()


def test_a_class_that_is_removed_while_the_open_turn_recruits_it_stays_with_its_owner(playing):
    form(playing).send(**{"rules-engineer_remove": True})
    playing.close()
    playing.rule("characters", faction="Apples", **{"class": "engineer"})
    playing.publish()
    playing.order(1, {"do": "gather", "by": playing.codes("engineer")})
    assert "Engineer" in playing.page().texts("span", "class")
    assert (
        "engineer" not in Program(playing.player.user)("GET", f"{playing.api}amendments/")["rules"]["classes"]
    )


def test_it_needs_a_game_that_has_begun_and_is_not_over_and_something_to_say(cast):
    gm, address = Program(cast.gm.user), f"{cast.api}amendments/"
    assert gm.refused("PUT", address, {"words": "Hush"}) == (409, [("not_begun", "")])
    cast.send(2, CLAN)
    assert gm.refused("PUT", address, {}) == (409, [("no_change", "")])
    assert gm.refused("PUT", address, {"rules": {"classes": {"bandit": None}}}) == (409, [("class_held", "")])
    assert gm.refused("PUT", address, {"rules": {"informers": False}}) == (
        400,
        [("unknown_field", "rules.informers")],
    )
    gm("PUT", address, {"rules": {"classes": {"bandit": {"price": 99}}}})
    cast.begin()
    assert (cast.world.factions["Docks"].coins, cast.world.settings.classes["bandit"].price) == (45, 99)
    cast.end()
    cast.publish()
    assert gm.refused("PUT", address, {"words": "Hush"}) == (409, [("over", "")])


@pytest.mark.parametrize("seed", range(4))
def test_a_random_game_under_random_amendments_shows_every_page_verifies_and_is_imported_whole(cast, seed):
    rng, player = Random(seed), RandomPlayer()
    settings = first = random_rules(rng, Settings(informers_from=1))
    amendments = []
    for number in (2, 3, 5, 7):
        amendments.append(random_amendment(rng, settings, number))
        settings = amendments[-1].applied(settings)
    cast.change(settings=with_amendments(DeathNote().settings(World(first)), amendments))
    for seat in (1, 2):
        cast.send(seat, player.founding(cast.game, seat, rng))
    lifecycle.start(cast.game, cast.gm.user, with_bots=True)
    resolving.advance(cast.turn.pk)
    cast.publish()
    while cast.turn.number < 6 and not cast.game.over:
        for seat in cast.game.seats.filter(out=False).exclude(user=None):
            cast.send(seat.number, player.orders(cast.game, seat.number, rng))
        cast.play()
    assert cast.game.turns_published > 2
    for page in (
        cast.page(),
        cast.page("orders/"),
        cast.page("orders/recruit/"),
        rulebook(cast),
        cast.gm.get(cast.overview),
    ):
        assert (page.status, "<b>spy" in page.html) == (200, False)
    file = exported(cast.game)
    findings = verify(file)
    assert (findings.fault, findings.proved) == (None, True)
    upload(cast.outsider, file)
    copy = Game.objects.get(imported=True)
    assert (copy.settings, store.load(copy)) == (cast.game.settings, cast.world)


@pytest.mark.parametrize(
    "damage",
    [
        {"turn": 0},
        {"rules": {"loot": -1}},
        {"rules": {"informers": False}},
        {"rules": {"classes": {}}},
        {"words": 5},
    ],
)
def test_a_file_with_a_bad_amendment_is_refused_at_its_place(playing, damage):
    form(playing).send(**WEAKER)
    file = json.loads(exported(playing.game))
    file["settings"]["amendments"][0] |= damage
    assert "settings.amendments[0]" in upload(playing.outsider, json.dumps(file).encode()).text
    assert not Game.objects.filter(imported=True).exists()


def test_verify_finds_an_amendment_that_was_moved_into_a_played_turn(playing):
    rob(playing)
    form(playing).send(**WEAKER)
    playing.play()
    file = json.loads(exported(playing.game))
    file["turns"][1]["drafts"][0]["inputs"]["settings"]["amendments"][0]["turn"] = 1
    assert verify(json.dumps(file).encode()).fault


def test_a_game_of_the_release_plays_on_under_an_amendment_and_verifies(cast):
    upload(cast.gm, (FIXTURES / "game-2.json").read_bytes())
    cast.slug = Game.objects.get(imported=True).slug
    cast.overview, stored = f"/death-note/{cast.slug}/gm/", cast.game.settings
    cast.gm.get(f"/games/{cast.slug}/settings/").form().send(title="Renamed")
    assert (cast.game.title, cast.game.settings) == ("Renamed", stored)
    form(cast).send(**{"rules-sponsor_income": 0, "rules-new0_name": "Spy", "rules-new0_price": 5})
    for income in (5, 0):
        cast.close()
        paid = [event["data"] for event in cast.turn.draft().log if event["code"] == "income"]
        assert {each["coins"] / each["sponsors"] for each in paid if each["sponsors"]} == {income}
        cast.publish()
    assert verify(exported(cast.game)).fault is None
