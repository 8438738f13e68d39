"""Reading the files that people hand to a command or a page, however their editor saved them."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from charset_normalizer import from_bytes

from gm.contract.limits import MAX_BYTES, MAX_DEPTH

# tomllib takes quadratic time over a dotted key, so an endless one is refused before it is parsed.
_MAX_DOTS = 200
# tomllib keeps nearly a kilobyte for each part of a dotted key.
_MAX_DOTS_IN_ALL = 100_000

#: Without such a list, a short table in Windows-1251 can read as Chinese.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1251"]
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f]")
_TOO_DEEP = f"lists or tables are nested more than {MAX_DEPTH} deep"

_QUOTED_OR_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*"|'[^']*'|#.*""")
#: Likely causes of a syntax error, by what its line holds outside strings and comments.
_HINTS = (
    (r"^```", "remove the ``` lines that a chat or forum puts around code"),
    (r"[“”„«»‘’]", 'replace the curly quotes with straight ones (")'),
    (r"[^\S \t]|[\u200b-\u200f\u2060\ufeff]", "the line has a non-breaking or invisible space; retype it"),
    (r"[^\x00-\x7f]", 'a key or text with non-Latin letters needs quotes, as in "Тень" = "follower"'),
    (r"(?:^|[\[{,.])[ \t]*[\w-]+(?: +[\w-]+)+[ \t]*[=.\]]", 'a key with a space needs quotes: "Red Fox"'),
)


class BadFile(Exception):
    """A file cannot be used. The message gives the place in it and the cause; the caller adds its name."""

    def __init__(self, cause: str, **parts: object) -> None:
        """`parts` fill the blanks of `cause`. They are kept apart so that a page can translate it."""
        super().__init__(cause % parts if parts else cause)
        self.cause, self.parts = cause, parts


class EmptyFile(BadFile):
    pass


def _(cause: str) -> str:
    """Marks a cause for the catalogue, and leaves it in English."""
    return cause


_NOT_TEXT = _("this is not a text file; save it as plain text in UTF-8")


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        # Windows reports opening a folder as a lack of permission.
        if path.is_dir():
            raise BadFile("this is a folder, not a file")
        with path.open("rb") as file:
            yield file
    except FileNotFoundError:
        raise BadFile("there is no such file") from None
    except OSError as error:
        raise BadFile(f"the file cannot be read: {error.strerror}") from None


def read_text(path: Path) -> str:
    with opened(path) as file:
        return text_of(file)


def check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise BadFile(_("the file is too large: the limit is %(limit)s MB"), limit=MAX_BYTES // 10**6)


def text_of(file: IO[bytes]) -> str:
    """The file's text, without a byte order mark and with every line ending in "\\n"."""
    raw = file.read(MAX_BYTES + 1)
    check_bytes(len(raw))
    # The likeliest reading is first, but a few Persian words in UTF-8 can score worse than their nonsense.
    readings = from_bytes(raw, cp_isolation=_ENCODINGS)
    decoded = min(readings, key=lambda each: each.encoding != "utf_8", default=None)
    # Some tools add a second byte order mark, and DOS tools end a file with Ctrl-Z.
    text = str(decoded).lstrip("\ufeff").rstrip("\x1a")
    if decoded is None or _CONTROLS.search(text):
        raise BadFile(_NOT_TEXT)
    if not text.strip():
        raise EmptyFile(_("the file is empty"))
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    lines = text.rstrip().split("\n")
    for number, line in enumerate(lines, 1):
        if line.count(".") > _MAX_DOTS:
            raise BadFile(f"line {number}: more than {_MAX_DOTS} dots; shorten or split the line")
    if text.count(".") > _MAX_DOTS_IN_ALL:
        raise BadFile(f"the file has more than {_MAX_DOTS_IN_ALL} dots; put dotted keys under a heading")
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadFile(_syntax_message(str(error), lines)) from None
    except RecursionError:
        raise BadFile(_TOO_DEEP) from None
    except ValueError:
        raise BadFile("a number has thousands of digits") from None
    _check_depth(data, MAX_DEPTH)
    return data


def _syntax_message(error: str, lines: list[str]) -> str:
    # Before Python 3.14 the position is only in the message. "At end of document" has no number.
    cause, _, where = error.rpartition(" (at ")
    found = re.match(r"line (\d+)", where)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    bare = _QUOTED_OR_COMMENT.sub('""', lines[number - 1][:2000])
    hint = next((f"; {hint}" for pattern, hint in _HINTS if re.search(pattern, bare)), "")
    return f"line {number}: not valid TOML ({cause or error}){hint}"


def _check_depth(value: object, left: int) -> None:
    if not isinstance(value, dict | list):
        return
    if not left:
        raise BadFile(_TOO_DEEP)
    for inner in value.values() if isinstance(value, dict) else value:
        _check_depth(inner, left - 1)
