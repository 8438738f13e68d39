"""A stand-in on loopback for Discord's webhooks."""

from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

from tests.support.json_server import json_server

HOOK = "123456789012345678/" + "t" * 40
THREAD = "223456789012345678"


def refusal(status, code, **more):
    return status, {"code": code, "message": "Refused", **more}, {}


class Discord:
    def __init__(self):
        self.url, self.hooks, self.threads, self.forum = "", {HOOK}, set(), False
        #: Each call's path, refused or not, and each message that was posted, with its `thread`.
        self.calls, self.messages = [], []
        #: Called with each call's path. A reply that it gives replaces the usual one.
        self.interfere = lambda path: None

    @property
    def texts(self):
        return [each["content"] for each in self.messages]

    def answer(self, path, message):
        self.calls.append(path)
        return self.interfere(path) or self._execute(urlsplit(path), message)

    def _execute(self, url, message):
        query = parse_qs(url.query)
        (thread,) = query.get("thread_id", [None])
        if url.path.removeprefix("/webhooks/") not in self.hooks:
            return refusal(404, 10015)
        if thread and thread not in self.threads:
            return refusal(400, 10003)
        if len(message["content"]) > 2000:
            return refusal(400, 50035)
        if "thread_name" in message:
            if thread or not self.forum:
                return refusal(400, 220002 if thread else 220003)
            self.threads.add(thread := str(int(THREAD) + len(self.threads)))
        if self.forum and not thread:
            return refusal(400, 220001)
        self.messages.append(message | {"thread": thread})
        posted = {"id": "323456789012345678", "channel_id": thread or "423456789012345678"}
        return (200, posted, {}) if query.get("wait") == ["true"] else (204, None, {})


@contextmanager
def discord_server():
    discord = Discord()
    with json_server(discord.answer) as discord.url:
        yield discord
