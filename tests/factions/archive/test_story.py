"""A file that the replay could not tell is refused."""

import pytest

from factions.archive import story
from factions.limits import MAX_FILE_COMPARISONS
from gm.archive.budgets import Budget
from gm.contract.rules import Refused
from tests.support.factions.positions import order
from tests.support.factions.replays import Staged


@pytest.mark.parametrize(
    ("code", "damage"),
    [
        ("roll", lambda event: event["data"].update(faces=5)),
        ("crime", lambda event: event.update(public=True)),
        ("crime", lambda event: event["data"].update(culprits=[5])),
        ("member_died", lambda event: event["data"].update(code=None)),
    ],
)
def test_a_log_that_the_replay_cannot_tell_is_refused(code, damage):
    game = Staged()
    game.play(Clan=[order("attack", "Kid", target="Lens")], dice={"attack": 6})
    work = Budget(MAX_FILE_COMPARISONS, "too_large")
    story.check(game.records, work)
    damage(next(event for event in game.records[1][1] if event["code"] == code))
    with pytest.raises(Refused):
        story.check(game.records, work)
