"""Each kind of lie: the truth beside it, and what is charged to it."""

import pytest

from factions.replay.lies import character_turns
from factions.wording.lies import WordedLie
from tests.support.factions.positions import order
from tests.support.factions.replays import Staged, read, rename


@pytest.fixture
def game():
    return Staged()


def plant(what, about, value="", faction="Sect"):
    return {"do": "lead", "faction": faction, "what": what, "about": about, "value": value}


def worded(game):
    story = game.story
    return [WordedLie(story, lie) for lie in story.lies.all]


def turns(results):
    return [(result.turn, result.do) for result in results]


def rob(game, **orders):
    game.play(Clan=[order("rob", "Kid")], dice={"rob": 10, "gather": 1}, **orders)
    return game.world.crimes[-1].victim


def test_a_false_culprit_costs_what_was_spent_on_his_code_and_on_the_lies_that_grew_from_it(game):
    victim = rob(game)
    (ghost,) = game.play(Sect=[order("inquest", "Lens", target=victim)], dice={"inquest": 1})
    hunt = [
        order("attack", "Shade Clerk", target=ghost.value.upper()),
        order("find_name", "Lens", target=ghost.value),
    ]
    (name,) = game.play(Sect=hunt, dice={"find_name": 1})
    game.play(
        Sect=[order("write", "Shade", name=name.value), order("inquest", "Lens", target=victim)],
        dice={"inquest": 10},
    )
    first, second = worded(game)
    assert (
        read(first.truth) == f"Nobody had the code {ghost.value}. The real culprit was Kid (Real Kid, Clan)."
    )
    assert turns(first.lie.spent) == [(3, "attack"), (3, "find_name")]
    assert (second.lie.parent, turns(second.lie.spent)) == (first.lie, [(4, "write")])
    assert (first.cost, second.cost) == ("3 orders, 4 character-turns", "1 order, 1 character-turn")
    assert read(first.aftermath) == "Sect had the truth confirmed on turn 4."
    assert [lie.number for lie in game.story.costliest_lies] == [1]


def test_a_false_name_is_one_lie_however_often_it_is_told_and_its_truth_is_that_of_the_time(game):
    ask = [order("find_name", "Lens", target="kid")]
    (lie,) = game.play(rename("Kid", new_code="Boy", new_name="Other"), Sect=ask, dice={"find_name": 1})
    game.play(Sect=[*ask, order("write", "Shade", name=lie.value)], dice={"find_name": 1})
    game.play(Sect=[order("write", "Shade", name=lie.value)])
    assert read(worded(game)[0].aftermath) == "Boy lived to the end of the game."
    game.play(Sect=[order("write", "Shade", name="Other")])
    (only,) = worded(game)
    assert (only.source, read(only.truth)) == (
        "Find a name · turns 1, 2",
        "The real name of kid is Real Kid.",
    )
    assert [(each.turns, read(each.outcome)) for each in only.spent] == [([2, 3], "Nothing happened.")]
    assert read(only.aftermath) == "Boy lived until turn 4."


def test_a_false_faction_is_charged_nothing_and_lists_the_attacks_made_while_it_was_believed(game):
    game.play(Sect=[order("find_faction", "Lens", target="Kid")], dice={"find_faction": 1})
    attack = order("attack", "Shade", target="Kid")
    game.play(Sect=[attack, order("find_faction", "Lens", target="Kid")], dice={"find_faction": 10})
    game.play(Sect=[attack])
    (lie,) = worded(game)
    assert (read([lie.told]), read(lie.truth)) == ("Kid belongs to Squad.", "Kid belongs to Clan.")
    assert (lie.cost, turns(lie.lie.swayed)) == ("", [(2, "attack")])


def test_a_false_notebook_use_wastes_an_inquest_only_if_its_victim_was_invented(game):
    (invented,) = game.play(Sect=[order("gather", "Lens")], dice={"gather": 1})
    victim = rob(game, Sect=[order("gather", "Lens")])
    game.play(
        Sect=[order("inquest", "Lens", target=invented.about), order("inquest", "Clerk", target=victim)]
    )
    first, second = worded(game)
    assert read(first.truth) == f"{invented.about} never existed, and there was no such crime."
    assert read(second.truth) == f"No notebook was used. Crime: the robbery of {victim}, by Kid."
    assert (turns(first.lie.spent), second.cost, turns(second.lie.swayed)) == (
        [(3, "inquest")],
        "",
        [(3, "inquest")],
    )


