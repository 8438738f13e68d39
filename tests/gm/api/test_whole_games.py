"""Games run through the API alone, which between them use every operation of the schema."""

import json

import pytest

from gm.models import Game
from tests.support.cast import CLAN, SECT, house_settings
from tests.support.client import Browser, crawl
from tests.support.programs import Program, operations
from tests.support.recruiting import LATE
from tests.support.secrecy.staging import undone

KEY = {"Idempotency-Key": "once"}
NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"]
ROLES = ["sheriff", *["citizen"] * 6, "mafia", "mafia", "don"]


class Table:
    """A game of Death Note that is made, joined and founded."""

    def __init__(self):
        self.gm, self.player, self.rival, self.stranger = self.people = [
            Program(name) for name in ("gm", "player", "rival", "stranger")
        ]
        self.gm.barred = [self.player, self.stranger]
        self.player.barred = self.rival.barred = [self.stranger]
        new = {
            "kind": "death-note",
            "title": "Rain",
            "seats": 3,
            "settings": house_settings() | {"turn_limit": 30},
        }
        self.slug = self.gm.twice("POST", "games/", new, **KEY)["game"]["id"]
        self.at = f"games/{self.slug}/"
        seats = self.gm.all(f"{self.at}seats/")
        for person, seat, founding in zip((self.player, self.rival), seats, (SECT, CLAN), strict=False):
            assert person.twice("POST", "join/", {"link": seat["invitation"]})["seat"] == seat["seat"]
            person("PUT", f"{self.at}orders/", {"turn": 0, "revision": 0, "content": founding})

    def begin(self):
        self.gm.twice("POST", f"{self.at}start/", {})
        self.publish(0)
        self.view = self.player("GET", f"{self.at}view/")["view"]
        self.analyst = next(each["code"] for each in self.view["roster"] if each["class"] == "analyst")
        return self

    def turn(self, number):
        return f"{self.at}turns/{number}/"

    def publish(self, number):
        draft = self.gm("GET", self.turn(number))["draft"]["number"]
        return self.gm.twice("POST", f"{self.turn(number)}publish/", {"draft": draft})


def the_lobby():
    table = Table()
    gm, at = table.gm, table.at
    assert gm.twice("PUT", f"{at}seats/4/")["invitation"].startswith("https://games.test/join/")
    old = gm.all(f"{at}seats/")[3]["invitation"]
    assert gm("POST", f"{at}seats/4/invitation/")["invitation"] != old
    assert table.stranger.refused("POST", "join/", {"link": old}) == (409, [("spent", "")])
    assert gm.refused("DELETE", f"{at}seats/1/") == (409, [("seat_taken", "")])
    nick = gm.twice("PUT", f"{at}seats/4/through-gm/", {"player": "Nick"})
    assert (nick["player"], nick["through_gm"], nick["bot"]) == ("Nick", True, False)
    assert gm.refused("PUT", f"{at}seats/1/through-gm/", {"player": "Nack"}) == (409, [("not_free", "")])
    assert gm.refused("PUT", f"{at}seats/3/through-gm/", {"player": "NICK"}) == (
        400,
        [("name_taken", "player")],
    )
    founding = gm("POST", f"{at}orders/read/?seat=4", {"text": "mafia “Works”, 2 bandits"})["content"]
    assert founding == {"name": "Works", "kind": "mafia", "roster": {"bandit": 2}, "carrier": None}
    gm.twice("DELETE", f"{at}seats/4/?player=Nick")
    assert gm.twice("PUT", f"{at}seats/3/bot/", {"bot": True})["bot"]
    assert [seat["player"] for seat in gm.all(f"{at}seats/")] == ["player", "rival", None]

    schedule = {"weekdays": [4, 1, 4], "time": "21:00", "zone": "Europe/Moscow"}
    game = gm.twice("PATCH", at, {"title": "Snow", "schedule": schedule, "settings": {"informers": False}})[
        "game"
    ]
    assert (game["title"], game["schedule"]["weekdays"], game["turn_hours"]) == ("Snow", [1, 4], 48)
    assert (game["settings"]["informers"], game["settings"]["turn_limit"]) == (False, 30)

    helper = Program("helper")
    link = gm.twice("PUT", f"{at}co-gms/invitation/")["invitation"]
    assert table.player.refused("POST", "join/", {"link": link}) == (409, [("barred", "")])
    assert helper.twice("POST", "join/", {"link": link})["seat"] is None
    gm("PUT", f"{at}co-gms/invitation/", barred=[helper])
    assert helper("GET", f"{at}co-gms/") == {"gm": "gm", "co_gms": ["helper"], "invitation": None}
    gm.twice("DELETE", f"{at}co-gms/invitation/", barred=[helper])
    assert gm("GET", f"{at}co-gms/")["invitation"] is None
    assert helper.refused("POST", f"{at}co-gms/dismiss/", {"name": "gm"})[0] == 404
    gm.twice("POST", f"{at}co-gms/dismiss/", {"name": "helper"})
    assert helper.all("games/") == []
    assert [seat["title"] for seat in table.begin().player("GET", at)["seats"]][:2] == ["Apples", "Docks"]
    return [*table.people, helper]


