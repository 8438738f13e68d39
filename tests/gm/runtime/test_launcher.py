"""The files to double-click. uv is a stand-in, which installs this checkout and notes that it did."""

import os
import shlex
import shutil
import signal
import sys

import pytest

from launcher.start import INSTALL, SOURCES
from tests.support.hosting.outside import PASSWORD, Visitor, run
from tests.support.hosting.sites import empty_site
from tests.support.paths import ROOT
from tests.support.servers import environment, healthy, started

SPARE_MACHINE = [sys.executable, "-m", "tests.support.hosting.spare_machine"]
UV = f"""#!/bin/sh
case "$1 $2" in
    "run --no-project") shift 4; exec "{sys.executable}" "$@";;
    "tool dir") echo "$HOME";;
    *) [ -z "$OFFLINE" ] && echo "$*" >> "$HOME/installs" && cp "$HOME/program" "$HOME/deathnote-gm";;
esac
"""


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o700)


def lines(path):
    return path.read_text().splitlines() if path.exists() else []


@pytest.fixture
def home(tmp_path):
    home = tmp_path / "Ягами Лайт (2)"
    shutil.copytree(ROOT / "launcher", home / "игра" / "launcher", ignore=shutil.ignore_patterns("installed"))
    for name in (*SOURCES, "start-linux.sh", "start-macos.command"):
        shutil.copy(ROOT / name, home / "игра")
    script(home / ".local/bin/uv", UV)
    script(home / "program", f'#!/bin/sh\nexec {shlex.join(SPARE_MACHINE)} "$@"')
    script(tmp_path / "bin/browser", '#!/bin/sh\necho "$1" >> "$HOME/shown"')
    for name in ("sh", "dirname", "cp"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    return home


@pytest.fixture
def env(home):
    own = {"HOME": home, "PATH": home.parent / "bin", "UV": "uv", "BROWSER": "browser", "PYTHONPATH": ROOT}
    return environment(home / "данные", DISPLAY="", WAYLAND_DISPLAY="", **own)


def click(home, env):
    return run([str(home / "игра/start-macos.command")], env, cwd=os.sep, input="\n")


def test_without_uv_it_says_how_to_get_it_and_waits(home, env):
    (home / ".local/bin/uv").unlink()
    done = click(home, env)
    assert done.returncode == 1
    assert all(words in done.stdout for words in ("Нужна программа uv", "install.sh", "Press Enter"))


def test_a_failed_install_is_told_and_is_not_remembered(home, env):
    done = click(home, env | {"OFFLINE": "yes"})
    assert (done.returncode, done.stderr) == (1, "")
    assert "could not be installed" in done.stdout and "Press Enter" in done.stdout
    assert not (home / "игра/launcher/installed").exists()


def test_it_installs_again_only_for_a_new_version_and_never_under_a_running_site(home, env):
    script(home / "program", '#!/bin/sh\n[ "$1" = serve ] || [ -n "$RUNNING" ]')
    script(home / "игра/gm/cli.py", "old")
    assert [click(home, env).returncode for _ in range(2)] == [0, 0]
    script(home / "игра/gm/cli.py", "new")
    assert "close the site's window" in click(home, env | {"RUNNING": "yes"}).stdout
    assert lines(home / "installs") == [INSTALL]
    assert click(home, env).returncode == 0
    assert lines(home / "installs") == [INSTALL] * 2


@pytest.mark.slow
def test_a_click_starts_the_site_on_a_spare_machine_and_a_second_only_opens_it(home, env):
    empty_site(home / "данные")
    env |= {"PYTHONIOENCODING": "cp1252"}
    with started([str(home / "игра/start-linux.sh")], env, start_new_session=True) as window:
        try:
            window.wait_until(lambda: healthy(env["PORT"]) and lines(home / "shown"))
            assert click(home, env).returncode == 0
            first, second = lines(home / "shown")
            assert first.startswith(f"{window.url}/set-up/")
            assert Visitor(window).post(second, username="Рюк", password=PASSWORD).status == 302
            assert run([*SPARE_MACHINE, "backup"], env).returncode == 0
        finally:
            # Ctrl-C, which goes to every process of the window.
            os.killpg(window.popen.pid, signal.SIGINT)
        assert window.popen.wait() in (0, -signal.SIGINT)
        assert "Traceback" not in window.output()


@pytest.mark.slow
def test_postgresql_without_its_driver_says_what_to_install(tmp_path):
    env = environment(tmp_path, DATABASE_URL="postgres:///none")
    done = run([*SPARE_MACHINE, "serve"], env)
    assert done.returncode == 1
    assert "libpq" in done.stderr and "Traceback" not in done.stderr


def test_the_windows_launcher_is_stored_as_cmd_needs_it():
    first, *others = (ROOT / "start-windows.cmd").read_bytes().split(b"\r\n")
    assert first == b"@echo off"
    assert not any(b"\n" in line for line in others)
    assert all(line.isascii() for line in others[: others.index(b"chcp 65001 >nul")])
    # A bracket in a message would end the block that holds it.
    assert not any(b")" in line for line in others if line.strip().startswith(b"echo"))


@pytest.mark.parametrize("page", ["docs/hosting.md", "docs/hosting.ru.md"])
def test_the_docs_give_the_launchers_own_command(page):
    assert f"    uv {INSTALL}\n" in (ROOT / page).read_text("utf-8")
