"""The site's bot, run a step at a time in the test's own thread."""

from django.utils import timezone

from gm.models import Chat, ChatLink, ChatMessage
from gm.telegram import posts, sending, ties
from gm.telegram.polling import Poller
from tests.support.client import committing
from tests.support.telegram.people import buttons

AGREE, READY = "Send my sheets here", "Save, and I am ready"


class Bot:
    def __init__(self, telegram):
        self.telegram, self.poller = telegram, Poller()
        # As if its menu were set already, which takes three calls.
        self.poller.token = telegram.token

    def poll(self):
        with committing():
            self.poller.poll(wait=0)

    def settle(self):
        """Take all that was written, and send all that is due without a pause."""
        self.poll()
        posts.queue_due()
        for _message in range(ChatMessage.objects.count()):
            Chat.objects.update(next_at=timezone.now())
            sending.send_due()

    def after(self, chat, _done=None):
        """All that the chat gets for what was just done, as one text."""
        had = len(chat.texts)
        self.settle()
        return "\n".join(chat.texts[had:])

    def write(self, person, text, **content):
        return self.after(person, person.write(text, **content))

    def press(self, person, label=None, **which):
        return self.after(person, person.press(label, **which))

    def connect(self, seat, person=None, agree=True):
        """By a link for its account, or for the seat if it has none."""
        person, target = (
            person or self.telegram.person(),
            {"user": seat.user} if seat.user else {"seat": seat},
        )
        ties.invite_account(seat.user) if seat.user else ties.invite_seat(seat)
        self.after(person, person.follow(ChatLink.objects.get(**target).address))
        if agree:
            self.press(person, data="agree")
        return person

    def connect_group(self, game):
        ties.invite_group(game)
        group = self.telegram.group()
        self.after(group, self.telegram.person().follow(ChatLink.objects.get(game=game).address, group))
        return group


def offered(person):
    """The labels of the last message's buttons."""
    return list(buttons(person.received[-1]))
