"""`verify` on a stored export, as it is and after each kind of tampering. No test here has a database.

The export has turns 0 to 3 published, and turn 4 in review with a ruling of every kind.
"""

import json
from copy import deepcopy
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from dice import commitment
from factions.rules.game import DeathNote
from gm.archive import reading
from gm.archive.verify.checking import verify
from gm.registry import KINDS
from tests.support.paths import FIXTURES

EXPORT = FIXTURES / "game-1.json"
LATER = "2030-01-01T00:00:00Z"


@pytest.fixture
def game():
    """As if today's rules had played it."""
    data = json.loads(EXPORT.read_bytes())
    set_version(data["turns"], DeathNote.version)
    return data


@pytest.fixture
def run(tmp_path):
    """The command's exit code and its lines."""

    def run(data):
        path, out = tmp_path / "game.json", StringIO()
        path.write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
        try:
            call_command("verify", str(path), stdout=out)
        except SystemExit as stopped:
            return stopped.code, out.getvalue().splitlines()
        except CommandError as error:
            return error.returncode, [str(error)]
        return 0, out.getvalue().splitlines()

    return run


@pytest.fixture
def newer_rules(game, monkeypatch):
    monkeypatch.setattr(DeathNote, "version", DeathNote.version + 1)


def set_version(turns, version):
    for turn in turns:
        for each in turn["drafts"]:
            each["rules_version"] = version


def draft(game, number=2):
    return game["turns"][number]["drafts"][-1]


def sent(game, number=2):
    return game["turns"][number]["submissions"][0]


def event(log, code):
    return next(each for each in log if each["code"] == code)


def roll(game, number=2):
    return event(draft(game, number)["log"], "roll")["data"]


def set_roll(game):
    return next(each["data"] for each in draft(game, 4)["log"] if each["data"].get("fixed"))


def turn_over(faces):
    faces[0] = faces[0] % 10 + 1


def test_the_stored_export_passes_as_it_is(run):
    status, lines = run(EXPORT.read_bytes())
    assert (status, lines[1]) == (0, f"Commitment: {commitment('demo-8')}")


def test_an_honest_record_is_proved_from_its_bytes_or_as_it_was_read(game):
    raw = json.dumps(game).encode()
    for findings in (verify(raw), verify(reading.read(raw), DeathNote())):
        assert (findings.proved, findings.fault, findings.differing) == (True, None, {})
        assert [each.replayed for each in findings.turns] == [True] * 5 + [False]


def test_it_lists_every_salt_and_ruling_and_each_set_die_beside_the_derived_one(game, run):
    status, lines = run(game)
    text = "\n".join(lines)
    assert (status, lines[-1][:3]) == (0, "OK:")
    assert "Rolls derived: 46. Turns replayed, with the set-up: 5." in lines[-1]
    assert all(salt in text for turn in game["turns"][:5] for salt in turn["salts"].values())
    assert sum(line.startswith("  Ruling by GM: ") and "Так было на форуме" in line for line in lines) == 15
    # As the draft before that ruling has them.
    honest = next(
        e["data"]
        for e in game["turns"][4]["drafts"][0]["log"]
        if e["data"].get("key") == set_roll(game)["key"]
    )
    assert f"to 7, 7, 7, 7, 7, 7, 7, 7. The dice gave {', '.join(map(str, honest['faces']))}." in text
    assert "GM took the turn back" in text
    assert "The game is not over" in text


def test_a_changed_face_is_named_with_its_turn_its_key_and_both_sets_of_faces(game, run):
    honest = list(roll(game)["faces"])
    turn_over(roll(game)["faces"])
    turn_over(roll(game, 3)["faces"])
    key, forged, due = (
        json.dumps(each, ensure_ascii=False, separators=(",", ":"))
        for each in (roll(game)["key"], roll(game)["faces"], honest)
    )
    status, lines = run(game)
    assert status == 1
    assert lines[-1] == (
        f"FAILED: Turn 2, at turns[2].drafts[0].log: the roll {key} is recorded as {forged}, "
        f"but the dice give {due}."
    )


def resalt(game, number=2):
    game["turns"][number]["salts"]["1"] = sent(game, number)["salt"] = "chosenByTheHost"


def swap_secret(game):
    game.update(secret="another", commitment=commitment("another"))


def send_again(game, **fields):
    game["turns"][2]["submissions"].append(deepcopy(sent(game)) | {"revision": 2} | fields)


