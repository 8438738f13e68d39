import json
import re
import tomllib
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factions.adjudicating import verdict
from factions.rules.classes import DEFAULT_TABLE
from factions.scenario import adjudicate
from factions.web.gm.settings import default_settings
from gm.files.reading import BadFile, read_text
from tests.support.factions.class_tables import read_class_table
from tests.support.factions.house_table import HOUSE_TABLE
from tests.support.paths import ROOT

MANUAL = ROOT / "docs/scenarios.md"


def scenario(top="", clan="", squad=""):
    """A clan and a squad, with lines added above them and to each."""
    return tomllib.loads(f"""
        {top}
        [factions.Clan]
        kind = "mafia"
        characters = {{ Anvil = "bandit", Moth = "analyst" }}
        sponsors = ["Pawnshop"]
        {clan}
        [factions.Squad]
        kind = "police"
        characters = {{ Heron = "fighter", Quill = "supporter" }}
        {squad}
    """)


def run(top="", clan="", squad=""):
    return adjudicate(scenario(top, clan, squad), HOUSE_TABLE)


def orders(*bodies):
    return "orders = [" + ", ".join(f"{{ {body} }}" for body in bodies) + "]"


def leads(adjudication, faction):
    return [tuple(lead.values()) for lead in adjudication.summary["learned"][faction]]


def from_manual(language):
    death_note = read_text(MANUAL).partition("## A Mafia scenario")[0]
    (block,) = re.findall(rf"```{language}\n(.*?)```", death_note, re.DOTALL)
    return block


def test_the_manuals_example_gives_the_result_it_shows():
    summary = verdict(tomllib.loads(from_manual("toml")), {}).summary
    assert summary == json.loads(from_manual("json"))


def test_the_manual_shows_the_table_that_a_scenario_gets():
    assert read_class_table(from_manual("csv")) == DEFAULT_TABLE


def test_a_scenario_without_a_table_is_played_with_that_of_a_new_game():
    recruit = orders('do = "recruit", by = ["Moth"], class = "follower", dice = [10]')
    summary = verdict(scenario(clan=f"coins = 100\n{recruit}"), {}).summary
    assert summary["coins"]["Clan"] == 100 - default_settings()["classes"]["follower"]["price"] + 5 == 45


def test_the_world_before_the_turn_is_kept_as_the_file_describes_it():
    before = run().before
    assert (before.turn, before.settings.informers) == (1, False)
    assert [(each.seat, each.name, each.coins) for each in before.playing()] == [
        (1, "Clan", 0),
        (2, "Squad", 0),
    ]


def test_the_seed_decides_what_the_file_leaves_open():
    assert run("seed = 7") == run('seed = "7"') != run("seed = 8")


def test_invented_names_are_russian_among_cyrillic_codes():
    data = {"factions": {"Clan": {"kind": "mafia", "characters": {"Тень": "bandit"}}}}
    assert re.fullmatch("[А-яЁё ]+", adjudicate(data, HOUSE_TABLE).before.characters["Тень"].name)
    assert run().before.characters["Anvil"].name.isascii()


def test_statuses_follow_the_list_and_not_the_steps_of_the_turn():
    listed = orders('do = "gather", by = ["Moth"]', 'do = "guard", target = "Moth"')
    assert run(clan=listed).summary["orders"] == {"Clan": ["done", "rejected"], "Squad": []}


def test_every_reference_matches_however_it_is_typed():
    top = """
        initiative = ["squad", " CLAN"]
        names = { moth = "Ada Finch" }
        captives = { "an-vil" = "SQUAD" }
        questioning = { ANVIL = 10 }
        notebooks = [{ id = "Black", holder = "moth" }]
    """
    asking = 'do = "find_name", by = ["quill"], target = "MO TH", dice = [10, 2]'
    done = run(top, 'receiver = "MOTH"', orders(asking, 'do = "guard", by = ["heron"], captives = true'))
    assert done.summary["captives"] == {"Anvil": "Squad"}
    assert done.summary["notebooks"] == {"Black": {"faction": "Clan", "holder": "Moth"}}
    assert leads(done, "Squad")[0] == ("name", "Moth", "Ada Finch", "confirmed")
    assert done.unused == []


def test_the_formats_own_words_may_be_in_any_letter_case():
    assert run(clan='defence = "Alive"').before.factions["Clan"].defence == "alive"


