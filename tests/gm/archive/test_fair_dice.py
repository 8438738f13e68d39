"""A finalised game's record, its pages, and the check of games that the site itself has played."""

import hashlib
import hmac
import json
import re

import pytest

from factions import KEY
from gm.archive import exporting, importing
from gm.archive.verify.checking import verify
from gm.games import leaving, lifecycle, practice, seating
from gm.models import Draft, Game, Submission
from gm.registry import KINDS
from gm.turns import closing, resolving, rulings
from gm.turns.submitting import Sending, submit
from gm.wording import verifying as words
from tests.support.cast import CLAN, SECRET, SECT, account
from tests.support.client import Browser, committing


def rob(cast, robbers=slice(None), seat=2):
    cast.order(seat, {"do": "rob", "by": cast.codes("bandit", "Docks")[robbers]}, ready=True)


def finish(cast):
    cast.end([1])
    cast.publish()
    cast.finalise()


def record(cast, person=None):
    page = (person or cast.player).get(f"{cast.url}record/")
    assert page.is_download
    return page.response.content


def checked(cast):
    return cast.player.get(f"{cast.url}dice/").form("dice/check/").send()


def proved(cast):
    """What is listed for each turn of the GM's export, which must pass."""
    findings = verify(exporting.whole(cast.game).text().encode())
    assert findings.proved, words.word_verdict(findings)
    return [[entry.text for entry in words.entries(findings.game, each)] for each in findings.turns]


def test_the_record_is_one_file_for_all_without_private_words_and_it_imports_and_passes(playing):
    said = {"all": "Said to all", "1-2": "Said to a rival", "1": "Said to the GM"}
    for thread, text in said.items():
        playing.player.get(playing.talk(thread)).form().send(text=text)
    playing.page("dossier/note/").form().send(text="Own note")
    playing.page("request/").form().send(text="A request")
    playing.close()
    prose = {"prose-all": "The news", "prose-1": "A note for one", "prose-answer-1": "An answer"}
    playing.review().form("/publish/1/").send(**prose)
    finish(playing)

    written = {*said.values(), *prose.values(), "Own note", "A request"}
    raw, whole = record(playing), exporting.whole(playing.game, private=True).text()
    assert {text for text in written if text in whole} == written
    assert {text for text in written if text in raw.decode()} == {"Said to all", "The news"}
    assert raw == record(playing, playing.rival) == record(playing, playing.gm)
    assert verify(raw).proved
    copy = importing.create(importing.check_file(raw), playing.outsider.user)
    assert json.loads(exporting.record(copy).text()) == json.loads(raw)
    page = playing.outsider.get(f"{copy.get_absolute_url()}dice/check/")
    assert all(text in page.text for text in ("The record holds", "imported from a file"))


def test_the_record_leaves_out_news_that_was_never_published(playing):
    playing.play()
    playing.game.turns.filter(number=2).update(prose={"all": "Never told"})
    playing.take_back()
    finish(playing)
    assert [turn["status"] for turn in json.loads(record(playing))["turns"]][-1] == "shelved"
    assert b"Never told" not in record(playing)
    assert verify(record(playing)).proved


def test_a_solo_player_gets_the_record_and_the_check(db):
    player = Browser(account("alone"))
    game = practice.start(player.user, KINDS[KEY], "sect", "en", "key", "hisOwnSalt").game
    Game.objects.update(settings=game.settings | {"turn_limit": 1})
    practice.resolve_now(game)
    assert player.get(f"{game.get_absolute_url()}record/").status == 404
    submit(game.seats.get(number=1), player.user, Sending(1, 0, {"orders": []}, True, "hisNextSalt"))
    practice.resolve_now(game)
    page = player.get(f"{game.get_absolute_url()}dice/")
    findings = verify(player.get(next(link for link in page.links if "record" in link)).response.content)
    assert findings.proved
    assert [[salt.value for salt in each.salts] for each in findings.turns] == [
        ["hisOwnSalt"],
        ["hisNextSalt"],
    ]
    assert "deathnote-gm verify" in page.text
    assert "The record holds" in page.form("dice/check/").send().text


def test_a_bot_that_stands_in_keeps_the_players_salt_and_the_game_passes_also_once_it_is_moved(playing):
    rob(playing)
    leaving.resign(playing.seat(2), playing.rival.user)
    leaving.replace(playing.seat(2), "", True, playing.gm.user)
    assert (playing.saved(2).source, playing.saved(2).salt) == ("bot", "seat2turn1revision0")
    copy = importing.create(exporting.whole(playing.game), playing.gm.user)
    for game in (playing.game, copy):
        with committing():
            closing.close_now(game, 1, playing.gm.user)
        findings = verify(exporting.whole(game))
        assert (findings.proved, [salt.seat for salt in findings.turns[1].salts]) == (True, [2])