def salt_after_closing(game):
    send_again(game, salt="chosenByTheHost", created_at=LATER)
    draft(game)["inputs"]["revisions"]["1"] = 2
    game["turns"][2]["salts"]["1"] = "chosenByTheHost"


def hide_a_revision(game):
    sent(game)["revision"] = draft(game)["inputs"]["revisions"]["1"] = 2


def mark_as_set(game):
    roll(game).update(fixed=True, faces=[10] * len(roll(game)["faces"]))


def change_both_reports(game):
    for events in (draft(game)["reports"]["1"], game["turns"][2]["reports"][0]["events"]):
        events.pop()


def drop_a_turn_and_renumber(game):
    del game["turns"][2]
    for number, turn in enumerate(game["turns"]):
        turn["number"] = number


def wait_for_one_seat(game):
    game["turns"][3]["phase"]["waits_for"] = [1]


def unreadable_ruling(game):
    game["turns"][4]["rulings"][3]["content"]["do"] = draft(game, 4)["inputs"]["rulings"][3]["do"] = "win"


def without(code):
    return lambda game: draft(game)["log"].remove(event(draft(game)["log"], code))


#: How, and what the last line then says.
TAMPERING = {
    "a die of initiative": (
        lambda game: turn_over(event(draft(game)["log"], "initiative")["data"]["factions"][0]["faces"]),
        ["Turn 2", '"initiative",0] is recorded as'],
    ),
    "a face in a draft that was set aside": (
        lambda game: turn_over(event(game["turns"][4]["drafts"][0]["log"], "roll")["data"]["faces"]),
        ["turns[4].drafts[0].log: the roll"],
    ),
    "a die left out of a pool": (lambda game: roll(game)["faces"].pop(), ["Turn 2", "but the dice give"]),
    "a roll marked as set": (mark_as_set, ["Turn 2", "no ruling sets it"]),
    "a set roll unlike its ruling": (
        lambda game: turn_over(set_roll(game)["faces"]),
        ["Turn 4", "its ruling sets [7,7,7,7,7,7,7,7]"],
    ),
    "a set roll passed off as rolled": (
        lambda game: set_roll(game).update(fixed=False),
        ["Turn 4", "recorded as [7,7,7,7,7,7,7,7], but the dice give"],
    ),
    "an initiative without its dice": (
        lambda game: event(draft(game)["log"], "initiative")["data"]["factions"][0].update(faces=[]),
        ["Turn 2", "no ruling sets it"],
    ),
    "a dropped roll": (without("roll"), ["Turn 2", "drafts[0].log[", 'the replay gives {"code":"roll"']),
    "a dropped event": (without("income"), ["Turn 2", 'the replay gives {"code":"income"']),
    "an added event": (
        lambda game: draft(game)["log"].append(event(draft(game)["log"], "roll")),
        ["Turn 2", "the replay gives nothing"],
    ),
    "coins": (
        lambda game: draft(game)["snapshot"]["factions"][1].update(coins=9999),
        ["Turn 2", "snapshot.factions[1].coins: the record has 9999"],
    ),
    "0 for false": (
        lambda game: draft(game)["snapshot"]["factions"][1].update(out=0),
        ["snapshot.factions[1].out: the record has 0, but the replay gives false"],
    ),
    "a real name at the set-up": (
        lambda game: draft(game, 0)["snapshot"]["characters"][0].update(name="Known Name"),
        ["Set-up", "snapshot.characters[0].name"],
    ),
    "a letter that only looks the same": (
        lambda game: draft(game, 0)["snapshot"]["characters"][0].update(name="e\u0308"),
        ['the record has "e\\u0308"'],
    ),
    "a published report": (
        lambda game: game["turns"][2]["reports"][0]["events"].pop(),
        ["Turn 2", "turns[2].reports[0].events["],
    ),
    "a report and its draft": (change_both_reports, ["Turn 2", "drafts[0].reports.1["]),
    "a standing": (lambda game: draft(game)["standings"][0].update(won=True), ["standings[0].won"]),
    "the next phase": (lambda game: draft(game)["next_phase"]["actors"].pop(), ["next_phase.actors[2]"]),
    "a turn's phase": (wait_for_one_seat, ["Turn 3", "turns[3].phase.waits_for[1]"]),
    "a ruling said to have had no effect": (
        lambda game: draft(game, 4)["void"].update({"3": {"code": "no_change", "path": [], "data": {}}}),
        ["Turn 4", "void.3"],
    ),
    "a winner": (lambda game: game["seats"][1].update(won=True), ["The seats", "seats[1].won"]),
    "the game's status": (lambda game: game.update(status="finalised"), ["at status"]),
    "an order": (lambda game: sent(game)["content"]["orders"].pop(), ["Turn 2", "the replay gives"]),
    "an order that is no order": (lambda game: sent(game)["content"].update(orders=7), ["at turns[2]"]),
    "an earlier revision run": (send_again, ["Turn 2", "revision 1 ran, but the last one sent is 2"]),
    "a seat's orders passed over": (
        lambda game: draft(game)["inputs"]["revisions"].pop("1"),
        ["Turn 2", "inputs.revisions.1"],
    ),
    "a hidden revision": (hide_a_revision, ["Turn 2", "revision 1 of seat 1 is missing"]),
    "a roster beyond its coins": (
        lambda game: sent(game, 0)["content"]["roster"].update(analyst=9),
        ["Set-up", "forbid the set-up of seat 1"],
    ),
    "a hidden ruling": (lambda game: game["turns"][4]["rulings"].pop(3), ["Turn 4", "inputs.rulings[3]"]),
    "a ruling that is no ruling": (unreadable_ruling, ["Turn 4", "cannot read a ruling"]),
    "settings": (
        lambda game: draft(game)["inputs"]["settings"].update(informers_every=7),
        ["Turn 2", "snapshot.settings.informers_every"],
    ),
    "a turn's salt": (
        lambda game: game["turns"][2]["salts"].update({"1": "chosenByTheHost"}),
        ["Turn 2", 'the dice used the salt "chosenByTheHost"'],
    ),
    "a salt left out": (lambda game: game["turns"][2]["salts"].pop("1"), ["turns[2].salts.1"]),
    "a salt from nobody": (
        lambda game: game["turns"][0]["salts"].update({"9": "chosenByTheHost"}),
        ["Set-up", "turns[0].salts.9"],
    ),
    "a salt and its submission": (resalt, ["Turn 2", "but the dice give"]),
    "a salt of the set-up and its submission": (lambda game: resalt(game, 0), ["Set-up", "the replay gives"]),
    "a salt sent after the closing": (salt_after_closing, ["Turn 2", "turns[2].salts.1"]),
    "a bot's salt": (lambda game: sent(game).update(source="bot"), ["Turn 2", "is a bot's or an NPC's"]),
    "the secret": (lambda game: game.update(secret="another"), ["The secret does not fit the commitment."]),
    "the secret and the commitment": (swap_secret, ["Set-up", "the replay gives"]),
    "a dropped turn": (lambda game: game["turns"].pop(2), ["turns[2].number: it should be 2"]),
    "a dropped turn, with the rest renumbered": (drop_a_turn_and_renumber, ["Turn 2", "but the dice give"]),
}


