"""A turn's events as plain data: all of them for the GM, and for a faction those that it is told (11)."""

import json
from collections.abc import Iterable
from typing import get_args

from factions.rules.events import Event, Notice
from gm.contract.rules import Json

_RANK = {code: rank for rank, code in enumerate(get_args(Notice))}
_sortable = json.JSONEncoder(sort_keys=True).encode


def log(events: Iterable[Event]) -> list[Json]:
    return [
        {
            "code": event.code,
            "data": event.data,
            "step": event.step,
            "during": list(event.during) if event.during else None,
            "to": event.to,
            "public": event.public,
        }
        for event in events
    ]


def report(events: Iterable[Event], faction: str) -> list[Json]:
    """The news, then what happened to the faction, then its own orders as it listed them.

    `order` is the place of the faction's own order that an event belongs to. The rest is sorted by
    what it says and not by when it happened, since that would tell the initiative.
    """
    news, others, own = [], [], []
    for event in events:
        if not (event.public or event.to == faction):
            continue
        told = {"code": event.code, "data": event.data, "order": None}
        if event.public:
            news.append(told)
        elif event.during and event.during.faction == faction:
            own.append((event.during.place, told | {"order": event.during.place}))
        else:
            others.append(((_RANK[event.code], _sortable(event.data)), told))
    others.sort(key=lambda pair: pair[0])
    own.sort(key=lambda pair: pair[0])
    return news + [told for _, told in others] + [told for _, told in own]