def test_before_the_end_the_page_has_the_commitment_and_the_readers_own_salts_alone(playing):
    playing.order(1)
    playing.order(1, {"do": "gather", "by": playing.codes("analyst")})
    rob(playing)
    salts = set(Submission.objects.values_list("salt", flat=True))
    assert f"{playing.url}dice/" in playing.page().links
    for person, own in (
        (playing.player, {"seat1turn0revision0", "seat1turn1revision1"}),
        (playing.gm, set()),
    ):
        page = person.get(f"{playing.url}dice/")
        assert {each for each in {*salts, SECRET} if each in page.html} == own
        assert playing.game.commitment in page.text
        assert "Whoever runs the server can read its database" in page.text


def test_fault_13_every_roll_is_on_a_page_with_all_that_it_takes_to_derive_it(playing):
    rob(playing)
    playing.order(1, {"do": "gather", "by": playing.codes("analyst")})
    playing.play()
    finish(playing)
    assert f"{playing.url}dice/1/" in playing.player.get(f"{playing.url}dice/").links
    page = playing.player.get(f"{playing.url}dice/1/")
    secret, message, seed, *keys = page.texts("code")
    assert hmac.digest(secret.encode(), message.encode(), "sha256").hex() == seed
    assert {'["Docks","rob","",0]', '["Apples","gather","",0]', '["Docks","initiative",0]'} <= set(keys)
    shown = [list(map(int, re.findall(r"\d+", row.rpartition("]")[2]))) for row in page.texts("li")]
    for key, faces in zip(keys, shown, strict=True):
        macs = (
            hmac.digest(bytes.fromhex(seed), f"{key}:{at}:0".encode(), "sha256") for at in range(len(faces))
        )
        assert faces == [int(str(int.from_bytes(mac))[-1]) + 1 for mac in macs] != []
    log = playing.game.turns.get(number=1).draft().log
    assert all(event["data"]["faces"] in shown for event in log if event["code"] == "roll")


def test_fault_14_the_secret_is_committed_to_before_any_salt_and_each_players_salt_moves_the_dice(cast):
    (promised,) = cast.player.get(f"{cast.url}dice/").texts("code")
    assert not Submission.objects.exists()
    cast.begin()
    rob(cast)
    cast.order(1)
    cast.close()
    turn, logs = cast.turn, [json.dumps(cast.turn.draft().log)]
    sent = {"1": cast.saved(1).salt, "2": cast.saved(2).salt}
    assert turn.salts == sent
    for seat in sent:
        turn.salts = sent | {seat: "anotherSalt"}
        logs.append(json.dumps(resolving.resolve(turn).log))
    assert len({str(re.findall(r'"faces": (\[.*?\])', log)) for log in logs}) == 3
    finish(cast)
    file = json.loads(record(cast))
    assert hashlib.sha256(file["secret"].encode()).hexdigest() == promised
    assert file["turns"][1]["salts"] == sent


def test_the_button_lists_all_that_the_gm_did_and_what_changed_after_a_closing(playing):
    rob(playing)
    playing.close()
    playing.reopen()
    rob(playing, slice(1, None))
    playing.close()
    faces = playing.ruling_form(f"faces?{playing.at('roll')}")["faces"].split()
    ruled = [str(int(face) % 10 + 1) for face in faces]
    playing.rule(f"faces?{playing.at('roll')}", faces=" ".join(ruled))
    playing.publish()
    lifecycle.change(playing.game, playing.game.settings | {"turn_limit": 77}, playing.gm.user)
    finish(playing)

    page = checked(playing)
    listed = [
        "The record holds",
        "gm reopened the turn",
        "Docks, revision 3: sent by its player. The turn had already closed once.",
        f"Before the change 1. Rob {', '.join(playing.codes('bandit', 'Docks'))}",
        f"After the change 1. Rob {', '.join(playing.codes('bandit', 'Docks')[1:])}",
        f'The GM set the roll ["Docks","rob","",0] to {", ".join(ruled)}. The dice gave {", ".join(faces)}.',
        "Reason: A reason",
        "The settings were changed: Turn limit: nothing → 77.",
        "Ruling by gm: The game ends after this turn. Victory: Apples. Reason: Time is up",
        "No player's salt went into these turns, so their dice rest on the site alone: Turn 2.",
        "Docks seat2turn1revision0",
    ]
    assert [each for each in listed if each not in page.text] == [], page.text
    assert "revision 2" not in page.text
    assert (
        f"set by the GM The dice gave: {' '.join(faces)}" in playing.rival.get(f"{playing.url}dice/1/").text
    )
    (change,) = verify(record(playing)).turns[1].changes
    assert [line[:8] for line in words.word_edits(change)] == ["orders -", "orders +"]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_button_names_a_result_that_was_changed_in_the_database(playing, language):
    finish(playing)
    draft = Draft.objects.get(turn__number=1)
    draft.snapshot["factions"][0]["coins"] = 9999
    draft.save()
    page = playing.player.get(f"{playing.url}dice/check/", accept_language=language)
    (verdict,) = page.texts("p", "error")
    assert all(each in verdict for each in ("turns[1].drafts[0].snapshot.factions[0].coins", "9999"))
    assert not page.texts("p", "success")


