from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm.files.reading import BadFile
from tests.support.factions.class_tables import read_class_table
from tests.support.factions.house_table import HOUSE_TABLE, PLAIN, RUSSIAN

PERSIAN = """\
رده،قيمت،زور،سرقت،تحقیق،حامی یابی
لات،۲۰،۱،۱،۰،۰
هوادار،٣٠،٢،٠،٢،٠
مريد،۴۰٫۰،۲،۱،۴،۰
راهزن،\u200f۴۵،۴،۲،۰،۰
مبارز،۴۰،۵،۰،۰،۰
مهندس،۶۰،۴،۱،۲،۰
تحلیل\u200cگر،۷۰،۱،۰،۸،۱
"""
SPELLINGS = {
    "Persian spreadsheet": PERSIAN,
    "plain": PLAIN,
    "Russian spreadsheet": RUSSIAN,
    "semicolons": PLAIN.replace(",", ";"),
    "tabs": PLAIN.replace(",", "\t"),
    "spaced capitals": PLAIN.replace(",", " , ").upper(),
    "decimal point": PLAIN.replace(",20,", ",20.0,"),
    "exponent": PLAIN.replace(",20,", ",2.0E+01,"),
    "quoted decimal comma": PLAIN.replace(",20,", ',"20,00",'),
    "comments": f"# class, price and dice\n{PLAIN}# checked, twice\n",
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_a_table_reads_the_same_however_it_is_laid_out(text):
    assert read_class_table(text) == HOUSE_TABLE


def test_a_space_may_set_thousands_apart():
    assert read_class_table(PLAIN.replace(",70,", ",1\N{NO-BREAK SPACE}500,"))["analyst"].price == 1500


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (PLAIN.splitlines()[0], "", "no header row"),
        (",force", ",might", "row 1: the header has no column for force"),
        ("sponsors", "sponsors,Цена", "row 1: columns 2 and 7 are both price"),
        (PLAIN.partition("\n")[2], "", "no class below the header in row 1"),
        ("bandit", "Боец", "row 6: fighter is already in row 5"),
        ("bandit", "any", "row 5: a class cannot be called 'any'"),
        (",20,", ",0,", "row 2: price is '0', but must be a whole number from 1 to 10000"),
        (",20,", ",10001,", "row 2: price is '10001'"),
        (",20,", ",20.5,", "row 2: price is '20.5'"),
        (",20,", ",1.000,", "row 2: price '1.000' could mean thousands or decimals"),
        (",20,", ",20,00,", "row 2: more cells than the header"),
        (",8,1", ",101,1", "row 8: investigation is '101', but must be a whole number from 0 to 100"),
        (",8,1", ",-1,1", "row 8: investigation is '-1'"),
        (",8,1", ",8", "row 8: sponsors is empty"),
    ],
)
def test_a_wrong_or_ambiguous_table_is_refused_with_row_and_cause(old, new, message):
    with pytest.raises(BadFile, match=message):
        read_class_table(PLAIN.replace(old, new))


@given(st.integers(0, len(PLAIN)), st.integers(0, len(PLAIN)), st.text() | st.text(',;\t"\r\n0.- '))
def test_any_text_is_either_read_or_refused(start, end, patch):
    with suppress(BadFile):
        read_class_table(PLAIN[:start] + patch + PLAIN[end:])


OWN = """\
class;price;force;robbery;investigation;sponsors;kinds;recruits;defence;traits
bandit;45;4;2;0;0;;;;
Агент 007;60;2;0;5;0;;;;
"""


def own(column, cell):
    header, bandit, agent = (line.split(";") for line in OWN.splitlines())
    agent[header.index(column)] = f'"{cell}"'
    return read_class_table("\n".join(map(";".join, (header, bandit, agent))))


@pytest.mark.parametrize(
    ("column", "cell", "value"),
    [
        ("kinds", "police sect", ("sect", "police")),
        ("kinds", "Мафия и полиция", ("mafia", "police")),
        ("kinds", "все", ("sect", "mafia", "police")),
        ("kinds", "none", ()),
        ("recruits", "any 4", {"any": 4}),
        ("recruits", "Бандит на 6+; агент 007: 10", {"bandit": 6, "Агент 007": 10}),
        ("recruits", "Агент 007, bandit (۵+)", {"bandit": 5, "Агент 007": 5}),
        ("recruits", "—", {}),
        ("defence", "0", 0),
        ("defence", "сила", None),
        ("traits", "killer, SAFE", ("safe", "killer")),
        ("traits", "нет", ()),
    ],
)
def test_a_cell_of_words_is_read_as_people_write_it(column, cell, value):
    assert getattr(own(column, cell)["Агент 007"], column) == value


@pytest.mark.parametrize(
    ("column", "cell", "message"),
    [
        ("kinds", "yakuza", "row 3: kinds has 'yakuza', but must be any of sect, mafia, police"),
        ("recruits", "gopokid 5", "row 3: recruits names 'gopokid', but the table has no such class"),
        ("recruits", "bandit", "row 3: recruits has no face for 'bandit'"),
        ("recruits", "Агент 007", "row 3: recruits has no face for 'Агент 007'"),
        ("recruits", "bandit 11", "row 3: recruits has 'bandit 11', but a face must be from 1 to 10"),
        ("recruits", "bandit 0", "a face must be from 1 to 10"),
        ("recruits", "bandit 5, бандит 6", "row 3: recruits names 'bandit' twice"),
        ("defence", "-1", "row 3: defence is '-1', but must be a whole number from 0 to 100"),
        ("traits", "safe none", "row 3: traits has 'none'"),
        ("class", "", "row 3: the class has no name"),
        ("class", "x" * 41, "row 3: class is longer than 40 characters"),
        ("class", "=1+1", "row 3: a class cannot be called '=1\\+1'"),
    ],
)
def test_a_bad_cell_of_words_is_refused_with_row_and_cause(column, cell, message):
    with pytest.raises(BadFile, match=message):
        own(column, cell)


def test_an_authors_class_recruits_only_whom_the_table_has():
    assert read_class_table(OWN)["bandit"].recruits == {"bandit": 6}


def test_a_table_has_up_to_20_classes():
    rows = [PLAIN.split()[0], *(f"class {number},1,1,1,1,1" for number in range(21))]
    assert len(read_class_table("\n".join(rows[:-1]))) == 20
    with pytest.raises(BadFile, match="row 22: a table has at most 20 classes"):
        read_class_table("\n".join(rows))


def test_brackets_are_a_note_unless_they_tell_two_rows_apart():
    assert read_class_table(PLAIN.replace("bandit", "bandit (thug)")) == HOUSE_TABLE
    assert read_class_table(f"{PLAIN}fighter (elite),90,9,0,0,0").keys() - HOUSE_TABLE.keys() == {
        "fighter (elite)"
    }