def a_turn():
    table = Table().begin()
    gm, player, at, turn = table.gm, table.player, table.at, table.turn(1)
    assert [(each["game"]["id"], each["waits_for_you"]) for each in player.all("games/")] == [
        (table.slug, True)
    ]
    gather = {"do": "gather", "by": [table.analyst]}
    sending = {"turn": 1, "revision": 0, "content": {"orders": [gather]}, "request": "Is it raining?"}
    assert player.twice("PUT", f"{at}orders/", sending)["salt"]
    assert gm("GET", f"{at}orders/?seat=1", barred=[table.rival])["salt"] is None
    gm("PUT", f"{at}orders/?seat=2", {"turn": 1, "revision": 0, "content": {}})
    assert [each["source"] for each in table.rival.all(f"{at}receipts/1/")] == ["gm"]
    assert [each["salt"] for each in gm.all(f"{at}receipts/1/?seat=1", barred=[table.rival])] == [None]

    deadline = gm("GET", turn)["turn"]["deadline"]
    assert gm.twice("POST", f"{turn}extend/", {"hours": 2}, **KEY)["turn"]["deadline"] > deadline
    assert gm.twice("POST", f"{at}pause/")["turn"]["deadline"] is None
    assert gm.twice("POST", f"{at}resume/")["turn"]["deadline"]
    gm.twice("POST", f"{turn}close/")
    assert gm.twice("POST", f"{turn}reopen/")["turn"]["status"] == "open"
    gm("POST", f"{turn}close/")
    Game.objects.get().turns.filter(number=1).update(status="closed", attempts=3)
    assert gm.all(f"{at}turns/")[1]["stuck"]
    gm("POST", f"{turn}retry/")

    read = gm("GET", turn)
    assert read["requests"] == {"1": "Is it raining?"}
    roll = next(event["data"] for event in read["draft"]["log"] if event["code"] == "roll")
    for face in (10, "2"):
        content = {"do": "faces", "key": roll["key"], "faces": [face] * len(roll["faces"])}
        read = gm.twice(
            "POST", f"{turn}rulings/", {"draft": read["draft"]["number"], "content": content, "reason": "Why"}
        )
    assert [each["content"]["faces"] for each in read["rulings"]] == [[2] * len(roll["faces"])]
    coins = {"do": "coins", "faction": "Apples", "coins": 77, "total": True}
    read = gm(
        "POST", f"{turn}rulings/", {"draft": read["draft"]["number"], "content": coins, "reason": "Why"}
    )
    read = gm.twice("DELETE", f"{turn}drafts/{read['draft']['number']}/rulings/0/")
    assert [each["content"] for each in read["rulings"]] == [coins]

    prose = {"news": f"Beware of {table.analyst}", "notes": {"2": "Psst"}, "answers": {"1": "Yes"}}
    read = gm.twice("PATCH", f"{turn}prose/", prose)
    assert (read["prose"], read["leaks"]) == (prose, [{"secret": table.analyst, "readers": ["Docks"]}])
    assert gm.refused("POST", f"{turn}publish/", {"draft": read["draft"]["number"]}) == (409, [("leaks", "")])
    gm("PATCH", f"{turn}prose/", {"news": "Rain"})
    assert gm.refused("POST", f"{turn}publish/", {"draft": 1}) == (409, [("stale", "")])
    published = table.publish(1)["turn"]["published_at"]
    report = player("GET", f"{at}reports/1/")
    assert (report["news"], report["note"], report["answer"]) == ("Rain", "", "Yes")
    (sheet,) = player("GET", f"{at}turn-sheet/?markup=markdown")["parts"]
    assert "### The answer to your request\n\nYes" in sheet and "Psst" not in sheet
    assert player("GET", f"{at}view/")["view"]["coins"] == player.all(f"{at}ledger/")[-1]["balance"] == 77

    assert gm.refused("POST", f"{turn}take-back/", {"published_at": deadline}) == (409, [("stale", "")])
    assert gm.twice("POST", f"{turn}take-back/", {"published_at": published})["turn"]["status"] == "review"
    assert [each["turn"] for each in player.all(f"{at}reports/")] == [0]
    codes = [{each["code"] for each in person.all(f"{at}log/", barred=())} for person in (gm, player)]
    assert "taken_back" in codes[1] and "ruled" in codes[0] - codes[1]
    return table.people