def test_a_game_passes_at_every_step_of_taking_back_a_turn_that_made_an_npc(playing):
    playing.discard_notebook()
    playing.play()
    sect = playing.seat(3).title
    npc = playing.world.members(sect)[0].code
    steps = [
        lambda: playing.order(3, {"do": "gather", "by": [npc]}),
        lambda: rob(playing),
        playing.close,
        playing.take_back,
        playing.reopen,
        lambda: playing.order(1),
        playing.close,
        lambda: playing.rule("capture", code=playing.codes("bandit", "Docks")[0], holder="Apples"),
        playing.publish,
        playing.play,
    ]
    for step in steps:
        step()
        listed = proved(playing)
    late = " The turn had already closed once."
    assert "gm took the turn back after it was published." in listed[1]
    assert f"Apples, revision 2: sent by its player.{late}" in listed[1]
    assert listed[2] == [
        "The site reopened the turn, when its dice were already fixed.",
        f"Docks, revision 2: fitted by the site to a corrected turn.{late}",
        f"{sect}, revision 2: entered by the GM.",
    ]


def test_orders_that_the_gm_entered_or_dropped_are_listed_and_their_salt_is_no_players(playing):
    playing.order(1, {"do": "gather", "by": playing.codes("analyst")})
    leaving.replace(playing.seat(2), "rival", False, playing.gm.user)
    rob(playing)
    playing.close()
    with committing():
        leaving.replace(playing.seat(1), "player", True, playing.gm.user)
    assert proved(playing)[1] == [
        "Apples, revision 2: the GM dropped the orders of a player who left. "
        "The turn had already closed once.",
        "Docks, revision 1: entered by the GM.",
    ]
    assert [salt.source for salt in verify(exporting.whole(playing.game)).turns[1].salts] == ["player", "gm"]


def test_the_salt_of_a_player_who_left_a_reopened_set_up_still_counts_and_is_marked(cast):
    cast.found()
    with committing():
        lifecycle.start(cast.game, cast.gm.user)
    cast.reopen()
    leaving.resign(cast.seat(2), cast.rival.user)
    proved(cast)
    seating.join(cast.seat(2), account("newcomer"))
    cast.send(2, CLAN | {"name": "Piers"}, ready=True)
    cast.send(1, SECT | {"roster": {"follower": 1}}, ready=True)
    with committing():
        lifecycle.start(cast.game, cast.gm.user)
    cast.publish()
    assert len(proved(cast)[0]) == 3
    assert [salt.source for salt in verify(exporting.whole(cast.game)).turns[0].salts] == ["player", None]


def test_a_game_of_bots_passes_with_no_salt_at_all_and_says_so(cast):
    def as_bots():
        Submission.objects.update(source="bot", salt="")

    cast.found()
    as_bots()
    with committing():
        lifecycle.start(cast.game, cast.gm.user)
    cast.publish()
    rob(cast)
    as_bots()
    cast.play()
    findings = verify(exporting.whole(cast.game))
    assert proved(cast) == [[], [], []]
    assert any(note.endswith("alone: Set-up – Turn 1.") for note in words.word_cautions(findings))


def test_a_game_passes_with_an_npc_that_a_ruling_made_at_the_set_up(cast):
    cast.found()
    with committing():
        lifecycle.start(cast.game, cast.gm.user)
    draft = cast.turn.draft()
    ruling = {"do": "free", "what": "notebook", "code": draft.snapshot["notebooks"][0]["id"]}
    rulings.add(draft, ruling, "A third side", cast.gm.user)
    cast.publish()
    assert cast.seat(3).npc
    assert "A third side" in proved(cast)[0][0]


def test_the_page_passes_a_game_of_older_rules_unless_a_result_differs(playing, monkeypatch):
    finish(playing)
    monkeypatch.setattr(KINDS[KEY].rules, "version", KINDS[KEY].rules.version + 1)
    assert "The record holds" in checked(playing).text
    last = Draft.objects.latest("pk")
    last.snapshot["factions"][0]["coins"] += 1
    last.save()
    page = checked(playing)
    assert "only partly checked" in page.text
    assert "snapshot.factions[0].coins" in page.texts("p", "error")[0]
    assert playing.player.get(f"{playing.api}record/check/").response.json()["proved"] is False
