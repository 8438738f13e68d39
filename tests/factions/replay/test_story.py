"""Who killed whom, the notebooks' travels and the key moments."""

from collections import Counter

import pytest

from factions.replay.casualties import killers, scores
from factions.replay.history import History
from factions.replay.story import Story
from factions.wording.lies import WordedLie
from factions.wording.story import (
    word_casualties,
    word_discoveries,
    word_ending,
    word_fighting,
    word_massacre,
    word_move,
    word_trail,
)
from tests.support.factions.players import random_game
from tests.support.factions.positions import order
from tests.support.factions.replays import Staged, read, record, rename


@pytest.fixture
def game():
    return Staged()


def kill(code, what="character"):
    return {"do": "kill", "what": what, "code": code}


def test_each_death_and_capture_is_told_with_who_did_it_and_how(game):
    game.play(Clan=[order("attack", "Kid Crowbar", target="Intern")], dice={"attack": 6, "defence": 6})
    game.play(Squad=[order("attack", "Granite", target="Clerk", mode="alive")], dice={"attack": 9})
    game.play(Squad=[order("execute", "Shield", target="Clerk")])
    game.play(kill("Lens"), Sect=[order("write", "Shade", name="real owl")])
    story = game.story
    assert [read([line]) for line in word_casualties(story.casualties)] == [
        "Clan attacked, and killed Intern of Squad.",
        "Squad fought back, and killed Kid of Clan.",
        "Squad attacked, and captured Clerk of Sect.",
        "Squad executed its captive Clerk of Sect.",
        "Sect wrote the name Real Owl, and Owl of Clan died.",
        "By the GM's ruling, Sect lost Lens.",
    ]
    assert [[each.code for each in casualty.culprits] for casualty in story.casualties[:2]] == [
        ["Kid", "Crowbar"],
        ["Intern"],
    ]
    assert scores(story.casualties)[0] == ("Squad", "Sect", 1, 1)
    assert sum(score.killed for score in scores(story.casualties)) == 4
    assert [
        (why, [casualty.victim.code for casualty in casualties]) for why, casualties in story.moments()
    ] == [
        ("first_blood", ["Intern", "Kid"]),
        ("first_prisoner", ["Clerk"]),
        ("first_name", ["Owl"]),
    ]


def test_a_turn_is_told_in_its_order_and_the_bloodiest_is_summed_up(game):
    attacks = [order("attack", "Kid", target="Intern"), order("attack", "Crowbar", target="Lens")]
    game.play(kill("Clerk"), Clan=attacks, dice={"defence": 6})
    story = game.story
    assert [read([line]) for line in word_fighting(story, story.history.records[1])] == [
        "Intern survived an attack by Clan.",
        "Squad fought back, and killed Kid of Clan.",
        "Lens survived an attack by Clan.",
        "Sect fought back, and killed Crowbar of Clan.",
        "By the GM's ruling, Sect lost Clerk.",
    ]
    assert read(word_massacre(story.bloodiest()).lines) == "3 people died: Clan (2), Sect (1)."


def test_a_crime_that_the_gm_adds_kills_nobody_and_a_death_that_he_undoes_says_so(game):
    game.play({"do": "crime", "offence": "murder", "victim": "Kid", "culprits": ["Lens"]}, kill("Owl"))
    game.play(kill("Owl") | {"do": "free"})
    (casualty,) = game.story.casualties
    assert (casualty.victim.code, game.story.revival(casualty)) == ("Owl", 2)


def test_a_killer_is_one_person_under_all_his_codes_and_kills_for_his_faction_of_the_time(game):
    defect = {"do": "move", "what": "character", "code": "Blade", "to": "Squad"}
    attack = {"dice": {"attack": 6}}
    game.play(rename("Kid", new_code="Blade"), defect, Clan=[order("attack", "Kid", target="Lens")], **attack)
    game.play(Squad=[order("attack", "Blade", target="Clerk")], **attack)
    story = game.story
    assert [(casualty.by, casualty.culprits[0].code) for casualty in story.casualties] == [
        ("Clan", "Kid"),
        ("Squad", "Blade"),
    ]
    assert [(each.code, number) for each, number in killers(story.history, story.casualties)] == [
        ("Blade", 2)
    ]


