"""Every URL, as everybody, at every stage of a game."""

import re
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.db import connection, transaction
from django.urls import URLResolver, get_resolver, resolve

from tests.api.programs import as_in_the_schema, operations
from tests.gm.pages import CSRF
from tests.gm.table import PASSWORD, PEOPLE, SECT
from tests.sampling import WIDE, sample

STAGES = {
    "s": "set-up",
    "o": "turn 1 open",
    "c": "turn 1 closed",
    "r": "turn 1 in review",
    "p": "turn 1 published, with an NPC in seat 3",
    "e": "ended in turn 2",
    "f": "finalised",
}

# In statuses/, G is the game, D/1 the player's desk, D/3 the NPC's, M the GM's pages of the
# Death Note game, and A the game in the API, which takes no forms.
# The letters are the stages above, and "in" leads to the sign-in page.
# A row may end in "?" and the fields that its POST needs to take effect, as a query string.
TABLES = sorted(Path(__file__).with_name("statuses").glob("*.txt"))
LINES = [line.partition(" ?") for table in TABLES for line in table.read_text().splitlines()[2:]]
ROWS = [row.split() for row, _mark, _fields in LINES]
FIELDS = {row.split()[0]: dict(parse_qsl(fields)) for row, _mark, fields in LINES if fields}
REFUSALS = ("401", "404", "405", "410", "415", "in")
#: Reading a thread moves the reader's own bookmark, and reading his notices marks them as seen.
#: An export is logged.
READ_MARKS = (("/talk/.", "gm_bookmark"), ("^/notices/$", "gm_notice"), ("^[AG]/export/$", "gm_act"))
WRITE = re.compile(r'(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "((?:gm|factions)_\w+)')


def address(short, slug="slug", invitation="/join/token/"):
    starts = {"G": f"/games/{slug}", "D": f"/death-note/{slug}", "A": f"/api/v1/games/{slug}", "/": "/"}
    starts["M"] = starts["D"] + "/gm"
    return invitation if "TOKEN" in short else starts[short[0]] + short[1:]


def routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern)
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def is_mafias(route):
    """These have a table of their own in tests/mafia/web, and their own runs in the browser."""
    return route.startswith(("sport-mafia/", "bazpors/"))


def own_routes():
    """Those of the API that have no GET take no form either, and tests/api tries them as everybody."""
    readable = {path for path, method in operations() if method == "GET"}
    writing = {path for path, _method in operations()} - readable
    found = routes(get_resolver().url_patterns)
    return {route for route in found if not is_mafias(route) and as_in_the_schema(route) not in writing}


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


def body(stamp, short):
    """What would take effect, if the right person sent it."""
    return stamp | {
        "/join/TOKEN/": {"username": "newcomer", "password": PASSWORD},
        "/sign-in/": {"username": "player", "password": PASSWORD},
        "G/seats/": {"action": "drop", "number": 2, "player": "rival"},
        "G/end/": {"reason": "Enough"},
        "D/1/found/": {"name": "Pears", "kind": SECT["kind"], "follower": 1, "carrier": "follower"},
        "D/1/standing/": {"defence": "alive"},
        "D/1/dossier/hearsay/": {"code": "Grey Owl"},
        **FIELDS,
    }.get(short, {"action": "ready", "text": "Hello", "form_key": "key", "label_0": "Boss"})


def ask(person, url, data):
    """The status, and the tables that were written to. It is then undone."""
    token = person.token()
    cookies = {name: morsel.value for name, morsel in person.client.cookies.items()}
    queries = []

    def noting(execute, sql, *rest):
        queries.append(sql)
        return execute(sql, *rest)

    with transaction.atomic(), connection.execute_wrapper(noting):
        response = person.client.post(url, data | {CSRF: token}) if data else person.client.get(url)
        transaction.set_rollback(True)
    person.client.cookies.clear()
    person.client.cookies.load(cookies)
    to_sign_in = response.status_code == 302 and urlsplit(response.url).path == "/sign-in/"
    # With what was written, it is shown in place.
    to_sign_in |= response.status_code == 403 and b'action="/sign-in/"' in response.content
    written = {match[1] for query in queries if (match := WRITE.match(query))}
    return "in" if to_sign_in else str(response.status_code), written


def is_asked(row, stage):
    """A page that shows no game is asked at two stages only. So is a row for all stages, unless run wide."""
    shows_a_game = row[0][0] != "/" or row[0] in ("/", "/notices/", "/join/TOKEN/")
    sampled = set(row[1]) == set(STAGES) and not WIDE
    return stage in row[1] and (stage in ("rf" if sampled else STAGES) if shows_a_game else stage in "so")


@pytest.mark.parametrize("stage", sample("sorf", *"cpe"), ids=STAGES.get)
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
