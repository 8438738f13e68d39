"""Lists of players as people paste them."""

import re

import pytest
from django.core.exceptions import ValidationError

from mafia.web.live.lists import Reading, read_list

THREE = ["Owl", "Red Fox", "Lynx"]


@pytest.mark.parametrize(
    "pasted",
    [
        "\ufeff Owl \r\n\r\nRed  Fox\nLynx\n",
        "1. Owl\n2) Red Fox\n3 Lynx",
        "1-Owl\n2 — Red Fox\n3.Lynx",
        "№1 Owl\n#2 Red Fox\n(3) Lynx",
        "1Owl\n2Red Fox\n3Lynx",
        "\u200f۱- Owl\n۲. Red Fox\n٣) Lynx",
        "1️⃣ Owl\n2️⃣Red Fox\n③ Lynx",
        "3. Lynx\n1. Owl\n2. Red Fox",
        "- Owl\n•Red Fox\n* Lynx",
        "✅ Owl\n🦊Red Fox ❤️\nLynx 👍🏽",
        "@Owl\nRed Fox @fox_tg\nLynx (@lynx)",
        "1. Owl (опоздаю)\n2. Red Fox - к 19:30\n3. Lynx, late",
        '"Owl"\n"Red Fox"\n"Lynx"',
        "Owl, Red Fox and Lynx.",
        "Owl، Red Fox، Lynx",
        "Owl,\nRed Fox,\nLynx",
        "Owl\tRed Fox\tLynx",
        "1. Owl, 2. Red Fox, 3. Lynx",
        "1. Owl\t3. Lynx\n2. Red Fox",
        "1\tOwl\t300\n2\tRed Fox\t\n3\tLynx\t0",
        '"1";"Owl"\n"2";"Red Fox"\n"3";"Lynx"',
    ],
)
def test_names_are_read_as_people_paste_them(pasted):
    assert read_list(pasted) == Reading(THREE)


@pytest.mark.parametrize(
    ("pasted", "left_out"),
    [
        ("Players:\nOwl\nRed Fox\nLynx", ["Players:"]),
        ("🎭 Мафия, пятница 19:00\n\nOwl\nRed Fox\nLynx\nИтого: 3", ["🎭 Мафия, пятница 19:00", "Итого: 3"]),
        ("4 spots\n1. Owl\n2. Red Fox\n3. Lynx\n4.", ["4 spots", "4."]),
        ("```csv\nSpring cup\nName\nOwl\nRed Fox\nLynx\n```", ["```csv", "Spring cup", "Name", "```"]),
        ("12.05\nOwl\nRed Fox\nLynx", ["12.05"]),
        ("1 мая\nOwl\nRed Fox\nLynx", ["1 мая"]),
        ("Come along\n- Owl\n- Red Fox\n- Lynx", ["Come along"]),
        ("Играют: Owl, Red Fox и Lynx\nЗапас: Hare, Crow", ["Играют:", "Запас: Hare, Crow"]),
        (
            "Ведущий: Crow\n1. Owl\n2. Red Fox\n3. Lynx\n\nРезерв\n1. Hare",
            ["Ведущий: Crow", "Резерв", "1. Hare"],
        ),
        ("1. Owl\n2. Red Fox\n3. Lynx\n4. Hare (резерв)\n5. Crow ❌", ["4. Hare (резерв)", "5. Crow ❌"]),
        ("№\tГород\tНик\n1\tOmsk\tOwl\n2\tTver\tRed Fox\n3\t\tLynx", ["№ Город Ник"]),
        ("Имя\tНик\nAnn\tOwl\nBob\tRed Fox\nEve\tLynx", ["Имя Ник"]),
    ],
)
def test_lines_that_seat_nobody_are_listed(pasted, left_out):
    assert read_list(pasted) == Reading(THREE, left_out)


@pytest.mark.parametrize("numbers", ["124", "122", "111"])
def test_numbers_that_are_not_the_seats_are_pointed_out(numbers):
    pasted = "\n".join(f"{number}. {name}" for number, name in zip(numbers, THREE, strict=True))
    assert read_list(pasted) == Reading(THREE, renumbered=True)


def test_an_odd_name_stays_whole():
    odd = ["007", "50 Cent", "2Pac", "2-Face", "7", "❤️", "Owl (big)", "Mr. X", "Friday"]
    assert read_list("\n".join(odd)).names == odd
    assert read_list("\n".join(f"{seat}. {name}" for seat, name in enumerate(odd, 1))).names == odd
    known = ["Friday", "Owl 🦉", "@fox", "Lynx, Jr", "Reserve"]
    assert read_list("\n".join(known), known).names == known


@pytest.mark.parametrize(
    ("pasted", "why"),
    [
        ("1. Owl\nFox\n3. Lynx", "does not fit the list: Fox"),
        ("Owl\n2. Fox\n3. Lynx", "does not fit the list: Owl"),
        ("- Owl\n- Fox\n\nLynx", "does not fit the list: Lynx"),
        ("1. Owl\n2. Fox\n1. Lynx", "go back at this line: 1. Lynx"),
        ("Owl\nFox, Hare\nLynx", "one name on this line: Fox, Hare"),
        ("Owl\nFox\tHare\nLynx", "one name on this line: Fox"),
        ("Owl\nFox +1\nLynx", "one name on this line: Fox +1"),
        ("Owl\nTable 2:\nLynx", "one name on this line: Table 2:"),
        ("Ник\nOwl\nFox", "Is “Ник” a heading or a player?"),
        ('"Red\nFox"\nOwl', 'one name on this line: "Red'),
        ("Owl\tOmsk\nFox\tTver", "Which of these is the name: Owl | Omsk"),
    ],
)
def test_what_could_be_read_two_ways_is_refused(pasted, why):
    with pytest.raises(ValidationError, match=re.escape(why)):
        read_list(pasted)
