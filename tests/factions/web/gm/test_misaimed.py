"""The review flags an order aimed at nobody, and corrects it in one click."""

import pytest

from factions.misaimed import MOST_LISTED, misaimed
from factions.models import Character, Crime
from tests.support.cast import twice


def reviewed(cast, do, **aim):
    by = [cast.notebook.carrier] if do == "write" else cast.codes("analyst")
    cast.order(1, {"do": do, "by": by, **aim})
    cast.close()
    return cast.review()


def correcting(page):
    (form,) = page.diverted.values()
    return form


def corrections(cast):
    (flagged,), _more = misaimed(cast.turn.draft())
    return [(each.text, each.known, each.false) for each in flagged.corrections]


def ran(cast):
    (told,) = (each["data"] for each in cast.turn.draft().log if each["code"] == "order")
    return told


def robbed(cast, victim):
    culprits = cast.codes("bandit", "Docks")[:1]
    Crime.objects.create(game=cast.game, turn=0, offence="robbery", victim=victim, culprits=culprits)


def test_one_click_corrects_the_order_and_a_second_changes_nothing(playing):
    robbed(playing, "Ловкая Тропа 29")
    page = reviewed(playing, "inquest", target="ловкая тропа", standing=True)
    assert "Nobody has this code, and no lie gave it." in page.text
    page = twice(correcting(page), "Ловкая Тропа 29")
    assert (ran(playing)["order"]["target"], ran(playing)["ruled"]) == ("Ловкая Тропа 29", "changed")
    assert "Nobody has this code" not in page.text
    playing.publish()
    assert playing.world.factions["Apples"].kept[0]["target"] == "Ловкая Тропа 29"


def test_a_name_is_corrected_too(playing):
    name = playing.world.members("Docks")[0].name
    page = reviewed(playing, "write", name=name[:-1])
    assert "Nobody has this name" in page.text and "new to this faction" in page.text
    correcting(page).send(name)
    assert ran(playing)["order"]["name"] == name


def test_what_the_faction_knows_comes_first_even_if_it_is_a_lie(playing):
    robbed(playing, "Grey Owl 12")
    robbed(playing, "Grey Owlet 30")
    playing.tell("robbery", "Grey Owlet 30")
    playing.tell("culprit", "Grey Owlet 30", "Grey Owl 77", confirmed=False, source="inquest", lie=True)
    reviewed(playing, "find_name", target="Grey Owl 1")
    assert corrections(playing) == [
        ("Grey Owl 77", True, True),
        ("Grey Owlet 30", True, False),
        ("Grey Owl 12", False, False),
    ]


@pytest.mark.parametrize("target", ["old baker", "Phantom 10", "Rumour 11", "ENEMY", "DEAD"])
def test_a_civilian_a_lie_and_anybody_living_or_dead_are_not_flagged(playing, target):
    robbed(playing, "Old Baker")
    playing.tell("culprit", "Old Baker", "Phantom 10", confirmed=False, source="inquest", lie=True)
    playing.tell("notebook", "Rumour 11", confirmed=False, source="gather", lie=True)
    enemy, dead, _third = playing.codes("bandit", "Docks")
    Character.objects.filter(code=dead).update(fate="sudden")
    reviewed(playing, "inquest", target={"ENEMY": enemy, "DEAD": dead}.get(target, target))
    assert misaimed(playing.turn.draft()) == ([], 0)


def test_a_lie_about_a_slip_does_not_excuse_the_slip(playing):
    playing.tell("culprit", "Qwzx", "Phantom 10", confirmed=False, source="inquest", lie=True)
    reviewed(playing, "inquest", target="Qwzx")
    assert corrections(playing) == []


def test_a_cancelled_order_and_a_published_turn_are_not_flagged(playing):
    assert "Nobody has this code" in reviewed(playing, "find_name", target="Qwzx").text
    assert "Nobody has this code" not in playing.rule(f"cancel?{playing.at('order')}").text
    playing.publish()
    reviewed(playing, "find_name", target="Qwzx")
    playing.publish()
    assert "Nobody has this code" not in playing.gm.get(f"{playing.url}turns/2/").text


def test_a_correction_that_the_rules_refuse_says_why(playing):
    attacker, own, _third = playing.codes("follower")
    playing.order(1, {"do": "attack", "by": [attacker], "target": own[:-1]})
    playing.close()
    page = correcting(playing.review()).send(own)
    assert (page.faults, playing.turn.rulings.count()) == ({"spelling"}, 0)


def test_only_so_many_are_listed_at_once(playing):
    playing.close()
    playing.rule("characters", faction="Apples", number=MOST_LISTED + 2, **{"class": "gopokid"})
    playing.publish()
    playing.order(1, *({"do": "guard", "by": [code], "target": "Qwzx"} for code in playing.codes("gopokid")))
    playing.close()
    page = playing.review()
    assert (page.text.count("Nobody has this code"), "2 more" in page.text) == (MOST_LISTED, True)
