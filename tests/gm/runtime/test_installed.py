"""The program as a user installs it, outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
from itertools import cycle
from pathlib import Path

import pytest

from tests.support.hosting.outside import PASSWORD, SCENARIO, Visitor, links, run
from tests.support.paths import FIXTURES, ROOT
from tests.support.servers import environment, healthy, started

pytestmark = pytest.mark.slow


BUILT = shutil.ignore_patterns("__pycache__", "*.mo", "fonts")
PACKAGES = [path.parent.name for path in ROOT.glob("*/__init__.py") if path.parent.name != "benchmarks"]
DATA = "Library/Application Support" if sys.platform == "darwin" else ".local/share"


def succeed(*argv, env=None, **options):
    done = run([str(each) for each in argv], env or dict(os.environ), **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def files(folder):
    found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in found if "__pycache__" not in path.parts}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """What .dockerignore lets into the image, with no translation or font built yet."""
    folder = tmp_path_factory.mktemp("source")
    for name in re.findall("^!(.+)", (ROOT / ".dockerignore").read_text(), re.M):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=BUILT)
        else:
            shutil.copy(ROOT / name, folder)
    return folder


def build(source, target, folder):
    succeed(sys.executable, "-m", "hatchling", "build", "-t", target, "-d", folder, cwd=source)
    return next(folder.iterdir())


@pytest.fixture
def user(tmp_path):
    """The environment of somebody with an empty home, who has set nothing."""
    for name in ("home", "current"):
        (tmp_path / name).mkdir()
    return environment("", HOME=tmp_path / "home", XDG_DATA_HOME="", PYTHONPATH="")


def see_the_site(server):
    server.wait_until(lambda: healthy(server.env["PORT"]))
    visitor = Visitor(server, {"Accept-Language": "ru"})
    page = visitor.get("/sign-in/").text
    assert "<h1>Войти</h1>" in page
    assert 'href="/static/gm/site.css"' in page
    api_docs = visitor.get("/api/v1/docs/").text
    assert "/static/drf_spectacular_sidecar/" in api_docs
    for asset in re.findall('"(/static/[^"]+)"', page + api_docs):
        assert visitor.get(asset).status == 200
    font = re.findall(r'url\("(.+?)"', visitor.get("/static/gm/look.css").text)[0]
    assert visitor.head(f"/static/gm/{font}").status == 200
    assert "<svg" in visitor.get("/faces/lorelei/0123456789abcdef.svg").text
    assert "<h1>ورود</h1>" in Visitor(server, {"Accept-Language": "fa"}).get("/sign-in/").text


def test_the_wheel_is_whole_serves_in_russian_and_writes_only_in_the_users_data_folder(
    source, user, tmp_path
):
    wheel, target = build(source, "wheel", tmp_path / "dist"), tmp_path / "installed"
    flags = ["--no-deps", "--no-index", "--no-compile", "--disable-pip-version-check", "--target", target]
    succeed(sys.executable, "-m", "pip", "install", *flags, wheel)
    installed = files(target)
    # The libraries' environment can reach the checkout too, which would hide a missing package.
    for name in PACKAGES:
        assert files(ROOT / name) <= files(target / name)
    assert files(target / "gm/templates") == files(ROOT / "templates")

    env = user | {"PYTHONPATH": str(target)}
    with started([str(target / "bin/deathnote-gm"), "serve"], env, cwd=tmp_path / "current") as server:
        see_the_site(server)
    assert (files(target), files(tmp_path / "current")) == (installed, set())
    assert {path.parent for path in files(tmp_path / "home")} == {Path(DATA, "deathnote-gm")}


def pythons():
    """One of each supported version that this machine has, the oldest and the newest first."""
    for version in ("3.11", "3.14", "3.13", "3.12"):
        paths = [
            shutil.which(f"python{version}"),
            *Path.home().glob(f".pyenv/versions/{version}.*/bin/python"),
        ]
        works = (
            path
            for path in paths
            if path and not subprocess.run([path, "-V"], capture_output=True).returncode
        )
        if path := next(works, None):
            yield path


def package(source, way, folder):
    if way != "git":
        return build(source, way, folder)
    shutil.copytree(source, folder, ignore=BUILT)
    author = ["-c", "user.name=Test", "-c", "user.email=test@games.test", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*author, "commit", "-m", "All"]):
        succeed("git", *command, cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize(
    ("way", "python"), list(zip(["git", "sdist", "wheel"], cycle(pythons()), strict=False))
)
def test_every_command_works_with_the_newest_libraries_allowed(source, user, tmp_path, python, way):
    """Each way to install, on another version of Python if there is one. It needs a package index."""
    venv, current, scenario = tmp_path / "venv", tmp_path / "current", tmp_path / "rob.toml"
    uv = [sys.executable, "-m", "uv", "--quiet"]
    succeed(*uv, "venv", "--python", python, venv)
    succeed(*uv, "pip", "install", "--python", venv, package(source, way, tmp_path / "dist"), cwd=current)
    program, installed = str(venv / "bin/deathnote-gm"), files(venv)

    def command(*words, **options):
        return succeed(program, *words, env=user, cwd=current, **options)

    scenario.write_text(SCENARIO)
    assert "usage: deathnote-gm" in command()
    assert "Docks" in command("adjudicate", scenario)
    assert '"games": 2' in command("simulate", "--games", "2", "--json")
    assert "Rolls derived: 46." in command("verify", FIXTURES / "game-1.json")
    assert not files(tmp_path / "home")

    with started([program, "demo"], user, cwd=current) as demo:
        see_the_site(demo)
        for link in links(demo.output(), "demo"):
            visitor = Visitor(demo)
            while (reply := visitor.get(link)).status == 302:
                link = reply.headers["Location"]
            assert reply.status == 200
        assert "Traceback" not in demo.output()
    with started([program, "serve"], user, cwd=current) as server:
        see_the_site(server)
        assert "/api/v1/games/" in Visitor(server).get("/api/v1/schema/").text
        [link] = links(server.output(), "set-up")
        assert Visitor(server).post(link, username="Ryuk", password=PASSWORD).status == 302
        slug = re.search(r"as the game (\w+)", command("import_game", FIXTURES / "game-3.json"))[1]
        assert '"bazpors"' in command("export_game", slug)
        assert Path(command("backup").strip()).is_file()
        command("changepassword", "Ryuk", input="eight green pears\n" * 2, start_new_session=True)
        assert Visitor(server).sign_in("Ryuk", "eight green pears") == 302
        assert "attempts" in command("axes_reset")
        assert "no issues" in command("check")
        assert "Traceback" not in server.output()
    assert (files(venv), files(current)) == (installed, set())
    assert all(path.is_relative_to(Path(DATA, "deathnote-gm")) for path in files(tmp_path / "home"))