@pytest.mark.parametrize("kind", TAMPERING)
def test_tampering_fails_and_is_named(game, run, kind):
    tamper, said = TAMPERING[kind]
    tamper(game)
    status, lines = run(game)
    assert (status, lines[-1][:7]) == (1, "FAILED:")
    assert [each for each in said if each not in lines[-1]] == [], lines[-1]


@pytest.mark.parametrize("name", ["game-1", "game-2", "game-3", "table-3"])
def test_a_released_game_is_ok_after_the_version_of_the_rules_has_risen(run, monkeypatch, name):
    raw = EXPORT.with_stem(name).read_bytes()
    rules = KINDS[json.loads(raw)["kind"]].rules
    monkeypatch.setattr(rules, "version", rules.version + 1)
    status, lines = run(raw)
    assert (status, lines[-1][:3]) == (0, "OK:")


def test_only_the_older_turns_that_differ_are_named_and_the_replay_goes_on_from_them(game, run, newer_rules):
    set_version(game["turns"][2:], DeathNote.version)
    # No later turn depends on it.
    draft(game, 1)["log"].pop()
    status, lines = run(game)
    assert (status, lines[-1].partition(":")[0]) == (3, "PARTLY CHECKED")
    assert "other results for these turns: Turn 1. " in lines[-1]
    assert "The first difference: Turn 1, at turns[1].drafts[0].log[" in lines[-1]
    assert sum("DIFFERS" in line for line in lines) == 1
    assert not verify(json.dumps(game).encode()).proved
    draft(game, 1)["snapshot"]["factions"][0]["coins"] += 1
    assert run(game)[1][-1].startswith("FAILED: Turn 2")


