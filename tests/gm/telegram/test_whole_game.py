"""Three players with no account play in Telegram: `serve`, and a stand-in that keeps the real rates."""

import re
import signal

import pytest

from tests.support.hosting.outside import manage, signed_in_gm, stage
from tests.support.servers import command_of, environment, running, started
from tests.support.telegram.playing import AGREE, READY
from tests.support.telegram.server import telegram_server

pytestmark = pytest.mark.slow

FOUNDINGS = {
    "Light": "sect “Apples”, 3 followers",
    "Mello": "mafia “Docks”, 3 bandits",
    "Near": "police “Precinct”, 2 analysts",
}
ORDERS = ("the followers rob together", "the bandits rob together", "the analysts gather information")


def hear(server, chats, words):
    server.wait_until(lambda: all(words in "".join(chat.texts) for chat in chats))


def send(server, players, texts, turn, button):
    for player, text in zip(players, texts, strict=True):
        player.write(text)
    server.wait_until(lambda: all("until you press" in player.texts[-1] for player in players))
    for player in players:
        assert turn in player.texts[-1]
        player.press(button)


def publish(gm, game, number):
    page = f"{game}turns/{number}/"
    found = gm.server.wait_until(lambda: re.search(rf"{page}publish/\d+/", gm.get(page).text))
    assert gm.post(found[0]).status == 302


def invite(gm, game, route):
    gm.post(f"{game}{route}")
    return re.findall(r'value="(https://t\.me/[^"]+)"', gm.get(game).text)[-1]


def test_three_players_with_no_account_play_to_the_end_through_a_restart(tmp_path):
    with telegram_server() as telegram:
        telegram.limited, env = True, telegram.variables | {"no_proxy": "127.0.0.1"}
        players, group = [telegram.person(name) for name in FOUNDINGS], telegram.group()
        with running("serve", tmp_path, **env) as server:
            game, gm = stage(server.env, "by-message"), signed_in_gm(server)
            gm.post(f"{game}nicknames/", text="\n".join(FOUNDINGS))
            for seat, player in enumerate(players, 1):
                player.follow(invite(gm, game, f"seats/{seat}/telegram/"))
            players[0].follow(invite(gm, game, "telegram/"), group)
            hear(server, players, "Telegram will then hold")
            for player in players:
                player.press(AGREE)
            hear(server, players, "What to send")
            send(server, players, FOUNDINGS.values(), "Set-up", "Save")
            hear(server, players, "Saved.")
            gm.post(f"{game}start/")
            publish(gm, game, 0)
            hear(server, players, "Write one order a line")
            send(server, players[:2], ORDERS[:2], "Turn 1", READY)
            telegram.wait(lambda: not telegram.updates)
            server.stop(signal.SIGKILL)

        telegram.release()
        players[2].write(ORDERS[2])
        with running("serve", tmp_path, **env) as server:
            gm = signed_in_gm(server)
            server.wait_until(
                lambda: "Turn 1" in players[2].texts[-1] and "until you" in players[2].texts[-1]
            )
            players[2].press(READY)
            hear(server, players, "you are marked ready")
            publish(gm, game, 1)
            hear(server, players, "Your last orders")
            send(server, players[1:2], ORDERS[1:2], "Turn 2", READY)
            hear(server, players[1:2], "· Turn 2\n\nSaved")
            gm.post(f"{game}end/", turn="2", reason="Time is up", winners="2")
            publish(gm, game, 2)
            hear(server, players, "The game is over")
            hear(server, [group], "· Turn 2")
            receipts = [gm.get(f"{game}seats/{seat}/receipts/1/").text for seat in (1, 2, 3)]
            assert "Traceback" not in server.output()

    assert all(text in receipt for text, receipt in zip(ORDERS, receipts, strict=True))
    assert "Docks" in group.texts[-1]


def test_under_compose_the_courier_is_the_bot(tmp_path):
    with telegram_server() as telegram:
        env, stranger = environment(tmp_path, no_proxy="127.0.0.1", **telegram.variables), telegram.person()
        assert manage(env, "prepare").returncode == 0
        stranger.write("/start")
        with started(command_of("courier"), env) as courier:
            hear(courier, [stranger], "Ask your GM for a link")