def test_a_lie_about_a_mistyped_code_is_not_charged_for_that_code(game):
    game.play(Sect=[order("find_name", "Lens", target="Kidd")], dice={"find_name": 1})
    game.play(Sect=[order("attack", "Shade", target="Kidd")])
    (lie,) = worded(game)
    assert (read(lie.truth), lie.cost, lie.swayed) == ("Nobody had the code Kidd.", "", [])


def test_another_faction_pays_for_a_false_code_that_it_was_passed(game):
    game.play(plant("suspect", "Ghost"), Squad=[order("attack", "Granite", target="Ghost")])
    game.play(Squad=[order("attack", "Granite Shield", target="Ghost")])
    assert [(result.faction, result.turn, result.group_size) for result in game.story.lies.all[0].spent] == [
        ("Squad", 2, 2)
    ]


def test_a_framed_bystander_is_charged_to_the_lie_until_the_faction_has_true_word_of_him(game):
    victim = rob(game)
    game.play(
        plant("culprit", victim, "Intern"),
        plant("culprit", victim, "Shield"),
        rename("Intern", new_code="Temp"),
    )
    game.play(plant("suspect", "Shield"), Sect=[order("attack", "Shade", target="Temp")], dice={"attack": 6})
    game.play(Sect=[order("attack", "Shade", target="Shield")])
    framed, known = worded(game)
    assert read(framed.truth).startswith("Temp (Real Intern, Squad) had no part in it. Crime: the robbery")
    assert read(framed.spent[0].outcome) == "Sect attacked, and killed Temp of Squad."
    assert known.cost == ""


def test_a_planted_name_that_is_anothers_is_charged_with_his_death(game):
    game.play(plant("name", "Kid", "Real Clerk"))
    game.play(Sect=[order("write", "Shade", name="Real Clerk")])
    (lie,) = worded(game)
    assert read(lie.truth) == "The real name of Kid is Real Kid. The real name of Clerk is Real Clerk."
    assert read(lie.spent[0].outcome) == "Sect wrote the name Real Clerk, and Clerk of Sect died."


def test_a_lie_that_a_ruling_makes_true_costs_nothing_from_then_on(game):
    game.play(plant("name", "Kid", "Alias"), plant("suspect", "Ghost"))
    game.play(
        rename("Kid", new_name="Alias"),
        {"do": "add_characters", "faction": "Clan", "class": "bandit", "code": "Ghost"},
    )
    game.play(Sect=[order("write", "Shade", name="Alias"), order("attack", "Clerk", target="Ghost")])
    assert [lie.cost for lie in worded(game)] == ["", ""]


@pytest.mark.parametrize(
    ("lead", "follow_up", "truth"),
    [
        (plant("sponsor", "Clan", "Ghost"), "neutralise", "Nobody had the code Ghost."),
        (plant("sponsor", "Squad", "Purse"), "neutralise", "Purse is a sponsor of Clan."),
        (plant("murder", "Kid"), "inquest", "There was no crime against Kid."),
        (plant("robbery", "Ghost"), "inquest", "Ghost never existed, and there was no such crime."),
        (
            plant("neutralised", "Purse", "Clan"),
            "inquest",
            "Purse is a sponsor of Clan. There was no crime against Purse.",
        ),
        (plant("faction", "Ghost", "Clan"), "guard", "Nobody had the code Ghost."),
    ],
)
def test_a_planted_lead_is_charged_with_the_order_that_followed_it(game, lead, follow_up, truth):
    game.play(lead)
    game.play(
        Sect=[order(follow_up, "Clerk", target=lead["value" if lead["what"] == "sponsor" else "about"])]
    )
    (lie,) = worded(game)
    assert (read(lie.truth), turns(lie.lie.spent)) == (truth, [(2, follow_up)])


def test_only_those_who_carried_an_order_out_are_counted(game):
    game.play(plant("suspect", "Ghost"))
    ask = order("find_name", "Clerk Lens", target="Ghost", despite_losses=True)
    game.play(Sect=[order("write", "Shade", name="Real Clerk"), ask])
    game.play(Sect=[order("write", "Shade", name="Real Lens"), order("find_name", "Lens", target="Ghost")])
    spent = game.story.lies.all[0].spent
    assert (turns(spent), character_turns(spent)) == ([(2, "find_name")], 1)


def test_a_withheld_lie_was_never_told(game):
    ask = {"Sect": [order("find_name", "Lens", target="Kid")], "dice": {"find_name": 1}}
    (lie,) = Staged().play(**ask)
    game.play(plant("name", "Kid", lie.value) | {"do": "withhold"}, **ask)
    assert game.story.lies.all == []
