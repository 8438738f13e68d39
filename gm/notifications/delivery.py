"""The courier. Each try has a thread, so that none waits for another; the database is used by one thread."""

import logging
import threading
import time
from collections import Counter
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple

from django.db import OperationalError, close_old_connections
from django.utils import translation

from gm.models import Channel, Letter
from gm.notifications import letters, stops
from gm.notifications.channels import channel_types
from gm.notifications.channels.base import Text
from gm.notifications.failures import Failure, Final, Passing, Reason
from gm.settings import live
from gm.wording.notices import word_letter

logger = logging.getLogger(__name__)

POLL_SECONDS = 2
#: Tries that may be under way at one service.
AT_ONCE = 8
#: Less than Docker gives a container to stop.
_PARTING_SECONDS = 5


class _Try(NamedTuple):
    letter: Letter
    channel: Channel
    #: A failure, or else the channel's new address if it has one.
    outcome: Failure | str | None


class Courier:
    def __init__(self) -> None:
        #: The kinds of the channels that have a try under way, by their ids. One at a time keeps the order.
        self.busy: dict[int, str] = {}
        self._ended: SimpleQueue[_Try] = SimpleQueue()

    def start_due(self) -> None:
        load = Counter(self.busy.values())
        for pk, channel, kind in letters.due().values_list("pk", "channel", "channel__kind"):
            if channel not in self.busy and load[kind] < AT_ONCE and (letter := letters.take(pk)):
                self._start(letter)
                load[kind] += 1

    def record_ended(self, patience: float) -> None:
        """Wait so many seconds for a try to end, and then record all that have."""
        with suppress(Empty):
            self._record(self._ended.get(timeout=patience))
            while True:
                self._record(self._ended.get_nowait())

    def _start(self, letter: Letter) -> None:
        channel = letter.channel
        assert channel, "A letter with no channel is out of date."
        try:
            with translation.override(letter.user.language or channel.language):
                text = Text(*word_letter(letter))
        except Exception as error:
            self._ended.put(_Try(letter, channel, _unforeseen(channel, error)))
        else:
            threading.Thread(target=self._send, args=[letter, channel, text], daemon=True).start()
        self.busy[channel.pk] = channel.kind

    def _send(self, letter: Letter, channel: Channel, text: Text) -> None:
        outcome: Failure | str | None
        try:
            way = channel_types()[channel.kind]
            outcome = way.send(channel.address, text) if way.is_set_up() else Final(Reason.OFF)
        except Failure as failure:
            outcome = failure
        except Exception as error:
            outcome = _unforeseen(channel, error)
        self._ended.put(_Try(letter, channel, outcome))

    def _record(self, ended: _Try) -> None:
        letter, channel, outcome = ended
        del self.busy[channel.pk]
        try:
            if isinstance(outcome, Failure):
                letters.failed(letter, channel, outcome)
            else:
                letters.sent(letter, channel, outcome)
        except OperationalError:
            # Kept until the database is back, or a letter that has arrived would be sent again.
            self.busy[channel.pk] = channel.kind
            self._ended.put(ended)
            raise


def _unforeseen(channel: Channel, error: Exception) -> Failure:
    # The error's text is left out, since it may quote an address or a token.
    logger.warning("A letter by %s was not delivered: %s.", channel.kind, type(error).__name__)
    return Passing(Reason.UNKNOWN)


def run(stop: threading.Event) -> None:
    courier, edition = Courier(), None
    while not stop.wait(0 if courier.busy else POLL_SECONDS):
        try:
            close_old_connections()
            live.refresh()
            if edition != live.edition:
                edition = live.edition
                stops.try_again()
            courier.start_due()
            if courier.busy:
                courier.record_ended(POLL_SECONDS)
        except Exception:
            logger.exception("The courier could not do its round.")
            stop.wait(POLL_SECONDS)
    until = time.monotonic() + _PARTING_SECONDS
    while courier.busy and (left := until - time.monotonic()) > 0:
        courier.record_ended(left)


def deliver_due() -> None:
    """Try all that is due, and wait for the tries to end."""
    courier = Courier()
    courier.start_due()
    while courier.busy:
        courier.record_ended(POLL_SECONDS)
        courier.start_due()
