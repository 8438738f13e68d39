"""What a site must get right on any machine, with nothing set."""

import sys

import pytest

from tests.support.hosting.outside import manage, run
from tests.support.hosting.sites import LATEST, site_from
from tests.support.servers import environment, free_port, require, started

pytestmark = pytest.mark.slow


SET_UP = "import django, os; os.environ['DJANGO_SETTINGS_MODULE'] = 'gm.settings.site'; django.setup(); "


def python(code, env):
    return run([sys.executable, "-c", SET_UP + code], env)


def test_a_system_without_time_zones_still_knows_every_one(tmp_path):
    code = (
        "from datetime import *; from gm.turns.schedule import Schedule; "
        "print(Schedule(weekdays=[0], time='21:00', zone='Europe/Kiev')"
        ".first_from(datetime(2027, 1, 1, tzinfo=UTC)))"
    )
    assert python(code, environment(tmp_path, PYTHONTZPATH="")).stdout == "2027-01-04 19:00:00+00:00\n"


def test_a_lost_key_is_not_replaced_in_silence_and_putting_it_back_mends_all(tmp_path):
    env, key = site_from(LATEST, tmp_path), tmp_path / "secret_key"
    sign_in = "from django.contrib.sessions.backends.db import *; SessionStore().create()"
    assert python(sign_in, env).returncode == 0
    old = key.read_text()
    key.unlink()
    assert f"{key} is not the key that this site was last used with" in manage(env, "prepare").stderr
    key.write_text(old)
    assert manage(env, "prepare").stderr == ""


@pytest.fixture(scope="module")
def redis_over_tls(tmp_path_factory):
    """Its certificate is its own, and names localhost."""
    folder, port = tmp_path_factory.mktemp("tls"), free_port()
    make = "req -x509 -newkey rsa:2048 -nodes -keyout key -out certificate -subj /CN=localhost"
    assert run([require("openssl"), *make.split()], environment(folder), cwd=folder).returncode == 0
    options = (
        f"--port 0 --tls-port {port} --tls-cert-file certificate --tls-key-file key --tls-auth-clients no"
    )
    argv = [require("redis-server"), "--bind", "127.0.0.1", *options.split()]
    with started(argv, environment(folder), cwd=folder) as server:
        server.wait_until(lambda: "Ready to accept connections" in server.output())
        yield port, folder / "certificate"


@pytest.mark.parametrize(
    ("host", "trusted", "taken"),
    [("localhost", False, False), ("127.0.0.1", True, False), ("localhost", True, True)],
)
def test_rediss_takes_only_a_trusted_certificate_of_that_host(redis_over_tls, tmp_path, host, trusted, taken):
    port, certificate = redis_over_tls
    url = f"rediss://{host}:{port}/0" + (f"?ssl_ca_certs={certificate}" if trusted else "")
    done = python(
        "from gm.runtime import queue; print(len(queue.empty_queues()))", environment(tmp_path, REDIS_URL=url)
    )
    assert (done.stdout, "CERTIFICATE_VERIFY_FAILED" in done.stderr) == (
        ("2\n", False) if taken else ("0\n", True)
    )
