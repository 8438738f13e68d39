"""The table of what every address answers to whom, and the means to ask it."""

import re
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from django.db import connection, transaction
from django.urls import URLResolver, get_resolver

from tests.support.cast import PASSWORD, SECT
from tests.support.client import CSRF
from tests.support.programs import as_in_the_schema, operations

# In status_tables/, G is the game, D/1 the player's desk, D/3 the NPC's, M the GM's pages of the
# Death Note game, and A the game in the API, which takes no forms.
# P is its public page, which is not public here.
# The letters are the stages above, and "in" leads to the sign-in page.
# A row may end in "?" and the fields that its POST needs to take effect, as a query string.
TABLES = sorted(Path(__file__).with_name("status_tables").glob("*.txt"))
LINES = [line.partition(" ?") for table in TABLES for line in table.read_text().splitlines()[2:]]
ROWS = [row.split() for row, _mark, _fields in LINES]
FIELDS = {row.split()[0]: dict(parse_qsl(fields)) for row, _mark, fields in LINES if fields}
REFUSALS = ("401", "404", "405", "410", "415", "in")
WRITE = re.compile(r'(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "((?:gm|factions)_\w+)')


def address(short, slug="slug", invitation="/join/token/"):
    starts = {"G": f"/games/{slug}", "D": f"/death-note/{slug}", "A": f"/api/v1/games/{slug}", "/": "/"}
    starts["M"] = starts["D"] + "/gm"
    starts["P"] = f"/play/{slug}"
    return short.replace("/join/TOKEN/", invitation) if "TOKEN" in short else starts[short[0]] + short[1:]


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
        "D/1/dossier/send/": {"about": "Grey Owl", "to_faction": "Docks", "form_key": "key"},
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
