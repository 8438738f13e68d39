"""Informers (10.4)."""

from collections import Counter
from dataclasses import replace

import pytest

from factions.rules.game import DeathNote
from factions.rules.world import Settings, World
from tests.support.factions.positions import order, play, position, told

SECRETS = [f"secret {number}" for number in range(20)]
PLAIN = Settings(informers_each_rival=False, informers_names=False, informers_crowd=None)
EACH_RIVAL = replace(PLAIN, informers_from=1, informers_each_rival=True)


def tips(world: World, faction: str, secret: str = "secret") -> Counter[str]:
    """How many of each faction's codes it is given in the next turn."""
    leads = told(play(world, secret=secret), faction, "lead")
    return Counter(world.characters[lead["about"]].faction for lead in leads if lead["what"] == "suspect")


@pytest.mark.parametrize(
    ("settings", "turns"),
    [
        (replace(PLAIN, informers_from=6), list(range(6, 16))),
        (replace(PLAIN, informers_from=10, informers_every=2), [10, 12, 14]),
        (replace(PLAIN, informers_from=2, informers_every=5), [2, 7, 12]),
        (replace(PLAIN, informers=False), []),
    ],
)
def test_informers_speak_in_the_turns_that_the_gm_has_set(settings: Settings, turns: list[int]) -> None:
    world = position(settings, Squad="Lens", Clan="Kid")
    for _ in range(15):
        world = play(world).world

    assert [(lead.turn, lead.about) for lead in world.leads if lead.faction == "Squad"] == [
        (number, "Kid") for number in turns
    ]


def test_an_informer_names_any_free_stranger_and_says_nothing_more() -> None:
    settings = replace(PLAIN, informers_from=1)
    world = position(settings, {"Pup": "Sect"}, Squad="Lens", Clan="Kid Pup Crowbar", Sect="Shade")
    world.characters["Crowbar"] = replace(world.characters["Crowbar"], fate="fight")

    results = [play(world, secret=each, Sect=[order("guard", "Shade", captives=True)]) for each in SECRETS]

    leads = {tuple(lead.values()) for result in results for lead in told(result, "Squad", "lead")}
    assert leads == {("suspect", "Kid", "", True), ("suspect", "Shade", "", True)}


def test_a_stored_game_that_lacks_the_later_settings_keeps_plain_informers() -> None:
    rules = DeathNote()
    later = ("informers_each_rival", "informers_names", "informers_crowd")
    stored = {key: value for key, value in rules.settings(World()).items() if key not in later}
    assert rules.opening(stored, "en").settings == PLAIN != rules.opening({}, "en").settings


def test_they_give_a_code_of_each_rival_and_none_of_an_allied_squad() -> None:
    world = position(EACH_RIVAL, Squad="Lens", Gang="Owl", Clan="Kid Pup Crowbar", Sect="Shade")
    world.factions["Gang"] = replace(world.factions["Gang"], kind="police")
    assert tips(world, "Squad") == {"Clan": 1, "Sect": 1}
    assert tips(world, "Sect") == {"Clan": 1, "Squad": 1, "Gang": 1}


def test_an_npc_sect_is_given_away_and_is_told_nothing_of_each_rival() -> None:
    world = position(EACH_RIVAL, Squad="Lens", Clan="Kid", Sect="Shade")
    world.factions["Sect"] = replace(world.factions["Sect"], npc=True)
    assert (tips(world, "Squad"), tips(world, "Sect")) == ({"Clan": 1, "Sect": 1}, {})


@pytest.mark.parametrize("names", [True, False])
def test_names_come_only_with_the_codes_of_a_crowd(names: bool) -> None:
    settings = replace(EACH_RIVAL, informers_crowd=1, informers_names=names)
    result = play(position(settings, Squad="Lens", Clan="Kid Pup", Sect="Shade"))
    leads = {tuple(lead.values()) for lead in told(result, "Squad", "lead")}
    codes = {("suspect", code, "", True) for code in ("Kid", "Pup", "Shade")}
    assert leads == codes | {("name", code, f"Real {code}", True) for code in ("Kid", "Pup") if names}


@pytest.mark.parametrize(
    ("changes", "codes"),
    [
        ({"informers_crowd": 4}, 0),
        ({"informers_crowd": 3}, 1),
        ({"informers_crowd": 1}, 3),
        ({"informers_crowd": 2, "informers_from": 1}, 3),
        ({"informers_crowd": 1, "informers": False}, 0),
    ],
)
def test_a_crowd_gives_away_a_code_for_each_free_character_too_many(changes: dict, codes: int) -> None:
    settings = replace(EACH_RIVAL, **{"informers_from": 9} | changes)
    world = position(settings, Squad="Lens", Clan="Kid Pup Crowbar Owl Shade")
    world.characters["Shade"] = replace(world.characters["Shade"], fate="fight")
    assert {tips(world, "Squad", each).total() for each in SECRETS} == {codes}


def test_a_code_that_is_given_away_for_two_reasons_is_told_once() -> None:
    world = position(replace(PLAIN, informers_from=1, informers_crowd=1), Squad="Lens", Clan="Kid Pup")
    assert tips(world, "Squad") == {"Clan": 1}


@pytest.mark.parametrize("names", [True, False])
def test_nobody_of_a_crowd_is_given_away_twice_to_one_rival(names: bool) -> None:
    settings = replace(EACH_RIVAL, informers_crowd=2, informers_names=names)
    world = position(settings, Squad="Lens", Clan="Kid Pup Crowbar Owl", Sect="Shade")
    for _ in range(12):
        world = play(world).world

    for rival in ("Squad", "Sect"):
        heard = Counter((lead.what, lead.about) for lead in world.leads if lead.faction == rival)
        crowd = {(what, code): heard[what, code] for what, code in heard if code not in ("Lens", "Shade")}
        topics = ("suspect", "name") if names else ("suspect",)
        assert crowd == {(what, code): 1 for what in topics for code in ("Kid", "Pup", "Crowbar", "Owl")}
    # A small faction's one code is news each time: it shows that he is still free (10.4).
    assert heard["suspect", "Lens"] == 12


def test_a_code_that_was_told_alone_is_told_again_with_its_name_once_he_is_in_a_crowd() -> None:
    world = position(replace(EACH_RIVAL, informers_names=True), Squad="Lens", Clan="Kid Pup")
    for _ in range(8):
        world = play(world).world
    assert {lead.about for lead in world.leads if lead.faction == "Squad"} == {"Kid", "Pup"}

    world.settings = replace(world.settings, informers_crowd=1)
    leads = told(play(world), "Squad", "lead")
    assert {lead["value"] for lead in leads if lead["what"] == "name"} == {"Real Kid", "Real Pup"}
