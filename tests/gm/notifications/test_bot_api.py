"""The client for Telegram's Bot API, against the stand-in."""

import logging
import socket
import traceback
from concurrent.futures import ThreadPoolExecutor
from socketserver import StreamRequestHandler, TCPServer
from threading import Thread

import pytest

from gm.notifications import bot_api, outbound
from gm.notifications.bot_api import call
from tests.support.json_server import json_server
from tests.support.telegram.people import units
from tests.support.telegram.server import TOKEN


def say(chat, text="Hello", **more):
    return call("sendMessage", chat_id=chat.id, text=text, **more)


def keyboard(data):
    return {"inline_keyboard": [[{"text": "Yes", "callback_data": data}]]}


def test_updates_come_a_hundred_at_a_time_until_an_offset_confirms_them(telegram):
    misa = telegram.person()
    for number in range(101):
        misa.write(str(number))
    first = call("getUpdates")
    assert (len(first), call("getUpdates", offset=None)) == (100, first)
    assert [each["message"]["text"] for each in call("getUpdates", offset=first[-1]["update_id"] + 1)] == [
        "100"
    ]


def test_a_second_poller_ends_the_first_and_a_message_ends_a_long_poll(telegram):
    with ThreadPoolExecutor() as pool:
        first = pool.submit(call, "getUpdates", timeout=50)
        telegram.wait(lambda: telegram.calls)
        second = pool.submit(call, "getUpdates", timeout=50)
        assert isinstance(first.exception(), bot_api.OtherPoller)
        telegram.person().write("Hello")
        assert len(second.result()) == 1


def test_a_button_is_pressed_answered_and_taken_away(telegram):
    misa = telegram.person(started=True)
    number = say(misa, reply_markup=keyboard("y"))["message_id"]
    press = misa.press("Yes")
    assert call("getUpdates")[0]["callback_query"]["data"] == "y"
    call("answerCallbackQuery", callback_query_id=press, text="Done")
    call("editMessageReplyMarkup", chat_id=misa.id, message_id=number)
    assert (telegram.answers[press], "reply_markup" in misa.received[0]) == ("Done", False)


def test_each_refusal_has_its_own_error(telegram):
    misa, stranger, group = telegram.person(started=True), telegram.person(), telegram.group()
    for wrong in ({"text": "🍎" * 2049}, {"reply_markup": keyboard("я" * 33)}):
        with pytest.raises(bot_api.BadRequest):
            say(misa, **wrong)
    for chat_id in (stranger.id, 1):
        with pytest.raises(bot_api.Blocked):
            call("sendMessage", chat_id=chat_id, text="Hello")
    new = group.migrate(misa)
    with pytest.raises(bot_api.Moved) as moved:
        say(group)
    telegram.token = "1:other"
    with pytest.raises(bot_api.BadToken):
        call("getMe")
    assert moved.value.chat_id == new.id


def test_a_group_takes_twenty_messages_a_minute(telegram, time_machine):
    time_machine.move_to(0, tick=False)
    telegram.limited, group = True, telegram.group()
    for _ in range(20):
        say(group)
        time_machine.shift(1)
    with pytest.raises(bot_api.TooFast) as error:
        say(group)
    assert error.value.retry_after == 40


def test_a_lost_reply_is_told_from_a_request_that_never_left(telegram, settings, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    telegram.lose_reply("getMe")
    with pytest.raises(bot_api.Unavailable) as lost:
        call("getMe")
    monkeypatch.setattr(outbound, "CONNECT_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(bot_api.Unavailable) as stalled:
        settings.TELEGRAM_API_URL = f"https://127.0.0.1:{silent.getsockname()[1]}"
        call("getMe")
    assert (lost.value.maybe_done, stalled.value.maybe_done) == (True, False)
    assert TOKEN not in "".join(
        line for each in (lost, stalled) for line in traceback.format_exception(each.value)
    )


def test_the_token_is_in_no_log(telegram, caplog):
    caplog.set_level(logging.DEBUG)
    call("getMe")
    assert TOKEN not in caplog.text


@pytest.mark.parametrize("status", [200, 307, 403, 404])
def test_a_reply_that_is_not_telegrams_is_a_passing_fault_and_leads_nowhere(telegram, settings, status):
    reply = status, "Blocked by your provider", {"Location": f"{telegram.url}/bot{TOKEN}/getMe"}
    with json_server(lambda *_: reply) as settings.TELEGRAM_API_URL, pytest.raises(bot_api.Unavailable):
        call("getMe")
    assert telegram.calls == []


def test_calls_go_through_an_http_proxy(telegram, settings):
    with json_server(lambda path, _: (200, {"ok": True, "result": path}, {})) as settings.TELEGRAM_PROXY:
        assert (call("getMe"), telegram.calls) == (f"{telegram.url}/bot{TOKEN}/getMe", [])


class _Socks(StreamRequestHandler):
    """Notes the name that it is asked for, and answers in that host's stead."""

    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(b"\5\0")
        self.server.asked = self.rfile.read(self.rfile.read(5)[4] + 2)[:-2]
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        while self.rfile.readline().strip():
            pass
        self.rfile.read(len("{}"))
        self.wfile.write(b'HTTP/1.0 200 OK\r\n\r\n{"ok": true, "result": 1}')


def test_a_socks_proxy_looks_up_the_name_itself(telegram, settings):
    with TCPServer(("127.0.0.1", 0), _Socks) as proxy:
        Thread(target=proxy.handle_request, daemon=True).start()
        settings.TELEGRAM_PROXY = f"socks5://127.0.0.1:{proxy.server_address[1]}"
        settings.TELEGRAM_API_URL = telegram.url.replace("127.0.0.1", "localhost")
        assert (call("getMe"), proxy.asked) == (1, b"localhost")


@pytest.mark.parametrize("text", ["a" + "🍎" * 5000, "word " * 2000, "A line of text\n" * 600, "Short"])
def test_a_long_text_is_split_and_nothing_is_lost(text):
    pieces = bot_api.split(text)
    assert ("".join(pieces), max(map(units, pieces)) <= 4096) == (text, True)
    assert {piece[-1] for piece in pieces} == {text[-1]}
