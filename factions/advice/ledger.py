"""Where a faction's coins came from and went, read from its own reports."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gm.contract.rules import Json


class Entry(NamedTuple):
    turn: int
    #: The code of the event, and its data.
    cause: str
    data: Json
    coins: int
    balance: int


def ledger(reports: Mapping[int, Sequence[Json]], faction: str) -> list[Entry]:
    entries: list[Entry] = []
    balance = 0
    for turn, events in sorted(reports.items()):
        for event in _in_order_of_payment(events, faction):
            code, data = event["code"], event["data"]
            coins = -balance if code == "dropped_out" else _change(code, data)
            balance += coins
            if coins or code == "start":
                entries.append(Entry(turn, code, data, coins, balance))
    return entries


def _change(code: str, data: Json) -> int:
    coins: int = data["price" if code == "recruited" else "coins"]
    return -coins if code in ("recruited", "coins_given") else coins


def _in_order_of_payment(events: Sequence[Json], faction: str) -> Iterator[Json]:
    yield from (event for event in events if event["code"] in ("coins_received", "coins_given"))
    yield from (event for event in events if event["code"] in ("start", "robbery", "recruited"))
    yield from (event for event in events if event["code"] == "income")
    yield from (event for event in events if event["code"] == "coins_changed")
    yield from (e for e in events if e["code"] == "dropped_out" and e["data"]["faction"] == faction)
