"""The reader and the writer under a GM's own class table."""

from dataclasses import replace

import pytest

from factions.rules.classes import Stats
from factions.rules.world import Settings
from factions.text.founding import read_founding
from factions.text.names import Leads, Names
from factions.text.reading import read
from factions.text.writing import write_orders
from tests.support.factions.messages import names_at
from tests.support.factions.own_rules import NAMES

PEOPLE = {"Кабан": "Охранник", "Лысый": "Охранник", "Док": "Хакер", "Чиж": "Пацан", "Шрам": "gopokid"}
CLASSES = (*PEOPLE.values(), "Агент ФБР", "Агент ЦРУ", "Уличный вор", "guard", *NAMES)
TABLE = dict.fromkeys(CLASSES, Stats(10, 1, 1, 1, 1, recruits={"any": 4}))
POSITION = {"faction": "Завод", "kind": "mafia", "language": "ru", "characters": PEOPLE, "notebooks": []}
VIEW = names_at(POSITION | {"rivals": {}, "captives": {}, "knows": {}}).view
KNOWN = Names(replace(VIEW, settings=Settings("ru", TABLE)), Leads())


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("охранники грабят", ("rob", ["Кабан", "Лысый"], None)),
        ("оба охранника охраняют Дока", ("guard", ["Кабан", "Лысый"], "Док")),
        ("хакер вербует охранника", ("recruit", ["Док"], "Охранник")),
        ("Док вербует уличного вора", ("recruit", ["Док"], "Уличный вор")),
        ("Док вербует агента ЦРУ", ("recruit", ["Док"], "Агент ЦРУ")),
        ("пацан грабит", ("rob", ["Чиж"], None)),
        ("гопник грабит", ("rob", ["Шрам"], None)),
    ],
)
def test_a_games_own_classes_are_read_inflected(text, meant):
    reading = read(text, KNOWN)
    (order,) = reading.orders
    assert (order["do"], order["by"], order.get("class") or order.get("target")) == meant
    assert reading.unread == []


@pytest.mark.parametrize("text", ["Док вербует агента", "Док вербует бандита", "братва грабит"])
def test_a_class_that_is_ambiguous_or_not_in_the_table_is_never_guessed(text):
    reading = read(text, KNOWN)
    assert (reading.orders, len(reading.unread)) == ([], 1)


@pytest.mark.parametrize("language", ["en", "ru", "fa"])
def test_a_recruit_of_any_class_is_written_so_that_it_reads_back(language):
    for class_ in TABLE:
        text = write_orders([{"do": "recruit", "by": ["Док"], "class": class_}], language, KNOWN)
        assert [order["class"] for order in read(text, KNOWN).orders] == [class_]


def test_a_founding_buys_them():
    found = read_founding("мафия «Завод», 3 охранника, два уличных вора и хакер, 2 бандита", TABLE)
    assert (found.roster, found.unread) == ({"Охранник": 3, "Уличный вор": 2, "Хакер": 1}, ["2 бандита"])
