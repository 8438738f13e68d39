"""Chats, and what a person can do in them."""

import re
import time
from copy import deepcopy
from itertools import count

BOT = {"id": 123456, "is_bot": True, "first_name": "The bot", "username": "the_bot"}


def units(text):
    return len(text.encode("utf-16-le")) // 2


def buttons(message):
    """By their labels."""
    rows = message.get("reply_markup", {}).get("inline_keyboard", [])
    return {button["text"]: button for row in rows for button in row}


class Chat:
    def __init__(self, telegram, **about):
        self.telegram, self.about, self.id = telegram, about, about["id"]
        self.messages, self.sent_at, self.numbers = {}, [], count(1)
        #: Why the bot may not write here.
        self.forbidden = self.moved_to = None
        telegram.chats[self.id] = self

    @property
    def received(self):
        """The bot's messages as they stand now, after any edits."""
        return [each for each in list(self.messages.values()) if each["from"] == BOT]

    @property
    def texts(self):
        return [each["text"] for each in self.received]

    def add(self, author, **content):
        number = next(self.numbers)
        head = {"message_id": number, "from": author, "chat": self.about, "date": int(time.time())}
        self.messages[number] = head | content
        return self.messages[number]

    def _bot_becomes(self, old, new, by):
        members = {
            "old_chat_member": {"user": BOT, "status": old},
            "new_chat_member": {"user": BOT, "status": new},
        }
        change = {"chat": self.about, "from": by.user, "date": int(time.time()), **members}
        self.telegram.push(my_chat_member=change)


class Group(Chat):
    def __init__(self, telegram, title, kind="group"):
        offset = 10**12 if kind == "supergroup" else 0
        super().__init__(telegram, id=-next(telegram.ids) - offset, type=kind, title=title)
        #: The people whom getChatMember calls administrators.
        self.admins = []

    def add_bot(self, by):
        self.forbidden = None
        self._bot_becomes("left", "member", by)

    def remove_bot(self, by):
        self.forbidden = f"bot was kicked from the {self.about['type']} chat"
        self._bot_becomes("member", "kicked", by)

    def migrate(self, by):
        """Become a supergroup, which is returned."""
        new = Group(self.telegram, self.about["title"], "supergroup")
        self.moved_to, new.admins = new.id, self.admins
        self.telegram.push(message=self.add(by.user, migrate_to_chat_id=new.id))
        self.telegram.push(message=new.add(by.user, migrate_from_chat_id=self.id))
        return new


class Person(Chat):
    """A user, and his private chat with the bot."""

    def __init__(self, telegram, name, language="en", started=False):
        super().__init__(telegram, id=next(telegram.ids), type="private", first_name=name)
        self.user = {"id": self.id, "is_bot": False, "first_name": name, "language_code": language}
        self.forbidden = None if started else "bot can't initiate conversation with a user"

    def write(self, text=None, chat=None, **content):
        """In a group, privacy mode shows the bot only commands and replies."""
        chat = chat or self
        if chat is self:
            self.forbidden = None
        message = chat.add(self.user, **_text(text), **content)
        if chat is self or "entities" in message or "reply_to_message" in message:
            self.telegram.push(message=message)
        return message

    def follow(self, link, chat=None):
        """Open a deep link and press Start, or with `startgroup` choose the group."""
        kind = "startgroup" if chat else "start"
        found = re.fullmatch(rf"https://t\.me/{BOT['username']}\?{kind}=([\w-]{{1,64}})", link, re.ASCII)
        assert found, f"Telegram would not pass on {link}"
        if chat:
            chat.add_bot(self)
        return self.write(f"/start@{BOT['username']} {found[1]}" if chat else f"/start {found[1]}", chat)

    def edit(self, message, text=None):
        """Without a text, it is an edit that changes nothing."""
        message.update(_text(text), edit_date=int(time.time()))
        self.telegram.push(edited_message=message)

    def press(self, label=None, message=None, data=None):
        """By default on the last message that has the button. `data` need not be any button's."""
        if message is None:
            message = [each for each in self.received if label is None or label in buttons(each)][-1]
        query = {
            "id": str(next(self.telegram.ids)),
            "from": self.user,
            "message": deepcopy(message),
            "chat_instance": str(message["chat"]["id"]),
            "data": data or buttons(message)[label]["callback_data"],
        }
        self.telegram.answers[query["id"]] = None
        self.telegram.push(callback_query=query)
        return query["id"]

    def block(self):
        self.forbidden = "bot was blocked by the user"
        self._bot_becomes("member", "kicked", self)

    def unblock(self):
        self.forbidden = None
        self._bot_becomes("kicked", "member", self)


def _text(text):
    if text is None:
        return {}
    assert units(text) <= 4096, "Telegram's apps would send this as several messages."
    command = re.match(r"/[\w@]+", text, re.ASCII)
    entities = (
        {"entities": [{"type": "bot_command", "offset": 0, "length": command.end()}]} if command else {}
    )
    return {"text": text, **entities}
