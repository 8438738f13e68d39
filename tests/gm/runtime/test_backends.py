"""docker-compose.yml, and its commands on PostgreSQL and Redis. tests/faults does harm to them."""

import os
import re
import shlex
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
import yaml

from tests.support.hosting.backends import POSTGRES_PASSWORD, create_database, postgres, redis_server
from tests.support.hosting.outside import PASSWORD, Visitor, links, offers_to_publish, run, stage
from tests.support.mail_servers import mail_server
from tests.support.paths import ROOT
from tests.support.servers import environment, free_port, healthy, started

pytestmark = pytest.mark.slow


SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
LONG_RUNNING = ("web", "worker", "beat", "courier")


@pytest.fixture(scope="module")
def postgres_port():
    with postgres() as port:
        yield port


def interpolated(text: str, dotenv: dict[str, str]) -> str:
    """Compose's ${NAME:-default} and ${NAME:?message}, innermost first."""
    while found := re.search(r"\$\{(\w+):([-?])([^${}]*)\}", text):
        name, mark, default = found.groups()
        text = text.replace(found[0], dotenv[name] if mark == "?" else dotenv.get(name, default))
    return text


def native_environment(data_dir: Path, postgres_port: int, redis_port: int) -> dict[str, str]:
    """The containers' environment, with loopback ports in place of the other containers."""
    port = str(free_port())
    dotenv = {"POSTGRES_PASSWORD": POSTGRES_PASSWORD, "PORT": port}
    env = {name: interpolated(value, dotenv) for name, value in SERVICES["web"]["environment"].items()}
    for name, inside, outside in [
        ("DATABASE_URL", "@postgres:5432/", f"@127.0.0.1:{postgres_port}/"),
        ("REDIS_URL", "//redis:6379/", f"//127.0.0.1:{redis_port}/"),
    ]:
        assert inside in env[name]
        env[name] = env[name].replace(inside, outside)
    native = {
        "PORT": port,
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
        "GUNICORN_CMD_ARGS": f"--bind 127.0.0.1:{port}",
    }
    return environment(data_dir, **env | native)


def is_healthy(service: str, env: dict[str, str]) -> bool:
    form, *words = SERVICES[service]["healthcheck"]["test"]
    argv = ["sh", "-c", words[0].replace("$$", "$")] if form == "CMD-SHELL" else words
    return run(argv, env).returncode == 0


def test_the_commands_of_the_compose_file_play_a_turn_to_a_draft(postgres_port, tmp_path, tmp_path_factory):
    pulses = tmp_path_factory.mktemp("pulses")
    create_database(postgres_port, SERVICES["postgres"]["environment"]["POSTGRES_DB"])
    redis_port = free_port()
    env = native_environment(tmp_path, postgres_port, redis_port)
    with redis_server(redis_port), mail_server() as mail, ExitStack() as stack:
        prepared = run(shlex.split(SERVICES["prepare"]["command"]), env, cwd=tmp_path)
        assert prepared.returncode == 0, prepared.stderr
        # Each container has a /tmp of its own.
        own = {name: env | {"PULSE_FILE": str(pulses / name)} for name in LONG_RUNNING}
        assert not any(is_healthy(name, own[name]) for name in LONG_RUNNING)
        web, worker, _beat, courier = (
            stack.enter_context(started(shlex.split(SERVICES[name]["command"]), own[name], cwd=tmp_path))
            for name in LONG_RUNNING
        )
        web.wait_until(lambda: healthy(env["PORT"]))

        gm = Visitor(web)
        [link] = links(prepared.stdout, "set-up")
        assert link.startswith(web.url)
        assert gm.post(link, username="Ryuk", password=PASSWORD).status == 302
        assert gm.get("/static/gm/site.css").status == 200
        # The other web process and the courier are running already, and have to follow.
        server = {"host": "127.0.0.1", "scheme": "smtp", "port": str(mail.port), "sender": "site@mail.test"}
        assert gm.post("/site/", part="mail", **server).status == 302
        assert gm.post("/notices/email/", **{"email-address": "ryuk@mail.test"}).status == 302
        # Nobody closes this turn, so it takes beat as well as the worker.
        turn = stage(env, "overdue")
        assert worker.wait_until(lambda: offers_to_publish(gm, turn))
        assert f"{web.url}/confirm/" in courier.wait_until(mail.texts)[0]
        assert worker.wait_until(lambda: all(is_healthy(name, own[name]) for name in LONG_RUNNING))
    for pulse in pulses.iterdir():
        os.utime(pulse, (time.time() - 130,) * 2)
    assert not any(is_healthy(name, own[name]) for name in LONG_RUNNING)
    assert {path.name for path in tmp_path.iterdir()} == {"secret_key", "settings.txt"}


def test_every_service_of_ours_has_the_same_environment_and_key():
    for name in ("prepare", "worker", "beat", "courier"):
        assert SERVICES[name]["environment"] == SERVICES["web"]["environment"]
        assert SERVICES[name]["volumes"] == SERVICES["web"]["volumes"]


def test_the_services_start_only_once_prepare_has_migrated():
    for name in LONG_RUNNING:
        assert SERVICES[name]["depends_on"]["prepare"] == {"condition": "service_completed_successfully"}


def test_compose_publishes_only_the_site_and_only_on_loopback():
    ports = [interpolated(port, {}) for service in SERVICES.values() for port in service.get("ports", [])]
    assert ports == ["127.0.0.1:8000:8000"]


def test_compose_has_no_default_password():
    with pytest.raises(KeyError, match="POSTGRES_PASSWORD"):
        interpolated(SERVICES["postgres"]["environment"]["POSTGRES_PASSWORD"], {})
