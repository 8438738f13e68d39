import codecs
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm.contract.limits import MAX_BYTES
from gm.files.reading import BadFile, read_text, read_toml

TEXT = 'seed = "Пётр и Её тень"\ncoins = 5\n'


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("userfiles") / "file"

    def save(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251"]
)
def test_a_file_reads_the_same_however_it_was_saved(saved, encoding, line_end):
    path = saved(TEXT.replace("\n", line_end).encode(encoding))
    assert read_text(path) == TEXT
    assert read_toml(path) == {"seed": "Пётр и Её тень", "coins": 5}


def test_one_persian_word_in_utf_8_is_not_taken_for_windows_1251(saved):
    assert read_text(saved("# نادر\ncoins = 5 #\n")) == "# نادر\ncoins = 5 #\n"


def test_a_missing_file_and_a_folder_are_told_apart(tmp_path):
    with pytest.raises(BadFile, match="no such file"):
        read_text(tmp_path / "absent.toml")
    with pytest.raises(BadFile, match="folder"):
        read_text(tmp_path)


UNREADABLE = {
    "empty": (b"", "empty"),
    "blank": (codecs.BOM_UTF8 + b" \r\n", "empty"),
    "xlsx": (b"PK\x03\x04\x14\x00", "not a text file"),
    "xls": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\x00", "not a text file"),
    "picture": (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not a text file"),
    "cut UTF-16": (TEXT.encode("utf-16")[:-1], "not a text file"),
    "damaged UTF-8": ("класс;цена\nгопокид;10\n".encode() + b"\xff", "save it as plain text in UTF-8"),
    "huge": (b"#" * (MAX_BYTES + 1), "too large"),
    "deep": ("a = " + "[" * 50 + "]" * 50, "nested"),
    "bottomless": ("a = " + "[" * 100_000, "nested"),
    "endless key": ("a." * 100_000 + "a = 1", "line 1: more than 200 dots"),
    "endless number": ("a = " + "9" * 10_000, "digits"),
}


@pytest.mark.parametrize(("content", "cause"), UNREADABLE.values(), ids=UNREADABLE)
def test_an_unreadable_file_is_refused_with_its_cause(saved, content, cause):
    with pytest.raises(BadFile, match=cause):
        read_toml(saved(content))


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("kind = “sect”", "curly quotes"),
        ("```toml", "remove the ``` lines"),
        ("kind = «sect»", "curly quotes"),
        ('kind = "sect”', "curly quotes"),
        ("[factions.Секта]", "non-Latin letters needs quotes"),
        ('characters = { Тень = "follower" }', "non-Latin letters needs quotes"),
        ("[factions.Red Clan]", "key with a space"),
        ('characters = { Kid = "gopokid", Red Fox = "bandit" }', "key with a space"),
        ("coins\N{NO-BREAK SPACE}= 5", "non-breaking"),
    ],
)
def test_a_syntax_error_names_its_line_and_likely_cause(saved, line, hint):
    with pytest.raises(BadFile, match=f"^line 2: .*{hint}"):
        read_toml(saved(f"a = 1\n{line}\nb = 2\n"))


def test_what_is_inside_strings_and_comments_draws_no_hint(saved):
    with pytest.raises(BadFile, match=r"^line 1: [^;]*$"):
        read_toml(saved('a = "«Тень»" 5 # две тени'))


def test_a_list_left_open_is_reported_at_the_last_line(saved):
    with pytest.raises(BadFile, match=r"^line 2: "):
        read_toml(saved("a = [\n1,\n\n"))


@given(st.binary() | st.text() | st.text('ab =[]{}",.\n#\\1я“'))
def test_any_content_is_either_read_or_refused(saved, content):
    with suppress(BadFile):
        read_toml(saved(content))
