"""Telling people that a game needs them. Each of these is called under the game's lock."""

from gm.models import Act, Game, Message, Turn


def turn_published(game: Game, turn: Turn) -> None: ...


def draft_ready(turn: Turn) -> None: ...


def message_received(message: Message) -> None: ...


def announced(act: Act) -> None: ...


def sweep() -> None: ...
