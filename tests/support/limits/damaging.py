"""Strategies that damage a real file: in its structure, so that it gets past the parser, or in its bytes."""

import json
import os
from collections import defaultdict
from copy import deepcopy
from datetime import date, time
from random import Random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

#: `FUZZ=100` tries a hundred times as many files, and new ones on each run.
FUZZ = int(os.environ.get("FUZZ", 0))

#: Too long for an index of PostgreSQL's, however it is compressed.
NOISE = Random(0).randbytes(3000).hex()
ODD = (
    *(NOISE, 100_000, 1_000_000, "1970-01-01T00:00:00Z", "8999-12-31T23:59:59Z"),
    *(None, True, False, 0, 1, -1, 2, 11, 0.5, 2**31, 2**53, 10**30, float("inf"), float("nan")),
    *("", " ", "-", "0", "1", "²", "%(x)s {0} <b>", "a/b?c#d", "\n", "\0", "ﷺ" * 40, "x" * 81, "x" * 300),
    *([], {}, [[]], [{}], [None], [0], [""], {"": ""}, {"1": []}),
)
#: TOML has no null, but it has these.
MOMENTS = (date(2024, 2, 29), time(23, 59))


def examples(usual):
    return settings(
        max_examples=usual * (FUZZ or 1),
        derandomize=not FUZZ,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


def places(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key), value[key]
            yield from places(value[key], (*path, key))


class Sample:
    """A file's data, and its places by kind, so that a field that comes once is hit as often as any."""

    def __init__(self, name, data):
        self.name, self.data = name, data
        kinds = defaultdict(list)
        for path, value in places(data):
            kinds[
                tuple(step for step in path if isinstance(step, str) and not step.isdecimal()), type(path[-1])
            ].append((path, value))
        self.kinds = list(kinds.values())
        found = [value for kind in self.kinds for _path, value in kind]
        self.plain = list(dict.fromkeys(each for each in found if isinstance(each, str | int)))

    def __repr__(self):
        return self.name


@st.composite
def change(draw, sample, odd):
    """As `changed` takes it."""
    # Hypothesis favours the start of a list, and all fields deserve the same.
    random = draw(st.randoms(use_true_random=True))
    kind = random.choice(sample.kinds)
    path, old = random.choice(kind)
    how = random.choice(("set", "set", "set", "set", "everywhere", "key", "drop", "double", "reverse"))
    near = old + random.choice((-1, 1)) if type(old) is int else random.choice(kind)[1]
    new = random.choice((random.choice(odd), random.choice(odd), random.choice(sample.plain), near, ...))
    return how, path, draw(st.text(max_size=12) | st.integers()) if new is ... else new


def changes(samples, odd=ODD, most=3):
    """A sample, and some changes to it."""
    return st.sampled_from(samples).flatmap(
        lambda sample: st.tuples(st.just(sample), st.lists(change(sample, odd), min_size=1, max_size=most))
    )


def changed(data, *changes):
    data = deepcopy(data)
    for how, path, new in changes:
        try:
            parent = data
            for step in path[:-1]:
                parent = parent[step]
            old = parent[path[-1]]
        except (LookupError, TypeError):
            # An earlier change took the place away.
            continue
        if isinstance(parent, str):
            continue
        if how == "everywhere":
            data = _everywhere(data, old, new)
        elif how == "drop":
            del parent[path[-1]]
        elif how == "key" and isinstance(parent, dict):
            parent[str(new)] = parent.pop(path[-1])
        elif how == "double" and isinstance(parent, list):
            parent.insert(path[-1], deepcopy(old))
        elif how == "reverse" and isinstance(old, list):
            old.reverse()
        else:
            parent[path[-1]] = deepcopy(new)
    return data


def _everywhere(value, old, new):
    """So that the parts of the file still agree with one another."""
    if type(value) is type(old) and value == old:
        return deepcopy(new)
    if isinstance(value, dict):
        return {str(new) if key == old else key: _everywhere(each, old, new) for key, each in value.items()}
    return [_everywhere(each, old, new) for each in value] if isinstance(value, list) else value


def toml(data):
    return "".join(f"{_spelled(key)} = {_spelled(value)}\n" for key, value in data.items())


def _spelled(value):
    match value:
        case dict():
            return "{" + ", ".join(f"{_spelled(key)} = {_spelled(each)}" for key, each in value.items()) + "}"
        case list():
            return "[" + ", ".join(map(_spelled, value)) + "]"
        case str() | bool():
            return json.dumps(value, ensure_ascii=False)
    return str(value)


@st.composite
def spliced(draw, texts):
    """Any bytes at all, or one of these texts in some encoding, with a stretch of it replaced."""
    encoding = draw(st.sampled_from(("utf-8", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1251")))
    raw = draw(st.sampled_from(["", *texts])).encode(encoding, "replace")
    start = draw(st.randoms(use_true_random=True)).randint(0, len(raw))
    patch = draw(st.binary() | st.text('[]{}",;:=.\t\r\n\\#-09eя').map(str.encode))
    return raw[:start] + patch + raw[start + draw(st.integers(0, 40)) :]