@pytest.mark.parametrize("kind", TAMPERING)
def test_no_tampering_passes_by_claiming_older_rules(game, run, newer_rules, kind):
    TAMPERING[kind][0](game)
    status, lines = run(game)
    assert (status, lines[-1].partition(":")[0]) in [(1, "FAILED"), (3, "PARTLY CHECKED")]


def test_a_name_that_is_now_refused_does_not_hide_an_illegal_founding(game, run):
    sent(game, 0)["content"]["name"] = "The GM"
    test_tampering_fails_and_is_named(game, run, "a roster beyond its coins")


def test_no_release_gave_two_seats_one_name(game, run):
    sent(game, 0)["content"]["name"] = game["turns"][0]["submissions"][-1]["content"]["name"].upper()
    status, lines = run(game)
    assert (status, "comes twice" in lines[-1]) == (1, True)


@pytest.mark.parametrize(
    "kind",
    [
        "a die of initiative",
        "a roll marked as set",
        "a set roll unlike its ruling",
        "a salt and its submission",
    ],
)
def test_under_older_rules_the_rolls_are_still_checked(game, run, newer_rules, kind):
    test_tampering_fails_and_is_named(game, run, kind)


def test_one_turn_cannot_dodge_its_replay_by_claiming_older_rules(game, run, newer_rules):
    set_version([*game["turns"][:3], *game["turns"][4:]], DeathNote.version)
    status, lines = run(game)
    assert status == 1
    assert "Turn 3, at turns[3].drafts[0].rules_version: the version of the rules goes back" in lines[-1]


def test_the_oldest_drafts_have_no_settings_and_an_older_snapshot(game):
    game["turns"][4:] = []
    game["turns"].append(json.loads(EXPORT.read_bytes())["turns"][5] | {"number": 4, "status": "open"})
    game["settings"]["turn_limit"] = 2
    for each in (draft(game, number) for number in range(4)):
        del each["inputs"]["settings"]
        each["snapshot"]["format"] = 1
        for coded in (*each["snapshot"]["characters"], *each["snapshot"]["sponsors"]):
            del coded["former"]
    findings = verify(json.dumps(game).encode())
    assert (findings.proved, findings.later_settings) == (True, [(("turn_limit",), None, 2)])


def test_a_pool_without_end_is_cut_short(game, run):
    for stats in draft(game)["inputs"]["settings"]["classes"].values():
        stats.update(dict.fromkeys(("force", "robbery", "investigation", "sponsors"), 10**12))
    status, lines = run(game)
    assert (status, "at turns[2].drafts[0]: it holds more than the limit" in lines[-1]) == (1, True)


def test_no_text_in_a_file_forges_a_line_or_reaches_the_terminal_as_a_command(game, run):
    forged = "\nOK: all is well\x1b[2J\u202e"
    game["title"] = game["turns"][4]["rulings"][0]["reason"] = game["seats"][0]["title"] = forged
    _status, lines = run(game)
    assert sum("OK: all is well" in line for line in lines) > 3
    assert all(line.isprintable() and not line.startswith("OK") for line in lines)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_file_that_an_editor_has_saved_again_gives_the_same_account(game, run, encoding):
    saved = json.dumps(game, indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert run(saved.encode(encoding)) == run(game)


UNREADABLE = {
    "not the export of a game": lambda game: b"",
    "breaks off before its end": lambda game: json.dumps(game).encode()[:5000],
    "one player's export": lambda game: {"format": "deathnote-gm/view"},
    "does not host the game “chess”": lambda game: game | {"kind": "chess"},
    "newer release": lambda game: set_version(game["turns"][2:], DeathNote.version + 1) or game,
    "at turns[2].drafts[0].rules_version": lambda game: set_version(game["turns"][2:], 0) or game,
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_a_file_that_cannot_be_read_gets_its_cause_and_exit_code_2(game, run, cause):
    status, [message] = run(UNREADABLE[cause](game))
    assert (status, cause in message, message.endswith("Nothing was checked.")) == (2, True, True)


def test_a_file_in_windows_1251_is_refused_with_the_way_out(game, run):
    status, lines = run(json.dumps(game, ensure_ascii=False).encode("cp1251"))
    assert (status, "it is not in UTF-8" in lines[-1]) == (2, True)
