"""What a seat's earlier players and the GM said to each other, which does not go with the seat."""

from datetime import datetime
from functools import cached_property

from django.db.models import Q, QuerySet

from gm.games.log import DEPARTURES
from gm.models import Message, Report, Seat, Submission

_TYPED = Q(source=Submission.Source.PLAYER, author__isnull=False)


class Forerunners:
    """Gives a seat's rows as its present player may read them. He keeps his own from an earlier stay.

    Who held the seat when is read from the game's log, which an export carries too.
    """

    def __init__(self, seat: Seat) -> None:
        self.seat = seat

    @cached_property
    def _in_their_time(self) -> Q | None:
        seat, game = self.seat, self.seat.game
        left = list(game.acts.filter(code__in=DEPARTURES, data__seat=seat.number))
        # In an imported game the name alone may be a stranger's.
        back = left and seat.user and game.departures.filter(user=seat.user, seat=seat.number).exists()
        stays = Q()
        since: datetime | None = None
        for act in left:
            if not (back and act.data.get("player") == str(seat.user)):
                stays |= Q(created_at__lte=act.created_at) & (Q(created_at__gt=since) if since else Q())
            since = act.created_at
        return stays or None

    def messages(self, said: QuerySet[Message]) -> QuerySet[Message]:
        """Those messages of the seat's thread with the GM that its present player may read."""
        if not self._in_their_time:
            return said
        # A message is also known by its author, which holds even if the clock was wrong.
        theirs = self._in_their_time | Q(by_gm=False, author__isnull=False)
        return said.filter(~theirs | Q(author=self.seat.user_id or 0))

    @cached_property
    def _requests(self) -> set[str]:
        """The forerunners' requests, known by their words, since later revisions carry a request along."""
        if not self._in_their_time:
            return set()
        asked = self.seat.submissions.exclude(request="").values_list("request", flat=True)
        own = asked.filter(_TYPED, author=self.seat.user_id or 0)
        return set(asked.filter(self._in_their_time | _TYPED)) - set(own)

    def request(self, sent: Submission | None) -> str:
        return sent.request if sent and sent.request and sent.request not in self._requests else ""

    def message(self, sent: Submission) -> str:
        """The message that a revision was read from. It may say anything, as a request may."""
        if not (sent.message and self._in_their_time):
            return sent.message
        own = (
            sent.source == Submission.Source.PLAYER and sent.author_id and sent.author_id == self.seat.user_id
        )
        return (
            sent.message
            if own or not self.seat.submissions.filter(self._in_their_time | _TYPED, pk=sent.pk).exists()
            else ""
        )

    def answer(self, report: Report) -> str:
        if not (report.answer and self._requests):
            return report.answer
        asked = self.seat.submissions.filter(turn=report.turn_id).exclude(request="").order_by("revision")
        return report.answer if self.request(asked.last()) else ""
