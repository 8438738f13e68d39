from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from factions.class_table import read_class_table
from gm.files.reading import BadFile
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
