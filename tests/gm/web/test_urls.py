"""Every URL, as everybody, at every stage of a game."""

import re

import pytest
from django.urls import resolve

from tests.support.cast import PEOPLE
from tests.support.statuses import (
    REFUSALS,
    ROWS,
    address,
    ask,
    body,
    own_routes,
)

STAGES = {
    "s": "set-up",
    "o": "turn 1 open",
    "c": "turn 1 closed",
    "r": "turn 1 in review",
    "p": "turn 1 published, with an NPC in seat 3",
    "e": "ended in turn 2",
    "f": "finalised",
}

#: Reading a thread moves the reader's own bookmark, and reading his notices marks them as seen.
#: An export is logged.
READ_MARKS = (("/talk/.", "gm_bookmark"), ("^/notices/$", "gm_notice"), ("^[AG]/export/$", "gm_act"))


def test_every_route_is_in_the_table_at_every_stage():
    listed = {(resolve(address(row[0])).route, stage) for row in ROWS for stage in row[1]}
    assert listed == {(route, stage) for route in own_routes() for stage in STAGES}


def reach(cast, stage, lost_tasks):
    if stage == "s":
        return cast.found()
    cast.begin()
    cast.discard_notebook()
    if stage == "c":
        lost_tasks()
    if stage != "o":
        cast.close()
    if stage in "pef":
        cast.publish()
    if stage in "ef":
        cast.end([1])
        cast.publish()
    if stage == "f":
        cast.finalise()
    return None


def is_asked(row, stage):
    """A page that shows no game is asked at two stages only."""
    shows_a_game = row[0][0] != "/" or row[0] in ("/", "/notices/", "/join/TOKEN/")
    return stage in row[1] and (shows_a_game or stage in "so")


@pytest.mark.parametrize(
    "stage", ["r", *(pytest.param(each, marks=pytest.mark.slow) for each in "socpef")], ids=STAGES.get
)
def test_everybody_gets_the_listed_status_and_no_get_or_refused_post_writes(cast, stage, lost_tasks):
    people = [getattr(cast, name) for name in PEOPLE]
    invitation = cast.invitation()
    reach(cast, stage, lost_tasks)
    for key in ("all", "2", "1-2", "1-3"):
        cast.game.messages.create(thread=key, number=1, author=cast.gm.user, turn=0, text="Unread")
    saved, wrong = cast.saved(), []
    stamp = {"turn": cast.turn.number, "revision": saved.revision if saved else 0}
    for short, _stages, *expected in (row for row in ROWS if is_asked(row, stage)):
        url = address(short, cast.slug, invitation)
        answers = [ask(person, url, data) for data in (None, body(stamp, short)) for person in people]
        if (got := [status for status, _wrote in answers]) != expected:
            wrong.append(f"{short} gives {' '.join(got)}")
        for place, (status, wrote) in enumerate(answers):
            allowed = {table for page, table in READ_MARKS if status == "200" and re.search(page, short)}
            if wrote - allowed and (place < len(people) or status in REFUSALS):
                wrong.append(f"{short} writes in column {place + 1}")
    assert wrong == []


def test_a_post_without_its_csrf_token_is_refused(playing):
    assert playing.gm.post(f"{playing.url}turns/1/close/").status == 403
    assert playing.turn.status == "open"


def test_a_hidden_game_looks_like_one_that_does_not_exist(playing):
    for path in ("/games/{}/", "/games/{}/turns/0/", "/death-note/{}/1/", "/api/v1/games/{}/view/"):
        hidden, absent = (playing.outsider.get(path.format(slug)) for slug in (playing.slug, "absent"))
        assert hidden.stable.replace(playing.slug, "absent") == absent.stable
