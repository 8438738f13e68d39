"""A faction to read messages against, and the score of a labelled corpus."""

import json
from collections import Counter

from factions.adjudicating import table_in
from factions.rules.view import Member, Prisoner, PublicFaction, View
from factions.rules.world import Notebook, Settings
from factions.text.names import Leads, Names
from factions.text.reading import read
from tests.support import paths

#: Model-written and model-labelled. In `by`, "@bandit" stands for any one bandit.
CORPORA = paths.ROOT / "tests/factions/text/corpora"
TABLE = table_in(paths.ROOT / "tests/factions/cases/classes.csv")
_KEYS = (
    "do",
    "target",
    "name",
    "class",
    "faction",
    "notebook",
    "to",
    "to_faction",
    "captives",
    "despite_losses",
)


def corpus(name):
    return json.loads((CORPORA / f"{name}.json").read_text("utf-8"))


def names_at(position, labels=None, dead=()):
    own, kind = position["faction"], position["kind"]
    kinds = {own: kind} | position["rivals"]
    people = position["characters"].items()
    view = View(
        turn=1,
        settings=Settings(position["language"], TABLE),
        factions=tuple(PublicFaction(name, kind, False, False) for name, kind in kinds.items()),
        **{"name": own, "kind": kind, "out": False, "coins": 500, "defence": "kill", "receiver": None},
        **dict.fromkeys(("kept", "sponsors", "leads"), ()),
        roster=tuple(
            Member(code, "", class_, "dead" if code in dead else "free", None) for code, class_ in people
        ),
        notebooks=tuple(Notebook(each["id"], own, each.get("holder")) for each in position["notebooks"]),
        captives=tuple(Prisoner(*each) for each in position["captives"].items()),
    )
    return Names(view, Leads(**position["knows"]), labels)


def _same(meant, got, classes):
    named = meant.get("by", [])
    group = [code if code in named else f"@{classes[code]}" for code in got["by"]]
    alike = all((meant.get(key) or None) == (got.get(key) or None) for key in (*_KEYS, "mode"))
    return alike and sorted(group) == sorted(named)


def score(name):
    """Counts orders, and as "silent" the messages that lost something with nothing flagged."""
    count, labelled = Counter(), corpus(name)
    for case in labelled["cases"]:
        position = labelled["positions"][case["position"]]
        reading = read(case["text"], names_at(position))
        left = list(reading.orders)
        for meant in case["orders"]:
            found = next((each for each in left if _same(meant, each, position["characters"])), None)
            left = [each for each in left if each is not found]
            count.update(
                {"orders": 1, "right": bool(found), case["style"]: 1, f"{case['style']} right": bool(found)}
            )
        missed = len(reading.orders) - len(left) < len(case["orders"])
        silent = (missed or case["unread"]) and not (left or reading.unread)
        count.update(messages=1, wrong=len(left), silent=bool(silent))
    return count
