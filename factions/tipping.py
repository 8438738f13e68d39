"""Sending a lead to another faction (12.4). Nothing here reads the truth, so a lie goes as a truth does."""

from django.utils import translation
from django.utils.translation import gettext as _

from factions import notes
from factions.advice.tips import Tip
from factions.wording.leads import word_tip
from gm.games.talk import Talk, thread_key
from gm.models import Seat, User
from gm.turns.locking import Conflict, locked


def send_tip(sender: Seat, by: User, to_faction: str, tip: Tip, form_key: str) -> None:
    """Say it in the two factions' thread, and file it in the other's dossier. Raises Conflict."""
    with locked(sender.game_id) as game:
        playing = game.seats.filter(out=False)
        if not playing.filter(pk=sender.pk).exists():
            raise Conflict("out", _("Your faction is out of the game."))
        recipient = playing.exclude(pk=sender.pk).filter(title=to_faction).first()
        talk = Talk(game, by, sender)
        thread = recipient and talk.thread(thread_key([sender.number, recipient.number]))
        if not (recipient and thread):
            text = _("%(faction)s is out of the game. Pick another faction.")
            raise Conflict("faction_out", text % {"faction": to_faction})
        # A message is stored as text, and so has one language for all its readers.
        with translation.override(game.language):
            said = word_tip(tip)
        talk.post(thread, said, form_key)
        if not thread.unread:
            # His own message is no news to him.
            talk.mark_read(thread, talk.messages(thread.key).count())
        notes.receive(recipient, tip, sender.title, game.turns_published)
