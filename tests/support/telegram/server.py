"""The Bot API's methods, with Telegram's own limits and errors."""

import html
import math
import re
import time
from collections import defaultdict
from contextlib import contextmanager
from copy import deepcopy
from itertools import count
from threading import Condition
from urllib.parse import urlsplit

from tests.support.json_server import HANG_UP, json_server
from tests.support.servers import PATIENCE
from tests.support.telegram.people import BOT, Group, Person, units

TOKEN = "123456:bot-token"
_TAG = r"</?(?:b|strong|i|em|u|ins|s|strike|del|a|code|pre|blockquote|span|tg-spoiler)(?: [^<>]*)?>"
_TITLES = {400: "Bad Request: ", 403: "Forbidden: ", 409: "Conflict: ", 429: "Too Many Requests: "}


class Refusal(Exception):
    def __init__(self, status, description, **parameters):
        data = {"ok": False, "error_code": status, "description": _TITLES.get(status, "") + description}
        self.reply = status, data | ({"parameters": parameters} if parameters else {}), {}


class Telegram:
    def __init__(self):
        self.token, self.url, self.webhook = TOKEN, "", ""
        #: Whether Telegram's rates hold.
        self.limited = False
        #: Each call's method and parameters, refused or not.
        self.calls = []
        #: The updates that the bot has not confirmed, and the id of the next.
        self.updates, self.next_update = [], 700_000
        #: By a press's id, the text of its answer, or None.
        self.answers = {}
        self.chats, self.ids = {}, count(5_000_000_000)
        self._changed, self._poller, self._allowed = Condition(), None, None
        self._faults = defaultdict(list)

    @property
    def variables(self):
        """For a site in a process of its own."""
        bot = {"TELEGRAM_BOT_TOKEN": TOKEN, "TELEGRAM_BOT_NAME": BOT["username"]}
        return bot | {"TELEGRAM_API_URL": self.url}

    def person(self, name="Misa", language="en", started=False):
        return Person(self, name, language, started)

    def group(self, title="The table"):
        return Group(self, title)

    def fail(self, method, status=502, times=1, **parameters):
        """Refuse the next calls. `retry_after=20` goes with a 429."""
        self._faults[method] += [Refusal(status, "planned", **parameters)] * times

    def lose_reply(self, method):
        """Carry out the next call, and hang up."""
        self._faults[method].append(HANG_UP)

    def push(self, **update):
        with self._changed:
            if not self._allowed or update.keys() & set(self._allowed):
                self.updates.append({"update_id": self.next_update, **deepcopy(update)})
                self.next_update += 1
            self._changed.notify_all()

    def wait(self, until):
        """For a bot in another thread or process."""
        with self._changed:
            assert self._changed.wait_for(until, PATIENCE), f"The last calls: {self.calls[-3:]}"

    def release(self):
        """End a long poll now."""
        with self._changed:
            self._poller = None
            self._changed.notify_all()

    def answer(self, path, given):
        token, _, method = urlsplit(path).path.removeprefix("/bot").partition("/")
        with self._changed:
            self.calls.append((method, given))
            self._changed.notify_all()
            fault = self._faults[method].pop(0) if self._faults[method] else None
            try:
                if token != self.token:
                    raise Refusal(401, "Unauthorized")
                if isinstance(fault, Refusal):
                    raise fault
                if not hasattr(self, f"_{method}"):
                    raise Refusal(404, "Not Found")
                result = deepcopy(getattr(self, f"_{method}")(**given))
            except Refusal as refusal:
                return refusal.reply
            return fault or (200, {"ok": True, "result": result}, {})

    def _getMe(self):
        return BOT

    def _setMyCommands(self, commands, **_):
        return True

    def _deleteWebhook(self, **_):
        self.webhook = ""
        return True

    def _getUpdates(self, offset=0, limit=100, timeout=0, allowed_updates=None):
        if self.webhook:
            raise Refusal(409, "can't use getUpdates method while webhook is active")
        if allowed_updates is not None:
            self._allowed = allowed_updates
        if offset < 0:
            del self.updates[:offset]
        # Telegram ignores an offset that lies far beyond its queue.
        elif offset <= self.next_update + 10:
            self.updates[:] = [each for each in self.updates if each["update_id"] >= offset]
        self._poller = me = object()
        self._changed.notify_all()
        self._changed.wait_for(lambda: self.updates or self._poller is not me, min(timeout, 50))
        if self._poller not in (me, None):
            raise Refusal(409, "terminated by other getUpdates request")
        return self.updates[: max(1, min(limit, 100))]

    def _getChatMember(self, chat_id, user_id):
        person = self.chats[user_id]
        status = "administrator" if person in self._chat(chat_id).admins else "member"
        return {"user": person.user, "status": status}

    def _sendMessage(self, chat_id, text="", parse_mode=None, reply_markup=None, **_):
        chat, content = self._chat(chat_id), {"text": _parsed(text, parse_mode), **_keyboard(reply_markup)}
        self._keep_rates(chat)
        return chat.add(BOT, **content)

    def _editMessageText(self, chat_id, message_id, text="", parse_mode=None, reply_markup=None, **_):
        return self._edit(chat_id, message_id, text=_parsed(text, parse_mode), **_keyboard(reply_markup))

    def _editMessageReplyMarkup(self, chat_id, message_id, reply_markup=None):
        return self._edit(chat_id, message_id, **_keyboard(reply_markup))

    def _answerCallbackQuery(self, callback_query_id, text="", **_):
        if self.answers.get(callback_query_id, "") is not None:
            raise Refusal(400, "query is too old and response timeout expired or query ID is invalid")
        if len(text) > 200:
            raise Refusal(400, "MESSAGE_TOO_LONG")
        self.answers[callback_query_id] = text
        return True

    def _chat(self, chat_id):
        chat = self.chats.get(int(chat_id))
        if chat is None:
            raise Refusal(400, "chat not found")
        if chat.moved_to:
            raise Refusal(
                400, "group chat was upgraded to a supergroup chat", migrate_to_chat_id=chat.moved_to
            )
        if chat.forbidden:
            raise Refusal(403, chat.forbidden)
        return chat

    def _edit(self, chat_id, message_id, **content):
        message = self._chat(chat_id).messages.get(message_id)
        if message is None or message["from"] != BOT:
            raise Refusal(400, "message to edit not found")
        edited = {name: value for name, value in message.items() if name != "reply_markup"} | content
        if edited == message:
            raise Refusal(400, "message is not modified")
        self.chats[int(chat_id)].messages[message_id] = edited
        return edited

    def _keep_rates(self, chat):
        now, everywhere = time.time(), sorted(at for each in self.chats.values() for at in each.sent_at)
        rates = [
            (chat.sent_at, 1, 1),
            (everywhere, 30, 1),
            *([(chat.sent_at, 20, 60)] if chat.id < 0 else []),
        ]
        wait = max(
            (times[-most] + span - now for times, most, span in rates if len(times) >= most), default=0
        )
        if self.limited and wait > 0:
            raise Refusal(429, f"retry after {math.ceil(wait)}", retry_after=math.ceil(wait))
        chat.sent_at.append(now)


def _parsed(text, parse_mode):
    assert parse_mode in (None, "HTML"), "The stand-in reads no Markdown."
    if parse_mode:
        tags, text = re.findall(_TAG, text), re.sub(_TAG, "", text)
        if "<" in text or 2 * sum(tag.startswith("</") for tag in tags) != len(tags):
            raise Refusal(400, "can't parse entities")
        text = html.unescape(text)
    if not text.strip():
        raise Refusal(400, "message text is empty")
    if units(text) > 4096:
        raise Refusal(400, "message is too long")
    return text.strip()


def _keyboard(markup):
    buttons = [button for row in (markup or {}).get("inline_keyboard", []) for button in row]
    if any(
        "url" not in each and not 1 <= len(each.get("callback_data", "").encode()) <= 64 for each in buttons
    ):
        raise Refusal(400, "BUTTON_DATA_INVALID")
    return {"reply_markup": markup} if buttons else {}


@contextmanager
def telegram_server():
    telegram = Telegram()
    with json_server(telegram.answer) as telegram.url:
        try:
            yield telegram
        finally:
            telegram.release()
