"""The rulebook in the product."""

import re

import pytest

from factions.rules.plan import ORDERS
from tests.support.rulebook import rulebook


def house_marks(page):
    """How many house rulings are marked under each anchor, in the order of the page."""
    parts = re.split(r'id="(rule-[\d.]+)"', page.html)[1:]
    return [
        (anchor, text.count('class="house"')) for anchor, text in zip(parts[::2], parts[1::2], strict=True)
    ]


def test_all_languages_have_the_same_anchors_and_house_rulings_and_no_dead_link(cast):
    english, russian, persian = pages = [rulebook(cast, language) for language in ("en", "ru", "fa")]
    assert [page.texts("h1") for page in pages] == [["Rules"], ["Правила"], ["قوانین"]]
    assert house_marks(english) == house_marks(russian) == house_marks(persian)
    assert [anchor for anchor, _marks in house_marks(english) if "." not in anchor] == [
        f"rule-{number}" for number in range(1, 14)
    ]
    assert dict(house_marks(english))["rule-10.4"]
    for page in pages:
        assert {link[1:] for link in page.links if link.startswith("#")} <= page.ids


def test_every_order_form_links_to_a_rule_that_exists(playing):
    anchors, start = rulebook(playing).ids, f"{playing.url}rules/#"
    linked = {}
    for path in ("standing/", *(f"orders/{do}/" for do in ORDERS)):
        (linked[path],) = (each.removeprefix(start) for each in playing.page(path).links if start in each)
    assert set(linked.values()) <= anchors
    assert (linked["orders/rob/"], linked["orders/write/"]) == ("rule-3.3", "rule-8.3")


@pytest.mark.parametrize("language", ["en", "ru", "fa"])
def test_it_shows_this_games_table_and_settings(cast, language):
    def numbers():
        return set(re.findall(r"\d+", rulebook(cast, language).text)) & {
            "123",
            "77",
            "88",
            "33",
            "444",
            "234",
        }

    assert numbers() == set()
    changes = {"bandit_price": 123, "bandit_force": 77, "informers_from": 88, "informers_every": 33}
    entered = {
        f"rules-{name}": value
        for name, value in (changes | {"turn_limit": 444, "informers_crowd": 234}).items()
    }
    cast.gm.get(f"{cast.url}settings/").form().send(**entered)
    assert numbers() == {"123", "77", "88", "33", "444", "234"}
    cast.gm.get(f"{cast.url}settings/").form().send(**{"rules-informers": False})
    assert numbers() == {"123", "77", "444"}