def test_a_culprit_whom_no_faction_lists_is_dead_and_can_be_investigated():
    top = 'crimes = [{ victim = "Cashier", culprits = ["Ghost"] }]\nnames = { Ghost = "Tom Reed" }'
    inquest = 'do = "inquest", by = ["Quill"], target = "cashier", dice = { ghost = [10, 2] }'
    asking = 'do = "find_name", by = ["Moth"], target = "Ghost", dice = [10, 2, 2, 2, 2, 2, 2, 2]'
    done = run(top, orders(asking), orders(inquest, 'do = "attack", by = ["Heron"], target = "Ghost"'))
    assert leads(done, "Squad") == [("culprit", "Cashier", "Ghost", "confirmed")]
    assert leads(done, "Clan") == [("name", "Ghost", "Tom Reed", "confirmed")]
    assert done.summary["dead"] == []


def test_a_recruit_can_be_captured_and_questioned_in_the_turn_he_joins():
    recruit = 'do = "recruit", by = ["Anvil"], class = "gopokid", code = "Pip", dice = [5]'
    attack = (
        'do = "attack", by = ["Quill"], target = "Pip", mode = "alive", dice = [9, 2], defence_dice = [2]'
    )
    top = 'initiative = ["Clan", "Squad"]\nquestioning = { pip = 2 }'
    done = run(top, f"coins = 20\n{orders(recruit)}", orders(attack))
    assert (done.summary["captives"], done.unused) == ({"Pip": "Squad"}, [])


def test_a_new_sect_appears_in_every_table_by_faction():
    destroy = orders('do = "destroy", by = ["Moth"], notebook = "Black"')
    summary = run('notebooks = [{ id = "Black", holder = "Moth" }]', destroy).summary
    (sect,) = summary["new_factions"]
    for key in ("orders", "coins", "sponsors", "free", "learned"):
        assert list(summary[key]) == ["Clan", "Squad", sect]


def test_faces_of_rolls_that_never_happen_are_ignored_and_listed():
    guard = 'do = "guard", by = ["Anvil"], target = "Moth", dice = [3]'
    inquest = 'do = "inquest", by = ["Moth"], target = "Nobody", dice = { Heron = [3] }'
    assert run("questioning = { Quill = 4 }", orders(guard, inquest)).unused == [
        "factions.Clan.orders[1].dice",
        "factions.Clan.orders[2].dice.Heron",
        "questioning.Quill",
    ]


@pytest.mark.parametrize(
    ("top", "message"),
    [
        ('game = "chess"', 'game: expected "death-note", found "chess"'),
        ("initative = []", "initative: unknown key; did you mean initiative?"),
        ("seed = true", "seed: expected text in quotes or a number"),
        ('initiative = ["Clan"]', "initiative: every faction must be listed, but it lacks Squad"),
        ('initiative = ["Clan", "clan"]', 'initiative[2]: the faction "clan" is already used'),
        ('initiative = ["Cult"]', 'initiative[1]: there is no faction "Cult"'),
        ('names = { Anvil = "Пётр", Moth = "петр" }', 'names.Moth: the real name "петр" is already used'),
        ('names = { Ghost = "Tom" }', 'names.Ghost: no faction or earlier crime lists "Ghost"'),
        ('names = { Anvil = " - " }', "names.Anvil: a code or name cannot be blank"),
        ('captives = { Ghost = "Squad" }', 'captives.Ghost: no faction has a character "Ghost"'),
        ('captives = { Anvil = "Clan" }', "captives.Anvil: Anvil cannot be a captive of his own faction"),
        ('captives = { Anvil = "Cult" }', 'captives.Anvil: there is no faction "Cult"'),
        ("questioning = { Anvil = 0 }", "questioning.Anvil: expected a whole number from 1 to 10, found 0"),
        ('notebooks = [{ id = "A" }]', "notebooks[1]: a notebook needs a holder"),
        ('notebooks = [{ id = "A", holder = "Ghost" }]', "notebooks[1].holder: no faction has"),
        ('notebooks = [{ id = "A", holder = "Moth" }, { id = "a" }]', "notebooks[2].id: the notebook id"),
        ('notebooks = [{ id = "A", holder = "Moth", hiders = ["Moth"] }]', "notebooks[1]: a notebook has"),
        ('notebooks = [{ id = "A", faction = "Clan", hiders = ["Heron"] }]', "notebooks[1].hiders[1]: Clan"),
        (
            'captives = { Moth = "Squad" }\nnotebooks = [{ id = "A", holder = "Moth" }]',
            "notebooks[1].holder: Moth is a captive",
        ),
        ('crimes = [{ victim = "A" }]', "crimes[1].culprits: this key is missing"),
        ('crimes = [{ victim = "A", culprits = ["Pawnshop"] }]', "crimes[1].culprits[1]: Pawnshop is a"),
        (
            '[factions."c lan"]\nkind = "sect"\ncharacters = {}',
            'factions.Clan: the faction "Clan" is already',
        ),
        (
            '[factions."Red Cult"]\nkind = "sect"\ncharacters = { ANVIL = "bandit" }',
            'factions.Clan.characters.Anvil: the code "Anvil" is already used at factions."Red Cult"',
        ),
    ],
)
def test_an_impossible_position_is_refused_with_place_and_cause(top, message):
    with pytest.raises(BadFile, match="^" + re.escape(message)):
        run(top)


