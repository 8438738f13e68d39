from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from django import forms


class Text(NamedTuple):
    subject: str
    body: str
    link: str


@dataclass(frozen=True)
class ChannelType:
    #: Its place on the page of notices.
    position: int
    #: Gives an `address`, which it must cut down to parts that cannot name another host.
    #: None if nothing is typed. The template `account/NAME.html` then connects it.
    form: type[forms.Form] | None
    #: One try at an address, in a thread that has no database. It raises a `Failure`, or else gives the
    #: address that is to replace this one, if any.
    send: Callable[[str, Text], str | None]
    #: Whether the operator has given it the settings that it needs.
    is_set_up: Callable[[], bool] = lambda: True
    #: As much of a saved address as its owner is shown again.
    shown: Callable[[str], str] = str
    #: Whether an address gets nothing but a link until its owner has followed that.
    needs_confirming: bool = False
