"""The public schema, and schemathesis on all that it describes."""

import json
import os
from itertools import product

import pytest
import requests
import schemathesis
from django.core.management import call_command
from django.test import Client
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from gm.api.schema import generated
from tests.support.programs import MANUAL, Program, conforms, faults
from tests.support.secrecy.staging import undone

EXAMPLES = int(os.environ.get("API_EXAMPLES") or 2)
NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"]


def test_the_schema_is_public_valid_and_made_without_a_warning(db, tmp_path):
    call_command(
        "spectacular", "--validate", "--fail-on-warn", "--format=openapi-json", file=tmp_path / "file"
    )
    assert Client().get("/api/v1/schema/").json() == json.loads((tmp_path / "file").read_bytes())


def test_every_route_is_in_the_manual():
    short = (path.removeprefix("/api/v1/").removeprefix("games/{slug}/") for path in generated()["paths"])
    spelled = {"{number}": "TURN", "{seat}": "SEAT", "{key}": "KEY", "{draft}": "DRAFT", "{place}": "PLACE"}
    spelled |= {"{message}": "MESSAGE", "{application}": "APPLICATION"}
    for path in filter(None, short):
        for part, word in spelled.items():
            path = path.replace(part, word)
        assert f"`{path.removeprefix('turns/TURN/') or path}`" in MANUAL


def reach(cast, stage):
    if stage != "set-up":
        cast.begin()
    if stage == "review":
        cast.order(1, {"do": "gather", "by": cast.codes("analyst")})
        cast.close()
    if stage == "finalised":
        cast.end([1])
        cast.publish()
        cast.finalise()


@pytest.mark.slow
@pytest.mark.parametrize("stage", ["set-up", "open", "review", "finalised"])
def test_no_input_gives_a_500_or_a_reply_outside_the_schema(cast, stage):
    reach(cast, stage)
    gm, player = Program(cast.gm.user), Program(cast.player.user)
    table = gm("POST", "tables/", {"kind": "sport-mafia", "title": "Friday", "names": NAMES})
    table = gm("POST", f"games/{table['game']['id']}/table/go-on/", {"mark": table["mark"]})
    # Or nearly every request would end at a 404 or a 409.
    real = {"number": cast.turn.number, "seat": 1, "key": "all", "draft": 1, "place": 0, "revision": 0}
    real |= {"turn": cast.turn.number, "mark": table["mark"], "faction": "Apples"}
    statuses = set()

    def ask(case, true_to_life):
        slug = table["game"]["id"] if "/table/" in case.path else cast.slug
        case.path_parameters = (case.path_parameters or {}) | {"slug": slug}
        if true_to_life:
            for part in (case.path_parameters, case.query, case.body):
                _put_in(part, real)
        sent = case.as_transport_kwargs(base_url="http://testserver")
        request = requests.Request(case.method, sent["url"], params=sent["params"]).prepare()
        body = json.dumps(sent["json"]).encode() if "json" in sent else None
        for program in (gm, player):
            with undone():
                reply = program.send(case.method, request.path_url, body)
            statuses.add(reply.status_code)
            if reply.status_code >= 400:
                assert faults(reply)[0] < 500
            else:
                conforms(reply, case.method, request.path_url)

    described = schemathesis.openapi.from_dict(Client().get("/api/v1/schema/").json())
    for operation, mode in product((each.ok() for each in described.get_all_operations()), GenerationMode):
        if mode is GenerationMode.POSITIVE or operation.body or operation.query:
            _seeded(given(operation.as_strategy(mode), st.integers(0, 3).map(lambda n: n < 3))(ask))()
    assert statuses >= {200, 204, 400, 404, 409}


_seeded = settings(
    max_examples=EXAMPLES,
    derandomize="API_EXAMPLES" not in os.environ,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


def _put_in(data, real):
    if isinstance(data, dict):
        data.update({key: real[key] for key in data.keys() & real.keys()})
        for inner in data.values():
            _put_in(inner, real)