def talk_and_notes():
    table = Table().begin()
    gm, player, rival, at = table.gm, table.player, table.rival, table.at
    player.twice("PUT", f"{at}seats/1/description/", {"text": "We are few"}, barred=[rival])
    assert rival("GET", at)["seats"][0]["description"] == "We are few"
    for text in ("A truce?", "Well?"):
        player.twice("POST", f"{at}threads/1-2/", {"text": text}, **KEY)
    gm("POST", f"{at}threads/1/", {"text": "Careful"}, barred=[rival])
    assert [(each["seat"], each["text"]) for each in rival.all(f"{at}threads/1-2/?after=1")] == [(1, "Well?")]
    assert [(each["seat"], each["by_gm"]) for each in player.all(f"{at}threads/1/", barred=[rival])] == [
        (None, True)
    ]
    rival.twice("PUT", f"{at}threads/1-2/read/", {"number": 1})
    assert {each["key"]: each["unread"] for each in rival.all(f"{at}threads/")} == {
        "all": 0,
        "2": 0,
        "1-2": 1,
    }
    gm.twice("DELETE", f"{at}threads/1-2/2/")
    assert rival.all(f"{at}threads/1-2/")[-1]["text"] == ""
    assert gm.refused("POST", f"{at}threads/all/?seat=1", {"text": "I give up"})[0] == 404

    player.barred = [gm, rival, table.stranger]
    own = "?seat=1"
    player.twice("POST", f"{at}hearsay/{own}", {"code": "Grey Owl", "faction": "Docks", "told_by": "Docks"})
    player("PUT", f"{at}notes/{own}", {"about": "grey owl", "text": "Watch him"})
    assert player.all(f"{at}notes/{own}") == [{"about": "grey owl", "text": "Watch him"}]
    (file,) = player.all(f"{at}dossier/{own}&text=watch", barred=[rival])
    assert (file["title"], file["note"], file["claims"][0]["grade"]) == ("Grey Owl", "Watch him", "hearsay")
    assert gm.all(f"{at}dossier/{own}", barred=[rival]) == []
    assert player("GET", f"{at}view/export/", barred=[gm])["private"]["hearsay"][0]["source"] == "Docks"
    player.twice("DELETE", f"{at}hearsay/{own}&what=faction&about=Grey+Owl&value=Docks")
    (file,) = player.all(f"{at}dossier/", barred=())
    assert (file["drawer"], file["note"], file["claims"]) == ("note", "Watch him", [])
    lead = {"to_faction": "Docks", "what": "name", "about": "Red Fox", "value": "Ivan"}
    player("POST", f"{at}hearsay/send/{own}", lead)
    (file,) = rival.all(f"{at}dossier/?grade=hearsay")
    assert (file["title"], file["claims"][0]["value"]) == ("Red Fox", "Ivan")
    assert player.refused("POST", f"{at}hearsay/send/{own}", lead | {"what": "dead"})[0] == 400
    player("PATCH", f"{at}labels/{own}", {"labels": {table.analyst.lower(): "Brains"}})
    assert player("GET", f"{at}labels/{own}") == {"labels": {table.analyst: "Brains"}}
    read = player(
        "POST", f"{at}orders/read/{own}", {"text": "Hi! Brains gathers. Can I rob?"}, barred=[rival]
    )
    assert read["orders"] == [{"do": "gather", "by": [table.analyst], "despite_losses": False}]
    assert (read["unread"], [each["text"] for each in read["pieces"]]) == (
        ["Can I rob?"],
        ["Hi", "Brains gathers", "Can I rob?"],
    )
    rob = {"order": {"do": "find_sponsors", "by": [table.analyst]}}
    (odds,) = player("POST", f"{at}odds/{own}", rob, barred=[rival])["odds"]
    assert odds["figures"]["success"] == pytest.approx(1 - 0.9 ** odds["dice"])

    amendment = {"rules": {"loot": 15}, "words": "Banks are poorer"}
    (made,) = gm.twice("PUT", f"{at}amendments/", amendment)["amendments"]
    assert player("GET", f"{at}amendments/", barred=[table.stranger])["amendments"] == [made]
    gm.twice("DELETE", f"{at}amendments/")
    return table.people


