from factions.web.replay.turn import truth
from tests.support.factions.positions import order
from tests.support.factions.replays import Staged, read


def last_turn(staged):
    story = staged.story
    steps = truth(story, story.history.records[-1])["steps"]
    return read(line for step in steps for each in step.orders for line in each.lines)


def test_the_truth_says_why_a_name_killed_nobody():
    staged, told = Staged(), []
    for name in ("Real Kid", "real kid", "Made Up"):
        staged.play(Sect=[order("write", "Shade", name=name)])
        told.append(last_turn(staged))
    assert ["Kid (Real Kid, Clan) was already dead." in text for text in told] == [False, True, False]
    assert ["Nobody had that name." in text for text in told] == [False, False, True]


def test_key_moments_come_in_the_order_in_which_they_fell():
    staged = Staged()
    orders = [order("attack", "Clerk", target="Kid", mode="alive"), order("write", "Shade", name="Real Owl")]
    staged.play(dice={"attack": 10}, Sect=orders)
    assert [moment.why for moment in staged.story.moments()] == ["first_prisoner", "first_blood"]
