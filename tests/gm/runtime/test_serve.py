import json
import signal
import socket
import stat
import sys

import pytest

from tests.support.hosting.outside import PASSWORD, Visitor, links, manage, offers_to_publish, stage
from tests.support.hosting.sites import empty_site
from tests.support.servers import MANAGE, environment, healthy, running, started

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("serve")


@pytest.fixture(scope="module")
def server(folder):
    with started([*MANAGE, "serve"], environment(folder / "data"), cwd=folder) as server:
        server.wait_until(lambda: healthy(server.env["PORT"]))
        yield server


def test_it_says_where_it_is_and_answers_there(server):
    assert f"is at {server.url}/" in server.output()
    assert json.loads(Visitor(server).get("/healthz").text)["ok"] is True


def test_it_writes_only_in_the_data_folder(server, folder):
    assert [path.name for path in folder.iterdir()] == ["data"]
    assert (folder / "data" / "db.sqlite3").is_file()


def test_only_its_owner_can_read_the_data_folder_and_the_key(server, folder):
    for path in (folder / "data", folder / "data" / "secret_key"):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0


def test_it_serves_static_files(server):
    reply = Visitor(server).get("/static/gm/site.css")
    assert (reply.status, reply.headers.get_content_type()) == (200, "text/css")


@pytest.mark.parametrize(
    ("path", "host", "status"),
    [
        ("/sign-in/", "127.0.0.1", 200),
        ("/static/gm/icon.svg", "127.0.0.1", 200),
        ("/static/none.css", "127.0.0.1", 404),
        ("/no-such-page/", "127.0.0.1", 404),
        ("/sign-in/", "elsewhere.test", 400),
    ],
)
def test_pages_errors_and_static_files_all_carry_the_protective_headers(server, path, host, status):
    reply = Visitor(server, {"Host": host}).get(path)
    policy = reply.headers["Content-Security-Policy"]
    assert reply.status == status
    assert "frame-ancestors 'none'" in policy and "unsafe" not in policy
    assert reply.headers["X-Content-Type-Options"] == "nosniff"
    assert reply.headers["Referrer-Policy"] == "same-origin"
    assert ("public" in reply.headers["Cache-Control"]) == path.endswith(".svg")
    assert not {"Access-Control-Allow-Origin", "Strict-Transport-Security"} & set(reply.headers)


def test_a_missing_page_shows_nothing_of_the_code(server):
    reply = Visitor(server).get("/no-such-page/")
    assert reply.status == 404
    assert "Nothing here" in reply.text
    assert "URLconf" not in reply.text


def test_it_refuses_a_host_that_is_not_its_own(server):
    reply = Visitor(server, {"Host": "elsewhere.test"}).get("/sign-in/")
    assert reply.status == 400
    assert "BASE_URL" in reply.text
    assert "ALLOWED_HOSTS" not in server.output()


def test_it_has_no_demo_route(server):
    code = "from django.urls import reverse; reverse('demo', args=['token'])"
    assert "NoReverseMatch" in manage(server.env, "shell", "-c", code).stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a second loopback address")
def test_it_listens_on_one_loopback_address_alone(server):
    # This would fail if the server had taken the port on every address.
    with socket.create_server(("127.0.0.2", int(server.env["PORT"]))) as beside:
        assert beside.getsockname()[0] == "127.0.0.2"


def test_a_second_start_on_the_same_port_says_what_to_change(server):
    second = manage(server.env, "serve")
    assert (second.returncode, second.stdout) == (1, "")
    assert f"Cannot listen on 127.0.0.1:{server.env['PORT']}" in second.stderr
    assert "Set PORT" in second.stderr


def test_a_restart_keeps_the_gm_signed_in_and_resolves_the_turn_whose_task_was_lost(tmp_path):
    with running("serve", empty_site(tmp_path)) as first:
        [link] = links(first.output(), "set-up")
        assert link.startswith(first.url)
        gm = Visitor(first)
        assert gm.post(link, username="Ryuk", password=PASSWORD).status == 302
        assert Visitor(first).post(link, username="Rem", password=PASSWORD).status == 410
        assert first.stop(signal.SIGINT) == 0
        assert "Traceback" not in first.output()
    key = (tmp_path / "secret_key").read_text()
    turn = stage(first.env, "closed")

    with running("serve", tmp_path) as second:
        gm.server = second
        assert gm.get("/").status == 200
        second.wait_until(lambda: offers_to_publish(gm, turn))
        assert second.stop(signal.SIGTERM) == 0
        assert second.output() == f"Death Note GM is at {second.url}/ (Ctrl-C stops it).\n"
    assert (tmp_path / "secret_key").read_text() == key


INTERRUPTED_TASK = """
import os, signal, time
from django.core.management import call_command
from gm.celery import app

@app.task(name="interrupted")
def interrupted():
    os.kill(os.getpid(), signal.SIGINT)
    time.sleep(0.5)
    print("The task finished.")

interrupted.delay()
call_command("serve")
"""


def test_ctrl_c_lets_the_running_task_finish(tmp_path):
    done = manage(environment(empty_site(tmp_path)), "shell", "-c", INTERRUPTED_TASK)
    assert "The task finished." in done.stdout
    assert done.stderr == ""
