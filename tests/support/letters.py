"""Giving people channels, for tests of letters."""

import re

from gm.notifications.delivery import deliver_due
from tests.support.discord import HOOK

ADDRESSES = {"email": "misa@mail.test", "discord": HOOK}


def channel_form(person, kind):
    return person.get("/notices/").form(f"/notices/{kind}/")


def give(person, kind, address=None, **more):
    page = channel_form(person, kind).send(**{f"{kind}-address": address or ADDRESSES[kind]}, **more)
    deliver_due()
    return page


def link_in(mail):
    return re.search(r"https://games\.test(\S+)", mail.texts()[-1])[1]


def store(person, kind, address):
    """A channel as the last release stored it."""
    return person.user.channels.create(kind=kind, address=str(address), confirmed=True, language="en")
