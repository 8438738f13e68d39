"""Whatever is in a game's file, it is refused with a cause, or gives a game that can be read and played."""

import json

import pytest
from django.db import transaction
from hypothesis import given

from gm.archive import exporting, importing
from gm.archive.verify.checking import verify
from gm.contract.limits import MAX_TYPED
from gm.contract.matching import fold
from gm.contract.rules import Refused
from gm.games import lifecycle, seating
from gm.models import Turn
from gm.turns import closing, publishing, resolving, rulings
from gm.turns.submitting import Sending, submit
from gm.wording import verifying as words
from gm.wording.archive import word_fault
from tests.support.cast import account
from tests.support.client import Browser
from tests.support.limits.damaging import NOISE, Sample, changed, changes, examples, spliced
from tests.support.paths import FIXTURES

FILES = sorted((FIXTURES).glob("*.json"))
SAMPLES = {path.name: Sample(path.name, json.loads(path.read_bytes())) for path in FILES}


def imports(raw, turn=1):
    """Whether it does. The pages of that turn are among those opened."""
    try:
        assert words.word_verdict(verify(raw))
    except Refused as refused:
        assert words.word_unreadable(refused.problems[0])
    with transaction.atomic():
        try:
            game = importing.create(importing.check_file(raw), account("gm"))
        except Refused as refused:
            assert word_fault(refused.problems[0])
            game = None
        if game:
            read_and_play(game, turn)
        transaction.set_rollback(True)
    return bool(game)


def opens(person, *addresses):
    for address in addresses:
        assert person.client.get(address, follow=True).status_code in (200, 404), address


def read_and_play(game, turn):
    gm, url, own = Browser(game.gm), game.get_absolute_url(), f"/{game.kind_key}/{game.slug}/"
    assert gm.client.get(url, follow=True).status_code == 200
    now = Turn.current(game).number
    opens(gm, "/", f"{own}gm/", *(url + page for page in ("log/", "settings/", "rules/", "talk/all/")))
    opens(gm, *(f"{url}turns/{number}/" for number in {turn, now}))
    for seat in [] if game.mode.at_table else game.seats.filter(npc=False)[:3]:
        player = Browser(account(f"player {seat.number}"))
        seating.join(seat, player.user)
        opens(
            player, *(f"{own}{seat.number}/{page}" for page in ("", "orders/", "dossier/", "dossier/?text="))
        )
        opens(player, *(f"{url}seats/{seat.number}/{page}/{turn}/" for page in ("reports", "receipts")))
    finish(game)
    opens(gm, *(f"{url}replay/{page}" for page in ("", "lies/", "losses/", f"{turn}/", f"{turn}/?seat=1")))
    opens(gm, f"{url}dice/", f"{url}dice/{turn}/", f"{own}gm/protocol/")
    importing.check_file(exporting.whole(game, private=True).text().encode())


def finish(game):
    """One more turn as it stands, and one that the GM makes the last."""
    if not game.turns_published:
        return
    for last in (False, True):
        if game.over:
            break
        number = Turn.current(game).number
        if last:
            rulings.end(game, number, [], "Enough", game.gm)
        closing.close_now(game, number, game.gm)
        resolving.advance(Turn.current(game).pk)
        turn = game.turns.get(number=number)
        assert turn.draft() and not turn.attempts, "resolving has raised"
        if turn.status == Turn.Status.REVIEW:
            publishing.publish(game, number, turn.draft().number, game.gm)
        game.refresh_from_db()
    lifecycle.finalise(game, game.gm)


def imports_changed(file, *made):
    turns = (path[1] for _how, path, _new in made if path[0] == "turns" and path[1:])
    return imports(json.dumps(changed(file.data, *made)).encode(), next(turns, 1))


@pytest.mark.parametrize("name", ["game-1.json", "game-2.json", "game-3.json", "table-3.json"])
def test_a_sample_imports_as_long_as_it_is_not_damaged(db, name):
    assert imports_changed(SAMPLES[name])


@pytest.mark.parametrize(
    ("part", "field"),
    [
        ("leads", "source"),
        ("characters", "code"),
        ("characters", "name"),
        ("sponsors", "code"),
        ("notebooks", "id"),
    ],
)
def test_a_text_that_postgresql_could_not_keep_is_refused_on_any_database(part, field):
    game = json.loads(json.dumps(SAMPLES["game-2.json"].data))
    snapshots = (turn["drafts"][-1]["snapshot"] for turn in game["turns"])
    next(each for snapshot in snapshots for each in snapshot[part])[field] = NOISE
    assert f"snapshot.{part}[0].{field}: it holds more than the limit" in refusal(game)


def test_a_draft_in_review_is_vetted_as_if_it_were_published():
    game = SAMPLES["game-1.json"].data
    at = [event["code"] for event in game["turns"][4]["drafts"][1]["log"]].index("renamed")
    was = ("turns", 4, "drafts", 1, "log", at, "data", "was")
    assert refusal(changed(game, ("set", was, [[]]))).startswith("The site failed on turns")


def test_a_subject_that_postgresql_could_not_keep_is_refused_but_none_that_a_player_can_type():
    def noted(subject):
        notes = {"notes": [{"kind": "note", "subject": subject, "text": "Mine"}], "hearsay": []}
        return refusal(changed(SAMPLES["game-2.json"].data, ("set", ("seats", 0, "private"), notes)))

    assert noted(fold("ﷺ" * MAX_TYPED)) == ""
    assert "notes[0].subject" in noted("".join(map(chr, range(0x4E00, 0x4E00 + 1500))))


def test_a_game_whose_numbers_are_the_highest_that_import_can_be_played_on_and_exported(playing):
    playing.order(1)
    game = json.loads(exporting.whole(playing.game).text())
    revision = ("turns", 1, "submissions", 0, "revision")
    assert "submissions" in refusal(changed(game, ("set", revision, 1_000_001)))
    raw = json.dumps(changed(game, ("set", revision, 1_000_000))).encode()
    copy = importing.create(importing.check_file(raw), playing.rival.user)
    submit(copy.seats.get(number=1), copy.gm, Sending(1, 1_000_000, {"orders": []}))
    assert exporting.whole(copy).turns[1].submissions[-1].revision == 1_000_001


def refusal(game):
    try:
        importing.check_file(json.dumps(game).encode())
    except Refused as refused:
        return word_fault(refused.problems[0])
    return ""


@examples(8)
@given(changes(list(SAMPLES.values()), most=2))
def test_a_changed_export_is_refused_or_can_be_read_and_played(db, damage):
    imports_changed(damage[0], *damage[1])


@examples(8)
@given(spliced([path.read_text("utf-8") for path in FILES]))
def test_any_bytes_are_refused_or_can_be_read_and_played(db, raw):
    imports(raw)
