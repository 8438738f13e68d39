"""What can be told of Windows and of other processors without one."""

import ast
import multiprocessing
import re
import tomllib
from concurrent.futures import ProcessPoolExecutor

import pytest
from packaging.requirements import Requirement

from factions.rules.world import Settings
from factions.simulator.series import Series
from tests.support.paths import ROOT

POSIX_MODULES = {"curses", "fcntl", "grp", "pty", "pwd", "readline", "resource", "syslog", "termios", "tty"}
POSIX_NAMES = re.compile(
    r"os\.(fork|get(e?[ug]id|loadavg|pg\w+)|set(sid|pg\w+|priority)|[fl]?chown|fchmod|killpg|lockf|mkfifo"
    r"|nice|sched_\w+|statvfs|sync|fdatasync|sysconf|uname|register_at_fork|O_(NONBLOCK|NOFOLLOW|DIRECTORY))"
    r"|signal\.(SIG(ALRM|CHLD|HUP|KILL|PIPE|QUIT|USR.)|alarm|pause|setitimer|pthread_\w+)"
    r"|socket\.(AF_UNIX|SO_REUSEPORT)|select\.e?poll|time\.tzset"
)
#: exFAT has none of these, and Windows keeps some for administrators.
LINKS = re.compile(r"os\.(sym)?link|.*\.(hardlink_to|symlink_to)")


def faults(source):
    guarded = {".".join(each) for each in re.findall(r'hasattr\((\w+), "(\w+)"\)', source)}
    for node in ast.walk(ast.parse(source)):
        if any(map(_is_unportable, set(_names(node)) - guarded)) or _takes_the_code_page(node):
            yield ast.unparse(node)
        if isinstance(node, ast.Constant) and re.search(r"%-[dmHI]|^/(tmp|dev|proc|etc)\b", str(node.value)):
            yield node.value


def _names(node):
    if isinstance(node, ast.Import):
        return [each.name for each in node.names]
    if isinstance(node, ast.ImportFrom):
        return [node.module or "", *(f"{node.module}.{each.name}" for each in node.names)]
    return [f"{getattr(node.value, 'id', '')}.{node.attr}"] if isinstance(node, ast.Attribute) else []


def _is_unportable(name):
    return name in POSIX_MODULES or POSIX_NAMES.fullmatch(name) or LINKS.fullmatch(name)


def _takes_the_code_page(node):
    """Whether it reads or writes text in the system's encoding, which on Windows is not UTF-8."""
    if not isinstance(node, ast.Call) or any(each.arg == "encoding" for each in node.keywords):
        return False
    method = getattr(node.func, "attr", "")
    modes = [each.value for each in node.args[:1] if isinstance(each, ast.Constant)]
    bare = not node.args and method == "open" and re.search("path|file|/", ast.unparse(node.func), re.I)
    opens_text = bare or (method == "open" and modes in (["r"], ["w"], ["a"], ["x"]))
    return opens_text or (method, len(node.args)) in (("read_text", 0), ("write_text", 1))


def test_the_product_uses_nothing_that_windows_or_exfat_lacks():
    packages = ("dice", "factions", "gm", "launcher", "mafia")
    paths = [ROOT / "hatch_build.py", *(path for name in packages for path in (ROOT / name).rglob("*.py"))]
    assert [(path.name, fault) for path in paths for fault in faults(path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    "line",
    [
        "import fcntl",
        "from os import getuid",
        "signal.signal(signal.SIGHUP, stop)",
        "path.hardlink_to(draft)",
        "path.read_text()",
        "path.open('w')",
        "f'{now:%-d}'",
    ],
)
def test_each_kind_of_fault_is_found(line):
    assert list(faults(line))


@pytest.mark.parametrize(
    ("system", "machine", "has_a_wheel"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "arm64", True),
        ("win32", "AMD64", True),
        ("win32", "ARM64", False),
        ("win32", "x86", False),
        ("linux", "armv7l", False),
    ],
)
def test_postgresqls_compiled_driver_is_asked_for_only_where_it_exists(system, machine, has_a_wheel):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    [driver] = [each for each in map(Requirement, listed) if "binary" in each.extras]
    assert driver.marker.evaluate({"sys_platform": system, "platform_machine": machine}) is has_a_wheel


def test_a_series_can_be_played_in_a_process_that_was_not_forked(tmp_path):
    """As on Windows, macOS and Python 3.14, where Django is not set up in it and `simulate` would hang."""
    series = Series("a", 1, Settings(turn_limit=1), tmp_path)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(series.play, 1).result().turns == 1
