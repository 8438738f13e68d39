"""Any list of orders that can be saved reads back from its written form, whatever its codes look like."""

from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from factions.rules.plan import ORDERS, check_orders
from factions.text.names import Leads, Names
from factions.text.reading import read
from factions.text.writing import write_orders
from gm.contract.matching import fold, tidy
from tests.support.factions.knowing import spelled, view
from tests.support.factions.messages import corpus, names_at
from tests.support.factions.players import Traded, random_plan
from tests.support.factions.positions import order

_AWKWARD = (
    *(
        "грабит",
        "не",
        "если",
        "2 бандита",
        "bandit",
        "the rest",
        "Rob",
        "سرقت",
        "10",
        "1.",
        "Шрам",
        "Шрама",
        "шрам 2",
    ),
    *(
        "a, b",
        "a — b",
        "«a»",
        "a»",
        "»",
        "“b”",
        '"c"',
        "[s]",
        "[b]x[/b]",
        "~~",
        "=",
        "(x",
        "12:30",
        "🔥",
        "O’Fallon?",
    ),
)
CODES = (st.sampled_from(_AWKWARD) | st.text(min_size=1, max_size=12)).map(tidy).filter(fold)
CLASSES = ("bandit", "bandit", "analyst", "fighter", "follower", "gopokid", "supporter", "engineer")


@st.composite
def positions(draw):
    codes = draw(st.lists(CODES, min_size=16, max_size=16, unique_by=fold))
    own, (captive, *others) = codes[:8], codes[8:]
    # A rival or a lead may have the very name of something else.
    rival, *known = draw(st.lists(st.sampled_from(codes[:-1]), min_size=5, max_size=5))
    return {
        "language": "en",
        "faction": others[-1],
        "kind": "mafia",
        "characters": dict(zip(own, CLASSES, strict=True)),
        "notebooks": [{"id": "1234", "holder": own[0]}, {"id": "77", "holder": own[2]}, {"id": others[0]}],
        "captives": {captive: rival},
        "rivals": {rival: "sect", others[1]: "police"},
        "knows": {
            key: [each, others[2 + place]]
            for place, (key, each) in enumerate(zip(_LEADS, known, strict=True))
        },
    }


_LEADS = ("victims", "suspects", "names", "sponsors")


def check_round_trip(position, seed, typed, language):
    names, heard = names_at(position), [*(each for its in position["knows"].values() for each in its), *typed]
    plan = random_plan(Random(seed), names.view, Traded(heard, heard, heard, heard), careless=0)
    checks = check_orders(names.view, plan.orders, None)
    listed = [
        each.order.model_dump(mode="json") | {"by": list(each.group)} for each in checks if not each.refusal
    ]
    reading = read(write_orders(listed, language, names), names)
    # A notebook comes back as the faction's own is spelled.
    for book in (each for each in listed if isinstance(each.get("notebook"), str)):
        book["notebook"] = names.exactly(book["notebook"]).text
    assert (reading.orders, reading.unread) == (listed, [])
    return {order["do"] for order in listed}


@pytest.mark.parametrize("language", ["en", "ru", "fa"])
@settings(max_examples=100, deadline=None, phases=[Phase.generate])
@given(position=positions(), seed=st.integers(), typed=st.lists(CODES, max_size=3))
def test_with_any_codes(language, position, seed, typed):
    check_round_trip(position, seed, typed, language)


@pytest.mark.parametrize("language", ["en", "ru", "fa"])
def test_with_every_kind_of_order(language):
    usual = list(corpus("tuned")["positions"].values())
    typed = ["барсук", "стальной барсук 23", "Nobody 12"]
    done = set().union(*(check_round_trip(usual[seed % 9], seed, typed, language) for seed in range(200)))
    assert done == set(ORDERS)


@pytest.mark.parametrize(("language", "word"), [("en", "rescue"), ("ru", "спасение"), ("fa", "نجات")])
@pytest.mark.parametrize("mode", ["kill", "capture", "alive"])
def test_a_rescue_is_written_as_one(language, word, mode):
    names = Names(view(captives={"Intern": "Clan"}), Leads(victims=["Intern"]))
    for despite in (False, True):
        listed = spelled(order("attack", "Kid Crowbar", target="Intern", mode=mode, despite_losses=despite))
        text = write_orders(listed, language, names)
        reading = read(text, names)
        assert (word in text, "=" in text, reading.orders, reading.unread) == (True, False, listed, [])
