"""The ways in which a game can be played. Code asks what a mode has, and not which one it is."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Mode:
    key: str
    #: A GM reviews its turns, finalises it and decides on sharing it. Without one, bots play on alone, the
    #: game finalises itself, and its one player can neither leave nor talk.
    has_gm: bool
    #: Its GM enters everything. Its players have no accounts, so it has no invitations and no seats' pages.
    at_table: bool
    #: People act at their own pace, so it has deadlines, notices and talk.
    remote: bool
    #: A GM's private copy of a game, in which he plays every seat. Nobody else enters it or hears of it, and
    #: nothing leaves it that could pass for the real game.
    sandbox: bool = False


BY_POST = Mode("post", has_gm=True, at_table=False, remote=True)
SOLO = Mode("solo", has_gm=False, at_table=False, remote=False)
LIVE = Mode("live", has_gm=True, at_table=True, remote=False)
SANDBOX = Mode("sandbox", has_gm=True, at_table=False, remote=False, sandbox=True)

MODES = {mode.key: mode for mode in (BY_POST, SOLO, LIVE, SANDBOX)}
#: Those that a GM runs from his desk, and those whose seats have pages.
AT_DESK = (BY_POST, SANDBOX)
WITH_PAGES = (*AT_DESK, SOLO)
