"""As much of Telegram's updates as the bot reads."""

from pydantic import BaseModel, Field

KINDS = ("message", "edited_message", "callback_query", "my_chat_member")


class Sender(BaseModel):
    language_code: str = ""


class Place(BaseModel):
    id: int
    type: str
    title: str = ""
    first_name: str = ""
    last_name: str = ""
    username: str = ""

    @property
    def is_private(self) -> bool:
        return self.type == "private"

    @property
    def name(self) -> str:
        words = (self.title, self.first_name, self.last_name, self.username and f"@{self.username}")
        return " ".join(filter(None, words))[:200]


class Entity(BaseModel):
    type: str
    #: In UTF-16 units.
    offset: int
    length: int


class Message(BaseModel):
    message_id: int
    chat: Place
    sender: Sender = Field(Sender(), alias="from")
    date: int = 0
    edit_date: int = 0
    text: str = ""
    entities: list[Entity] = []
    migrate_to_chat_id: int | None = None

    @property
    def written(self) -> str:
        """The text, with what was struck out in BBCode, or it would be read as an order."""
        units = self.text.encode("utf-16-le")
        struck = (each for each in self.entities if each.type == "strikethrough")
        for each in sorted(struck, key=lambda each: -each.offset):
            for place, tag in ((each.offset + each.length, "[/s]"), (each.offset, "[s]")):
                units = units[: 2 * place] + tag.encode("utf-16-le") + units[2 * place :]
        return units.decode("utf-16-le", "replace")

    def command(self) -> tuple[str, str, str] | None:
        """Its name, the bot that it names, and what follows it."""
        if not self.text.startswith("/"):
            return None
        first, *rest = self.text.split()
        name, _at, bot = first[1:].lower().partition("@")
        return name, bot, " ".join(rest)


class Press(BaseModel):
    id: str
    sender: Sender = Field(alias="from")
    message: Message | None = None
    data: str = ""


class Member(BaseModel):
    status: str


class Membership(BaseModel):
    chat: Place
    new_chat_member: Member


class Update(BaseModel):
    update_id: int
    message: Message | None = None
    edited_message: Message | None = None
    callback_query: Press | None = None
    my_chat_member: Membership | None = None