def the_end():
    table = Table().begin()
    gm, player, rival, at, turn = table.gm, table.player, table.rival, table.at, table.turn(1)
    rival("POST", f"{at}resign/", barred=[gm])
    link = gm.twice("POST", f"{at}seats/1/replace/", {"player": "player", "orders": "keep"})["invitation"]
    assert player.refused("GET", f"{at}view/")[0] == rival.refused("GET", at)[0] == 404
    assert rival.refused("POST", "join/", {"link": link}) == (409, [("barred", "")])
    player("POST", "join/", {"link": link})

    gm.twice("PUT", f"{turn}ending/", {"winners": [2], "reason": "Enough"})
    assert gm.twice("DELETE", f"{turn}ending/")["rulings"] == []
    gm("PUT", f"{turn}ending/", {"winners": [1], "reason": "Enough"})
    table.publish(1)
    assert player.refused("GET", f"{at}record/")[0] == gm.refused("PUT", f"{at}share/")[0] == 404
    assert [seat["won"] for seat in gm.twice("POST", f"{at}finalise/")["seats"]] == [True, False]
    assert player("GET", f"{at}record/")["secret"] == Game.objects.get().secret
    assert player("GET", f"{at}record/check/")["proved"]
    assert gm.twice("PUT", f"{at}share/")["link"] == player("GET", f"{at}share/")["link"] is not None
    gm.twice("DELETE", f"{at}share/")
    assert player("GET", f"{at}share/") == {"link": None}

    file = gm("GET", f"{at}export/")
    copy = rival.twice("POST", "import/", json.dumps(file).encode(), **KEY)["game"]["id"]
    assert rival("GET", f"games/{copy}/export/", barred=[gm])["turns"] == file["turns"]
    return table.people


def solo_practice():
    player, stranger = Program("player"), Program("stranger")
    player.barred = [stranger]
    at = f"games/{player.twice('POST', 'practice/', {'kind': 'death-note'}, **KEY)['game']['id']}/"
    Game.objects.update(settings=house_settings() | {"turn_limit": 3})
    for turn, content in enumerate((SECT, {})):
        player("PUT", f"{at}orders/", {"turn": turn, "revision": 0, "content": content, "ready": True})
    assert player("GET", f"{at}orders/")["turn"] == 2
    assert player.refused("POST", f"{at}resign/") == (409, [("over", "")])
    player.twice("POST", f"{at}practice/retry/")
    player("POST", f"{at}practice/skip/")
    assert player("GET", at)["game"]["status"] == "finalised"
    player("DELETE", f"{at}practice/")
    assert not Game.objects.exists()
    return [player]


