"""The ways in which a letter can leave the site. Each module here with a `CHANNEL` is one."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from gm.notifications.channels.base import ChannelType


@cache
def channel_types() -> dict[str, ChannelType]:
    """The types by their modules' names, which are also their keys in the database and in addresses."""
    names = (each.name for each in iter_modules(__path__) if each.name != "base")
    found: dict[str, ChannelType] = {name: import_module(f"{__name__}.{name}").CHANNEL for name in names}
    return dict(sorted(found.items(), key=lambda pair: pair[1].position))


def offered() -> dict[str, ChannelType]:
    return {key: each for key, each in channel_types().items() if each.is_set_up()}
