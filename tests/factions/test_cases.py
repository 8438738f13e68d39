"""Runs every position in cases/*.cases.

A case opens with a `# ===` title and is a scenario followed by an `[expect]` table, which is compared only
in the keys and factions that it names. There, `sponsors` and `new_factions` are counts, `free` lists codes,
a notebook is `faction/holder` or `faction/hidden`, a lead is `what|about|value|grade` with `*` for any text,
and `error` lists words that the message must hold. `table` is another class table, or its file.
"""

import re
import tomllib
from pathlib import Path

import pytest

from factions.scenario import adjudicate
from gm.files.reading import BadFile, read_text
from tests.support.cases import cases
from tests.support.factions.class_tables import read_class_table

FOLDER = Path(__file__).parent / "cases"
NAMED_ONLY = ("orders", "coins", "sponsors", "free", "notebooks", "learned")


def in_short(summary):
    """The summary in the notation of `[expect]`."""
    return summary | {
        "sponsors": {name: len(codes) for name, codes in summary["sponsors"].items()},
        "free": {name: list(roster) for name, roster in summary["free"].items()},
        "notebooks": {
            id_: "/".join([at["faction"], at["holder"] or "hidden"])
            for id_, at in summary["notebooks"].items()
        },
        "learned": {
            name: ["{what}|{about}|{value}|{grade}".format(**lead) for lead in leads]
            for name, leads in summary["learned"].items()
        },
        "new_factions": len(summary["new_factions"]),
    }


def pair_off(patterns, leads):
    """Whether each pattern can have a lead of its own, with none left over."""
    if not patterns:
        return not leads
    first = re.compile(".*".join(map(re.escape, patterns[0].split("*"))))
    fitting = (index for index, lead in enumerate(leads) if first.fullmatch(lead))
    return any(pair_off(patterns[1:], leads[:index] + leads[index + 1 :]) for index in fitting)


def agree(key, expected, actual):
    if key == "learned":
        return pair_off(expected, actual)
    if key in ("free", "dead", "out", "winners"):
        return sorted(expected) == sorted(actual)
    return expected == actual


@pytest.mark.parametrize("text", list(cases(FOLDER)))
def test_the_position_has_its_one_right_answer(text):
    scenario = tomllib.loads(text)
    expect = scenario.pop("expect")
    own = expect.pop("table", "classes.csv")
    table = read_class_table(own if "\n" in own else read_text(FOLDER / own))
    assert expect, "a case must expect something"
    if "error" in expect:
        with pytest.raises(BadFile) as raised:
            adjudicate(scenario, table)
        assert [word for word in expect["error"] if word not in str(raised.value)] == []
        return
    actual = in_short(adjudicate(scenario, table).summary)
    for key, expected in expect.items():
        if key in NAMED_ONLY:
            for name, value in expected.items():
                assert agree(key, value, actual[key][name]), f"{key} of {name}"
        else:
            assert agree(key, expected, actual[key]), key
