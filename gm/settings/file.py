"""The settings file: lines of NAME = value, which a person and the owner's page both edit."""

import re
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from gm.files.reading import BadFile, EmptyFile, read_text

NAME = "settings.txt"
#: All that it may set, each with an example.
EXAMPLES = {
    "PORT": "8000",
    "BASE_URL": "https://games.example.org",
    "SPARE_URL": "https://old.example.org",
    "PROXY_COUNT": "1",
    "LOCAL_NETWORK": "yes",
    "LOCAL_ADAPTER": "wlan0",
    "SIGN_UP": "open",
    "RUN_GAMES": "chosen",
    "EMAIL_URL": "smtp+tls://user:password@smtp.example.org:587",
    "EMAIL_FROM": "games@example.org",
    "RESET_BY_MAIL": "yes",
    "TELEGRAM_BOT_TOKEN": "123456:ABC-def",
    "TELEGRAM_BOT_NAME": "@example_bot",
    "TELEGRAM_API_URL": "https://api.telegram.org",
    "TELEGRAM_PROXY": "socks5://user:password@proxy.example.org:1080",
}
_ONLY_VARIABLES = ("DATA_DIR", "DATABASE_URL", "REDIS_URL")
_HEADING = "# Death Note GM. One NAME = value a line. A line that starts with # is skipped."
#: The value is in quotes of any kind or bare, and a comment may follow it.
_SETTING = re.compile(r"""(\w+)\s*=\s*(?:["'“„«‘](.*)["'”“»’]|#.*|(.*?))(?:\s+#.*)?""")


@dataclass(frozen=True)
class Line:
    number: int
    value: str


def read(path: Path) -> dict[str, Line]:
    return _parse(path, _lines(path))


def _lines(path: Path) -> list[str]:
    try:
        return read_text(path).rstrip().split("\n") if path.exists() else []
    except EmptyFile:
        return []
    except BadFile as error:
        raise ImproperlyConfigured(f"{path}: {error}.") from None


def _parse(path: Path, lines: list[str]) -> dict[str, Line]:
    found: dict[str, Line] = {}
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or line.startswith("#"):
            continue
        setting = _SETTING.fullmatch(line)
        name, value = (setting[1].upper(), setting[2] or setting[3] or "") if setting else ("", "")
        if fault := _fault(name, found):
            raise ImproperlyConfigured(f"{path}, line {number}: {fault}")
        found[name] = Line(number, value.strip())
    return found


def _fault(name: str, earlier: Mapping[str, Line]) -> str:
    """The line is never quoted, since it may hold a password."""
    if not name:
        return "write NAME = value, or start the line with #."
    if name in earlier:
        return f"{name} is already set on line {earlier[name].number}. Keep one of the two."
    if name in _ONLY_VARIABLES:
        return f"{name} can only be a variable."
    if name not in EXAMPLES:
        near = get_close_matches(name, EXAMPLES, 1)
        return "there is no such setting." + (f" Did you mean {near[0]}?" if near else "")
    return ""


def begin(path: Path) -> None:
    """Leave a file of examples for a person to find. The site runs without one."""
    if not path.exists():
        with suppress(OSError):
            _store(path, [_HEADING, "", *(f"# {name} = {value}" for name, value in EXAMPLES.items())])


def write(path: Path, changes: Mapping[str, str]) -> None:
    """Every other line stays as it is. An empty value removes its line."""
    lines = _lines(path) or [_HEADING]
    places = {name: line.number - 1 for name, line in _parse(path, lines).items()}
    edited = dict(enumerate(lines))
    for extra, (name, value) in enumerate(changes.items(), len(lines)):
        if value:
            plain = value[0].isalnum() and "#" not in value
            edited[places.get(name, extra)] = f"{name} = {value}" if plain else f'{name} = "{value}"'
        else:
            edited.pop(places.get(name, extra), None)
    _store(path, list(edited.values()))


def _store(path: Path, lines: list[str]) -> None:
    with tempfile.TemporaryDirectory(dir=path.parent, prefix="unfinished-") as folder:
        draft = Path(folder, NAME)
        draft.touch(mode=0o600)
        # Without the byte order mark, an older Notepad takes it for the system's code page.
        draft.write_text("\n".join(lines) + "\n", encoding="utf-8-sig")
        draft.replace(path)
