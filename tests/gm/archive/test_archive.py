"""Export and import."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from factions import demo, store
from gm.archive import exporting, importing, schema
from gm.contract.rules import Refused
from gm.models import Game, Turn, User
from gm.turns import closing, resolving
from tests.support.cast import PASSWORD, SECRET, account, everything, twice
from tests.support.client import Browser, crawl


def download(cast):
    page = cast.gm.get(f"{cast.url}export/")
    assert page.is_download
    return page.response.content


def upload(person, raw):
    return person.get("/import/").form().send(file=SimpleUploadedFile("game.json", raw))


def copy_of(cast):
    upload(cast.outsider, download(cast))
    return Game.objects.get(imported=True)


def eventful(cast):
    """With an NPC sect, rulings, prose, talk and a turn that was taken back."""
    cast.discard_notebook()
    cast.player.get(cast.talk("1-2")).form().send(text="Привет")
    cast.close()
    cast.rule("rename", new_code_0="First")
    cast.rule("capture", code=cast.codes("bandit", "Docks")[0], holder="Apples")
    cast.review().form("/publish/3/").send(**{"prose-all": "It rained."})
    cast.order(2, {"do": "rob", "by": cast.codes("bandit", "Docks")[1:]})
    cast.take_back()
    cast.publish()


STATES = {
    "open": lambda cast: cast.gm.get(cast.url).form("pause/").send(),
    "in review": lambda cast: cast.close(),
    "reopened": lambda cast: (cast.close(), cast.reopen(), cast.gm.get(cast.url).form("pause/").send()),
    "taken back": lambda cast: cast.take_back(),
    "finalised": lambda cast: (cast.end([1]), cast.publish(), cast.finalise()),
}


@pytest.mark.parametrize("state", STATES)
def test_export_import_export_gives_the_same_file_and_world(playing, state):
    eventful(playing)
    STATES[state](playing)
    first, again = json.loads(download(playing)), json.loads(exporting.whole(copy := copy_of(playing)).text())
    if state in ("open", "taken back"):
        salts = {(each["seat"], each["salt"]) for each in first["turns"][-1]["submissions"]}
        # Seat 3 is an NPC's, whose bot adds none.
        assert salts == {(2, None), (3, "")}
    assert again == first
    assert store.load(copy) == playing.world


def test_a_game_that_is_still_being_set_up_can_be_moved(cast):
    cast.found()
    copy = copy_of(cast)
    assert exporting.whole(copy).text().encode() == download(cast)


def test_both_copies_resolve_alike_a_turn_that_was_closed_before_the_export(playing, lost_tasks):
    eventful(playing)
    lost_tasks()
    playing.close()
    drafts = []
    for game in (playing.game, copy_of(playing)):
        resolving.advance(Turn.current(game).pk)
        drafts.append(Turn.current(game).draft())
    ours, theirs = ((each.log, each.snapshot, each.reports) for each in drafts)
    assert ours == theirs
    assert any(event["code"] == "roll" for event in drafts[0].log)


def test_an_import_is_a_paused_game_of_the_importer_with_empty_seats_and_new_links(playing):
    eventful(playing)
    form, raw = playing.outsider.get("/import/").form(), download(playing)
    for _ in range(2):
        desk = form.send(file=SimpleUploadedFile("game.json", raw))
    copy = Game.objects.get(imported=True)
    assert (copy.gm, copy.paused, copy.seats.exclude(user=None).count()) == (playing.outsider.user, True, 0)
    link, newcomer = copy.seats.get(number=1).invitation.link, Browser()
    assert link in desk.html
    newcomer.get(link.removeprefix("https://games.test")).form().send(username="Near", password=PASSWORD)
    pages = crawl(newcomer, "/").values()
    assert {page.status for page in pages} == {200}
    assert all(any(text in page.text for page in pages) for text in ("It rained.", "Привет"))
    twice(desk.form("resume/"))
    assert playing.gm.get(copy.get_absolute_url()).status == 404


def test_an_export_holds_no_password_token_address_or_salt_of_an_open_turn(cast):
    User.objects.update(email="somebody@mail.test")
    invitation = cast.seat(3).invitation
    secrets = [cast.invitation().split("/")[2], invitation.nonce, invitation.token_hash, "mail.test"]
    secrets += [*User.objects.values_list("password", flat=True), cast.player.client.session.session_key]
    cast.found()
    secrets.append(cast.saved().salt)
    for text in (download(cast).decode(), exporting.whole(cast.game, private=True).text()):
        assert [each for each in secrets if each in text] == []


def test_fault_9_a_players_export_holds_his_view_alone_and_cannot_be_imported(playing):
    def export():
        return playing.player.get(f"{playing.url}seats/1/export/").response.content

    playing.page("dossier/note/").form().send(text="My note")
    playing.order(1, {"do": "find_name", "by": playing.codes("analyst"), "target": "My Target"})
    before = export()
    playing.order(2, {"do": "attack", "by": playing.codes("bandit", "Docks"), "target": "Whispered"})
    playing.rival.get(playing.talk("2", 2)).form().send(text="To the GM")
    assert export() == before
    playing.close()
    closed = export()
    playing.rule("coins", faction="Apples", coins=5)
    assert export() == closed
    assert all(text in before.decode() for text in ("My note", "My Target", playing.codes("analyst")[0]))
    assert not any(text in before.decode() for text in (SECRET, *playing.codes("bandit", "Docks")))
    assert "one player's export" in upload(playing.player, before).text


def test_fault_11_what_the_api_and_a_players_export_give_is_a_fixed_list_of_fields(playing):
    playing.tell("name", "Grey Owl", "Wrong Name", confirmed=False, lie=True)
    export = playing.player.get(f"{playing.url}seats/1/export/").response.json()
    assert set(export) == {
        *("format", "version", "kind", "title", "commitment", "seat"),
        *("view", "submissions", "reports", "messages", "private"),
    }
    assert set(export["view"]["leads"][0]) == {"turn", "source", "what", "about", "value", "confirmed"}
    assert set(export["view"]["factions"][0]) == {"name", "kind", "npc", "out"}
    assert export["view"].items() <= playing.player.get(f"{playing.api}view/").response.json()["view"].items()


def changed(*path, to):
    def damage(raw):
        data = inner = json.loads(raw)
        for step in path[:-1]:
            inner = inner[step]
        inner[path[-1]] = to
        return json.dumps(data).encode()

    return damage


DAMAGE = {
    "breaks off before its end": lambda raw: raw[: len(raw) // 2],
    "not the export of a game": lambda raw: b"Class,Price",
    "newer release": changed("version", to=schema.VERSION + 1),
    "does not host the game “chess”": changed("kind", to="chess"),
    "at turns[1].number": changed("turns", 1, "number", to=7),
    "does not agree with “commitment”": changed("secret", to="another"),
    "refers to “9”": changed("turns", 0, "reports", 0, "seat", to=9),
    "refers to “Nobody”": changed(
        "turns", 0, "drafts", 0, "snapshot", "characters", -1, "faction", to="Nobody"
    ),
    "cannot be stored": changed("title", to="a\0b"),
    "failed on log[0]": changed("log", 0, "code", to="ruled"),
}


def test_a_file_whose_replay_could_not_be_shown_is_refused(playing):
    playing.order(1, {"do": "gather", "by": playing.codes("analyst")})
    playing.play()
    at = [event["code"] for event in playing.game.turns.get(number=1).draft().log].index("initiative")
    damage = changed("turns", 1, "drafts", 0, "log", at, "data", "factions", 0, "faces", to=5)
    with pytest.raises(Refused):
        importing.check_file(damage(download(playing)))


def test_a_damaged_or_newer_file_is_refused_whole_with_its_cause(playing):
    raw, before = download(playing), everything()
    said = {cause: upload(playing.gm, damage(raw)).text for cause, damage in DAMAGE.items()}
    assert {cause: text for cause, text in said.items() if cause not in text} == {}
    assert everything() == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_saved_again_gives_the_same_game(playing, encoding):
    raw = download(playing)
    saved = json.dumps(json.loads(raw), indent=2, sort_keys=True).replace("\n", "\r\n").encode(encoding)
    assert importing.check_file(saved) == importing.check_file(raw)


def test_a_long_game_with_its_private_notes_survives_the_round_trip(db):
    game = demo.make(account("gm"), "ru", 8)
    closing.close_now(game, 9, game.gm)
    text = exporting.whole(game, private=True).text()
    copy = importing.create(importing.check_file(text.encode()), account("other"))
    assert json.loads(exporting.whole(copy, private=True).text()) == json.loads(text)
    assert json.loads(text)["seats"][0]["private"]["notes"]