def test_a_killing_is_traced_to_the_leads_that_made_it_possible(game):
    game.play({"do": "lead", "faction": "Sect", "what": "suspect", "about": "Kid"})
    for _again in range(2):
        game.play(Sect=[order("find_name", "Lens", target="Kid")], dice={"find_name": 9})
    game.play(Sect=[order("write", "Shade", name="Real Kid")])
    game.play(Sect=[order("write", "Shade", name="Real Owl")])
    story = game.story
    assert [list(word_trail(casualty, story.knowledge.trail(casualty))) for casualty in story.casualties] == [
        ["How they got the code: The GM · turn 1", "How they got the name: Find a name · turn 2"],
        ["No lead had given them this name."],
    ]
    assert [read(word_discoveries(story.knowledge, record)) for record in story.history.records[1:4]] == [
        "Sect picked up the trail of Kid of Clan.",
        "Sect learned the real name of Kid of Clan: Real Kid.",
        "",
    ]


def test_a_notebook_is_followed_through_every_owner_and_under_a_new_number(game):
    game.play(Sect=[order("pass", notebook="Black", to_faction="Clan")])
    seize = [order("attack", "Granite", target="Owl")]
    game.play(rename("Black", "notebook", new_code="Red"), Squad=seize, dice={"attack": 6})
    game.play(Squad=[order("destroy", "Granite", notebook="Red")])
    game.play(kill("Red", "notebook"))
    (notebook,), npc = game.story.notebook_histories, list(game.world.factions)[-1]
    assert [read([word_move(move)]) for move in notebook.moves] == [
        "Sect started with notebook Black.",
        "Sect passed notebook Black to Clan.",
        "Squad seized notebook Black from Clan.",
        f"Notebook Red, once held by Squad, turned up with {npc}.",
        f"The GM took notebook Red from {npc} and out of the game.",
    ]
    assert list(game.story.totals[npc]) == [3, 4]


def test_a_factions_line_ends_where_it_drops_out_and_the_ending_says_why(game):
    game.play(*map(kill, ("Kid", "Crowbar", "Owl")))
    game.play(*map(kill, ("Granite", "Shield", "Intern")))
    story = game.story
    assert {turn: had.people for turn, had in story.totals["Clan"].items()} == {0: 3, 1: 0}
    assert read([word_ending(story.history.records[-1])]) == "No other player's faction was left."


def test_snapshots_of_the_first_format_give_the_same_story(game):
    game.play(Sect=[order("write", "Shade", name="Real Kid")])
    told = read(word_casualties(game.story.casualties))
    for snapshot, _log in game.records:
        snapshot["format"] = 1
        for each in (*snapshot["characters"], *snapshot["sponsors"]):
            del each["former"]
    assert read(word_casualties(game.story.casualties)) == told != ""


@pytest.mark.parametrize("seed", range(8))
def test_the_story_of_a_random_game_with_rulings_agrees_with_its_worlds(seed):
    results = [played.result for played in random_game(seed, ruled=True)]
    story, end = Story(History(record(each.world, each.events) for each in results)), results[-1].world
    identity, events = story.history.identity, [event for each in results for event in each.events]

    dead = Counter(identity(casualty.victim.code) for casualty in story.deaths)
    dead.subtract(identity(event.data["code"]) for event in events if event.code == "member_revived")
    assert +dead == {
        identity(each.code): 1 for each in end.characters.values() if each.fate not in (None, "gone")
    }
    owners = {
        each.notebook: each.moves[-1].owner for each in story.notebook_histories if each.moves[-1].owner
    }
    assert owners == {each.id: each.faction for each in end.notebooks.values()}
    for lead in (lead for lead in end.leads if lead.lie):
        lie = story.lies.find(lead.faction, lead.what, lead.about, lead.value)
        assert lead.turn in lie.turns and read(WordedLie(story, lie).truth)
        assert all(result.turn > lie.lead.turn for result in lie.spent)
    assert sum(len(lie.cost()) for lie in story.costliest_lies) == len(story.lies.charged)