def a_sandbox_and_own_lists():
    gm, stranger = Program("gm"), Program("stranger")
    gm.barred = [stranger]
    real = f"games/{gm('POST', 'games/', {'kind': 'death-note', 'title': 'Rain', 'seats': 2})['game']['id']}/"
    assert gm.refused("POST", f"{real}sandboxes/", {"turn": 1}) == (400, [("no_turn", "turn")])
    copy = gm.twice("POST", f"{real}sandboxes/", {}, **KEY)["game"]
    assert copy["sandbox"]
    assert gm("PATCH", f"{real}lists/", {"add_codes": ["Fox", "fox", "Owl"]})["omitted"] == {
        "repeat": ["fox"]
    }
    assert gm("GET", f"{real}lists/")["codes"]["left"] == ["Fox", "Owl"]
    assert gm.refused("GET", f"games/{copy['id']}/export/") == (409, [("sandbox", "")])
    gm("DELETE", f"games/{copy['id']}/sandbox/")
    assert Game.objects.get().title == "Rain"
    gm("DELETE", real)
    assert not Game.objects.exists()
    return [gm]


def newcomers():
    table = Table().begin()
    gm, misa, at = table.gm, Program("Misa"), table.at
    assert (
        misa.refused("GET", f"{at}page/")[0]
        == misa.refused("PUT", f"{at}application/", {"text": "Hi"})[0]
        == 404
    )
    assert gm.twice("PATCH", f"{at}page/", {"premise": "Rain", "public": True})["recruiting"]
    assert misa("GET", f"{at}page/")["premise"] == "Rain"
    assert table.player.refused("PUT", f"{at}application/", {"text": "Hi"}) == (409, [("barred", "")])
    misa("PUT", f"{at}application/", {"text": "Hi"})
    misa("DELETE", f"{at}application/")
    assert misa.twice("PUT", f"{at}application/", {"text": "Hello"})["status"] == "waiting"
    assert misa.refused("POST", f"{at}application/founding/", {"founding": LATE}) == (
        409,
        [("not_accepted", "")],
    )
    (application,) = (f"{at}applications/{each['id']}/" for each in gm.all(f"{at}applications/"))
    gm.twice("POST", f"{application}decline/", {"answer": "No"})
    assert misa("GET", f"{at}application/")["answer"] == "No"
    assert gm.twice("POST", f"{application}accept/", {"seat": None})["status"] == "setting-up"
    own = misa.twice("POST", f"{at}application/founding/", {"founding": LATE})["seat"]
    new = {"founding": LATE, "reason": "Why", "bot": True}
    assert gm.refused("POST", f"{at}newcomers/", new) == (400, [("name_taken", "founding.name")])
    bots = gm.twice("POST", f"{at}newcomers/", new | {"founding": LATE | {"name": "Plums"}})["seat"]
    gm.twice("DELETE", f"{at}newcomers/{bots}/")
    gm("POST", f"{table.turn(1)}close/", {})
    table.publish(1)
    assert [each["seat"] for each in gm.all(f"{at}seats/")] == [1, 2, own]
    assert misa("GET", f"{at}view/")["view"]["name"] == "Pears"
    assert gm.refused("DELETE", f"{at}newcomers/{own}/") == (409, [("published", "")])
    return [gm, misa]


