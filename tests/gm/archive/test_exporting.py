"""What an export leaves behind: an entry in the game's log, and a file that is whole or not there."""

import errno
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from factions import notes
from factions.archive import dry_run
from factions.models import Note
from gm.archive import exporting, importing
from gm.contract import limits
from gm.models import Game, Notice
from gm.registry import kind_of
from gm.turns import clock
from tests.support.programs import Program

BY_A_GM = "A GM exported the game, with the secret of its dice."
BY_THE_SITE = "Whoever runs the site exported the game, with the secret of its dice."


@pytest.fixture(autouse=True)
def _migrated(monkeypatch):
    monkeypatch.setattr("gm.runtime.server.migrate", lambda: None)


def by_page(cast):
    return cast.gm.get(f"{cast.url}export/").response.content


def by_api(cast):
    return Program(cast.gm.user, read_only=True).client.get(f"{cast.api}export/").content


def by_command(cast, *options):
    out = StringIO()
    call_command("export_game", cast.slug, *options, stdout=out)
    return out.getvalue()


@pytest.mark.parametrize(
    ("export", "told"), [(by_page, BY_A_GM), (by_api, BY_A_GM), (by_command, BY_THE_SITE)]
)
def test_players_see_an_export_in_the_log_once_a_turn_and_get_no_notice(playing, export, told):
    clock.pause(playing.game, playing.gm.user)
    notices = list(Notice.objects.values())
    assert export(playing) == export(playing)
    assert playing.log().count(told) == 1
    assert list(Notice.objects.values()) == notices != []
    playing.play()
    export(playing)
    assert playing.log().count(told) == 2


def test_each_gm_who_exports_is_named(playing):
    playing.game.co_gms.add(playing.outsider.user)
    by_page(playing)
    playing.outsider.get(f"{playing.url}export/")
    assert [act.signature for act in playing.game.acts.filter(code="exported")] == ["gm", "outsider"]


def test_an_export_is_logged_until_the_secret_is_open(playing):
    playing.player.get(f"{playing.url}seats/1/export/")
    playing.end([1])
    playing.publish()
    assert "exported" not in playing.log()
    by_page(playing)
    playing.finalise()
    by_command(playing)
    assert (playing.log().count(BY_A_GM), BY_THE_SITE in playing.log()) == (1, False)


def test_the_check_of_the_dice_lists_an_export(playing):
    by_page(playing)
    playing.end([1])
    playing.publish()
    playing.finalise()
    assert "gm exported the game, with its secret" in playing.player.get(f"{playing.url}dice/check/").text


def test_the_command_writes_a_file_for_its_owner_alone_and_never_over_another(cast, tmp_path):
    path = tmp_path / "game.json"
    by_command(cast, "-o", path)
    written = path.read_text("utf-8")
    assert (written, path.stat().st_mode & 0o077) == (
        exporting.whole_file(cast.game, private=True).decode(),
        0,
    )
    cast.found()
    with pytest.raises(CommandError, match="File exists"):
        by_command(cast, "-o", path)
    assert (list(tmp_path.iterdir()), path.read_text("utf-8")) == ([path], written)


@pytest.mark.parametrize(
    ("where", "failure", "raised"),
    [
        ("os.fsync", OSError(errno.ENOSPC, "No space left on device"), CommandError),
        ("gm.archive.exporting.whole_file", MemoryError(), MemoryError),
        ("os.fsync", KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_command_that_fails_leaves_no_file(cast, tmp_path, monkeypatch, where, failure, raised):
    def fail(*arguments, **options):
        raise failure

    monkeypatch.setattr(where, fail)
    with pytest.raises(raised):
        by_command(cast, "-o", tmp_path / "game.json")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("limit", ["CHARACTERS", "SPONSORS", "LEADS", "DRAWS", "COMPARISONS"])
def test_the_command_imports_a_game_that_is_too_large_for_the_page(playing, monkeypatch, tmp_path, limit):
    playing.order(1, {"do": "rob", "by": playing.codes("follower")})
    playing.close()
    playing.rule("lead", faction="Apples", what="name", about=playing.codes("bandit", "Docks")[0], value="Jo")
    playing.rule("sponsors", faction="Apples", number=1)
    playing.publish()
    if limit.lower() in dry_run._MOST:
        monkeypatch.setitem(dry_run._MOST, limit.lower(), 0)
    else:
        monkeypatch.setattr(limits if limit == "DRAWS" else dry_run, f"MAX_FILE_{limit}", 0)
    (path := tmp_path / "game.json").write_text(by_command(playing), "utf-8")
    reply = Program(playing.gm.user).send("POST", "import/", path.read_bytes())
    assert "can import it with import_game" in reply.json()["errors"][0]["message"]
    call_command("import_game", path, "--gm", "gm", stdout=StringIO())
    copy = Game.objects.get(imported=True)
    assert kind_of(copy).storage.load(copy) == playing.world


def test_a_note_keeps_the_spelling_of_its_subject_through_an_export(playing):
    notes.write(playing.seat(1), Note.Kind.NOTE, {"Серая Сова": "Watch him"})
    copy = importing.create(importing.check_file(by_command(playing).encode()), playing.gm.user)
    assert notes.titled(copy.seats.get(number=1)) == {"Серая Сова": "Watch him"}
