"""Sends the floods that its argument names, each in a process with capped memory and processor time.

It prints a line of JSON for each: its name, the answer, and the seconds and megabytes that it took.
"""

import json
import logging
import os
import resource
import sys
import tempfile
from functools import partial
from html import unescape
from io import StringIO
from pathlib import Path

import django

from gm.contract import limits
from tests.support.limits import floods

#: Of a game's file. A tenth is enough to tell a reader that lists every error, or compares all with all.
SIZE = limits.MAX_MEGABYTES * 10**6 // 10
#: Beyond what the process has before the request. Both are some times what any of them needs.
MEGABYTES, SECONDS = 250, 30


def in_bytes(made):
    return made if isinstance(made, bytes) else made.encode()


def command(*arguments):
    from django.core.management import CommandError, call_command

    out = StringIO()
    try:
        call_command(*arguments, stdout=out)
    except CommandError as error:
        return str(error)
    except SystemExit:
        pass
    return out.getvalue()[-300:]


def files(cast, path):
    from django.core.files.uploadedfile import SimpleUploadedFile

    from tests.support.programs import Program

    form, program = cast.gm.get("/import/").form(), Program(cast.gm.user)

    def by_page():
        upload = {"file": SimpleUploadedFile("game.json", path.read_bytes()), "form_key": os.getpid()}
        reply = cast.gm.client.post("/import/", upload | {"csrfmiddlewaretoken": form["csrfmiddlewaretoken"]})
        return (
            floods.IMPORTED
            if reply.status_code == 302
            else unescape(reply.text.partition("error-text")[2][:500])
        )

    ways = {
        "page": by_page,
        "verify": partial(command, "verify", path),
        "API": lambda: program.send("POST", "import/", path.read_bytes()).text,
        "import_game": partial(command, "import_game", path, "--gm", "gm"),
    }
    for place, (name, (make, _answer)) in enumerate(floods.FILES.items()):
        path.write_bytes(in_bytes(make(SIZE)))
        # The last two read as the page does, and past its limits as far as they can.
        usual = ("page", "verify") if place else ways
        yield from ((f"{name}, by {way}", ways[way]) for way in usual)


def bodies(cast, path):
    from tests.support.programs import Program

    programs = {who: Program(getattr(cast, who).user) for who in ("player", "gm")}

    def send(who, route, raw):
        method, _space, address = route.partition(" ")
        reply = programs[who].send(method, cast.api + address, raw)
        return [reply.status_code, len(reply.json().get("errors", ()))]

    for name, (who, route, make) in floods.BODIES.items():
        if who == "gm":
            cast.close()
        for entries in (None, limits.MAX_VALUES - 20):
            raw = make(entries).replace("OURS", cast.codes("analyst")[0]).encode()
            yield f"{name}, {entries or 'all that fit'}", partial(send, who, route, raw)


def scenarios(cast, path):
    for name, make in floods.SCENARIOS.items():
        path.write_text(make(), "utf-8")
        yield name, partial(command, "adjudicate", path)
    (scenario := path.with_suffix(".toml")).write_text(floods.RIVAL)
    for name, make in floods.TABLES.items():
        path.write_text(make(), "utf-8")
        yield f"a table of {name}", partial(command, "adjudicate", scenario, "--classes", path)


def capped(name, job):
    from django.db import connection

    connection.close()
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            had = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
            resource.setrlimit(resource.RLIMIT_AS, (had + MEGABYTES * 10**6,) * 2)
            resource.setrlimit(resource.RLIMIT_CPU, (SECONDS,) * 2)
            os.write(writing, json.dumps(job()).encode())
        except BaseException as error:
            print(name, repr(error)[:500], file=sys.stderr)
        os._exit(0)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        answer = json.loads(pipe.read() or "null")
    used = os.wait4(child, 0)[2]
    print(json.dumps([name, answer, round(used.ru_utime, 1), used.ru_maxrss // 1000]), flush=True)


def main(group, *only):
    from django.core.management import call_command
    from django.test.utils import setup_test_environment

    from tests.support.cast import Cast

    cast = None
    if group != "scenarios":
        setup_test_environment()
        call_command("migrate", verbosity=0)
        (cast := Cast()).begin()
    with tempfile.TemporaryDirectory() as folder:
        for name, job in globals()[group](cast, Path(folder, "input")):
            if not only or any(each in name for each in only):
                capped(name, job)


if __name__ == "__main__":
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", TEST_DATABASE_URL="")
    django.setup()
    # An import logs what the rules could not read, and the test takes any output for a crash.
    logging.disable(logging.WARNING)
    main(*sys.argv[1:])
