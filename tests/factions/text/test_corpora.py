"""The figures of docs/messages.md."""

import pytest

from tests.support.factions.messages import CORPORA, score


@pytest.mark.parametrize("name", sorted(path.stem for path in CORPORA.glob("*.json")))
def test_most_orders_are_read_rightly_and_few_wrongly_or_lost_in_silence(name):
    count = score(name)
    assert count["right"] >= 0.9 * count["orders"]
    assert count["tidy right"] >= 0.97 * count["tidy"]
    assert count["wrong"] <= 0.02 * count["orders"]
    assert count["silent"] <= 0.02 * count["messages"]