def a_live_table():
    gm, stranger = Program("gm"), Program("stranger")
    gm.barred = [stranger]
    now = gm.twice("POST", "tables/", {"kind": "sport-mafia", "title": "Friday", "names": NAMES}, **KEY)
    at = f"games/{now['game']['id']}/"

    def call(route, **body):
        return gm.twice("POST", f"{at}table/{route}/", {"mark": now["mark"], **body})

    now = call("rule", content={"do": "deal", "roles": ROLES}, reason="Real cards")
    while "nominate" not in now["actors"][0]["options"] if now["actors"] else True:
        now = call("go-on")
    (speaker,) = (str(each["seat"]) for each in now["actors"])
    wrong = {"mark": now["mark"], "sent": {speaker: {"nominate": 11}}}
    assert gm.refused("POST", f"{at}table/enter/", wrong) == (
        400,
        [("not_a_choice", f"sent.{speaker}.nominate")],
    )
    now = call("enter", sent={speaker: {"nominate": 8}})
    assert gm("GET", f"{at}table/")["actors"][0]["entered"]["nominate"] == 8
    assert gm.refused("POST", f"{at}table/go-on/", wrong) == (409, [("stale", "")])
    now = call("back")
    assert now["actors"][0]["entered"] is None
    for route in ("pause/", "turns/1/close/", "turns/1/reopen/", "seats/1/invitation/"):
        assert gm.refused("POST", at + route)[0] == 404
    assert gm.refused("GET", f"{at}protocol/")[0] == gm.refused("GET", f"{at}view/?seat=1")[0] == 404
    for seat in (8, 9, 10):
        now = call("rule", content={"do": "disqualify", "seat": seat}, reason="An oath")
    assert gm.refused("PUT", f"{at}best-player/", {"seat": 1}) == (409, [("not_eligible", "")])
    assert gm.twice("PUT", f"{at}best-player/", {"seat": 2})["best_player"] == 2
    protocol = gm("GET", f"{at}protocol/")
    assert (protocol["winner"], [seat["role"] for seat in protocol["seats"]]) == ("town", ROLES)
    assert [(rank["player"], rank["points"]) for rank in gm.all("rating/")[:2]] == [("Ann", 4), ("Bob", 4)]
    assert stranger.all("rating/") == []
    assert crawl(Browser(gm.user), f"/{at}")
    return [gm]


def mafia_by_post():
    gm, players = Program("gm"), [Program(name) for name in NAMES]
    new = {"kind": "sport-mafia", "title": "Post", "seats": 10, "settings": {"points": {"don_win": 4.5}}}
    game = gm("POST", "games/", new)["game"]
    assert (game["settings"]["points"]["don_win"], game["auto_publish"]) == (4.5, True)
    at, gm.barred = f"games/{game['id']}/", players[:1]
    for player, seat in zip(players, gm.all(f"{at}seats/"), strict=True):
        player("POST", "join/", {"link": seat["invitation"]})
        player("PUT", f"{at}orders/", {"turn": 0, "revision": 0, "content": {"name": player.user.username}})
    gm("POST", f"{at}start/", {})
    assert gm.refused("PATCH", at, {"settings": {"ties": "official"}}) == (409, [("begun", "")])
    views = [player("GET", f"{at}view/")["view"] for player in players]
    for player, view in zip(players, views, strict=True):
        black = view["role"] in ("mafia", "don")
        assert player.send("POST", f"{at}threads/mafia/", {"text": "Hello"}).status_code == (
            204 if black else 404
        )
    assert players[0].refused("GET", f"{at}dossier/")[0] == gm.refused("GET", f"{at}table/")[0] == 404
    for content in ({"do": "interrupt"}, {"do": "deal", "roles": ROLES}, {"do": "end", "winners": []}):
        ruling = {"content": content, "reason": "Why"}
        assert gm.refused("POST", f"{at}turns/1/rulings/", ruling) == (400, [("bad_ruling", "content.do")])
    assert gm.refused("PUT", f"{at}turns/1/ending/", {"winners": [1], "reason": "Why"}) == (
        400,
        [("invalid", "winners")],
    )
    gm.twice(
        "POST",
        f"{at}turns/1/rulings/",
        {"content": {"do": "foul", "seat": 3, "offence": "other"}, "reason": "Why"},
    )
    assert [seat["fouls"] for seat in players[0]("GET", f"{at}view/")["view"]["seats"]][:4] == [0, 0, 1, 0]
    return [gm, *players]


def test_whole_games_are_run_through_the_api_and_use_every_operation(db):
    used = set()
    for story in (
        the_lobby,
        a_turn,
        talk_and_notes,
        the_end,
        solo_practice,
        a_sandbox_and_own_lists,
        newcomers,
        a_live_table,
        mafia_by_post,
    ):
        with undone():
            used.update(*(program.used for program in story()))
    assert used == {each["operationId"] for each in operations().values()}
