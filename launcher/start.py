"""What a double click does: install this folder's version if need be, start the site, and open it.

It runs before anything is installed, so it uses the standard library alone, and speaks two languages at once.
"""

import hashlib
import io
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent
#: The command that the docs give.
INSTALL = "tool install --python 3.13 --constraints constraints.txt --reinstall ."
#: Kept in the folder, so that starting from an older folder does not bring the older version back.
INSTALLED = FOLDER / "launcher" / "installed"
SOURCES = ("pyproject.toml", "constraints.txt", "hatch_build.py")
PACKAGES = ("dice", "factions", "gm", "locale", "mafia", "templates")
#: `uv run` names itself here.
UV = os.environ.get("UV", "uv")


def main() -> int:
    program, edition = _program(), _edition()
    is_current = program.exists() and INSTALLED.exists() and INSTALLED.read_bytes() == edition
    if program.exists() and _opens(program):
        if is_current:
            return 0
        _say(
            "The site is running. To install this version, close the site's window and start this again.",
            "Сайт уже работает. Чтобы установить эту версию, закройте окно сайта и повторите запуск.",
        )
        return 1
    if not (is_current or _install(edition)):
        return 1
    _say(
        "The site works while this window is open. The browser will open in a moment.",
        "Сайт работает, пока открыто это окно. Сейчас откроется браузер.",
    )
    return _serve(program)


def _program() -> Path:
    """By its whole path, since uv's folder of programs may not be on PATH."""
    asked = [UV, "tool", "dir", "--bin", "--color", "never"]
    folder = subprocess.check_output(asked, encoding="utf-8").strip()
    return Path(folder, "deathnote-gm.exe" if sys.platform == "win32" else "deathnote-gm")


def _edition() -> bytes:
    """Changes when a new version is unpacked over this one, but not with what installing builds."""
    inside = (path for name in PACKAGES for path in (FOLDER / name).rglob("*") if path.is_file())
    sources = (path for path in inside if path.suffix not in (".pyc", ".mo") and path.parent.name != "fonts")
    digest = hashlib.sha256()
    for path in (*(FOLDER / name for name in SOURCES), *sorted(sources)):
        digest.update(path.read_bytes())
    return digest.hexdigest().encode()


def _opens(program: Path) -> bool:
    """Whether the site runs already, in which case the browser now shows it."""
    return subprocess.call([program, "open"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) == 0


def _install(edition: bytes) -> bool:
    _say(
        "Installing. It needs the internet, and may take a few minutes.",
        "Идёт установка. Для неё нужен интернет, и она может занять несколько минут.",
    )
    if subprocess.call([UV, *INSTALL.split()], cwd=FOLDER):
        _say(
            "It could not be installed; the cause is above. Your games are untouched.",
            "Установить не удалось, причина указана выше. Ваши игры не пострадали.",
        )
        return False
    with suppress(OSError):
        INSTALLED.write_bytes(edition)
    return True


def _serve(program: Path) -> int:
    with subprocess.Popen([program, "serve", "--browser", *sys.argv[1:]]) as site:
        # Ctrl-C reaches the site too, which needs a moment to finish its task.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, lambda *_details: site.terminate())
        return site.wait()


def _say(english: str, russian: str) -> None:
    print(f"\n{english}\n{russian}\n", flush=True)


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    sys.exit(main())