@pytest.mark.parametrize(
    ("clan", "message"),
    [
        ("coins = -1", "coins: expected a whole number from 0"),
        ('npc = "yes"', 'npc: expected true or false, found "yes"'),
        ('receiver = "Heron"', 'receiver: Clan has no character "Heron"'),
        ("seed = 1", "seed: unknown key in a faction; move seed above"),
        (orders('do = "dance"'), "orders[1].do: expected one of find_sponsors, rob"),
        (orders('do = "attack"'), "orders[1].target: expected text in quotes, but it is missing"),
        (orders('do = "rob", by = "Anvil"'), "orders[1].by: expected a list"),
        (orders('do = "rob", target = "Heron"'), "orders[1].target: unknown key"),
        (orders('do = "rob", dice = [2, 11]'), "orders[1].dice[2]: expected a whole number from 1 to 10"),
        (orders('do = "rob", victim = "heron"'), 'orders[1].victim: the code "heron" is already used'),
        (orders('do = "recruit", class = "bandit", code = "Pawnshop"'), "orders[1].code: the code"),
        (
            orders('do = "gather"', 'do = "rob", by = ["Anvil"], dice = []'),
            "orders[2].dice: the rules roll 2 dice here, bonuses included, but the file gives 0",
        ),
        (
            orders('do = "attack", by = ["Anvil"], target = "Heron", defence_dice = [2]'),
            "orders[1].defence_dice: the rules roll 5 dice",
        ),
    ],
)
def test_a_malformed_faction_is_refused_with_place_and_cause(clan, message):
    with pytest.raises(BadFile, match="^" + re.escape(f"factions.Clan.{message}")):
        run(clan=clan)


def busy_scenario():
    top = """
        seed = "busy"
        initiative = ["Clan", "Squad"]
        names = { Heron = "Tom Reed" }
        captives = { Quill = "Clan" }
        questioning = { Quill = 10 }
        crimes = [{ victim = "Cashier", culprits = ["Anvil", "Ghost"] }]
        notebooks = [{ id = "Black", holder = "Moth" }, { id = "Red", faction = "Clan", hiders = ["Anvil"] }]
    """
    inquest = 'do = "inquest", by = ["Moth"], target = "Cashier", dice = { Ghost = [1, 9, 2, 2, 2, 2, 2, 2] }'
    passing = 'do = "pass", notebook = "Black", to_faction = "Squad"'
    rob = 'do = "rob", by = ["Anvil"], victim = "Baker", dice = [10, 2]'
    attack = 'do = "attack", by = ["Heron"], target = "Anvil", mode = "capture"'
    return scenario(top, orders(inquest, passing, rob), f'receiver = "Heron"\n{orders(attack)}')


def slots(value):
    """Each table or list within the value, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


WORDS = st.sampled_from(["", "Clan", "Squad", "Anvil", "Quill", "Ghost", "Pawnshop", "Red", "rob", "dice"])
VALUES = st.recursive(
    WORDS | st.text() | st.integers() | st.floats() | st.booleans() | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=4,
)


@settings(deadline=None)
@given(st.data())
def test_any_change_to_a_scenario_is_either_played_or_refused(data):
    changed = busy_scenario()
    places = list(slots(changed))
    parent, key = places[data.draw(st.integers(0, len(places) - 1))]
    if data.draw(st.booleans()):
        parent[key] = data.draw(WORDS | VALUES)
    else:
        del parent[key]
    with suppress(BadFile):
        json.dumps(adjudicate(changed, HOUSE_TABLE).summary)


def test_the_scenario_that_is_changed_at_random_is_itself_playable():
    assert adjudicate(busy_scenario(), HOUSE_TABLE).summary["orders"]["Clan"] == ["done"] * 3
