"""A club's finished games, from the site and from paper, and what each gave its players."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from gm.games.modes import SANDBOX
from gm.models import Draft, Game, Seat, User
from mafia.models import Extra, LeftOut, PaperGame
from mafia.rules.roles import SPORT
from mafia.rules.settings import Points
from mafia.rules.sport.points import may_be_best, scores
from mafia.rules.state import State
from mafia.rules.teams import team_of
from mafia.web.club.paper import seats_of
from mafia.web.club.ranking import Award, Result
from mafia.web.results import best
from mafia.wording.terms import WINNERS

#: A wrong tap can end a live game, and be undone. Its roles stay hidden for so long.
SETTLING = timedelta(minutes=15)

#: By the game's id and the seat.
Awards = dict[tuple[int, int], list[Award]]


@dataclass(frozen=True)
class Record:
    game: Game | PaperGame
    #: The day of the ending, in the GM's time zone.
    day: date
    winner: str
    results: list[Result]
    counted: bool
    #: Whether others than its GMs may know how it went.
    settled: bool = True

    @property
    def verdict(self) -> str:
        return str(WINNERS[self.winner])

    @property
    def title(self) -> str:
        title = self.game.title
        return _("Game %(number)s") % {"number": title} if title.isdecimal() else title or _("From paper")

    @property
    def address(self) -> str:
        """Of its GM's page."""
        if isinstance(self.game, Game):
            return reverse("sport-mafia-gm:protocol", args=[self.game.slug])
        return reverse("sport-mafia-site:paper", args=[self.game.pk])

    @property
    def where(self) -> str:
        if isinstance(self.game, Game):
            return _("At a live table") if self.game.mode.at_table else _("By post")
        return _("From paper")


def records(gm: User) -> list[Record]:
    """Oldest first. A game of the site is here only once its ending is published."""
    return sorted([*_from_paper(gm), *_from_the_site(gm)], key=lambda each: each.day)


def day_for(gm: User, at: datetime) -> date:
    return at.astimezone(ZoneInfo(gm.time_zone) if gm.time_zone else UTC).date()


def latest_day(gm: User) -> date:
    """Today. If his time zone is not known, today where it begins first."""
    return day_for(gm, timezone.now() + timedelta(hours=0 if gm.time_zone else 14))


def paper_record(paper: PaperGame, awards: Awards) -> Record:
    table = Points.model_validate(paper.points)
    results = [
        Result(
            account="",
            name=each.name,
            won=team_of(each.role) == paper.winner,
            score=each.score(table, paper.winner),
            best_player=each.best_player,
            role=each.role,
            seat=seat,
            awards=awards.get((paper.pk, seat), ()),
        )
        for seat, each in enumerate(seats_of(paper), 1)
    ]
    return Record(paper, paper.day, paper.winner, results, paper.counted)


def _from_paper(gm: User) -> list[Record]:
    awards = _awards(Extra.objects.filter(paper__gm=gm), "paper")
    return [paper_record(each, awards) for each in PaperGame.objects.filter(gm=gm)]


def _from_the_site(gm: User) -> Iterator[Record]:
    over = [Game.Status.ENDED, Game.Status.FINALISED]
    games = Game.objects.run_by(gm).filter(kind_key=SPORT, status__in=over, imported=False)
    games = games.exclude(mode_key=SANDBOX.key)
    seats = Seat.objects.filter(game__in=games, user__isnull=False)
    accounts = {
        (game, seat): name for game, seat, name in seats.values_list("game", "number", "user__username")
    }
    named, awards = best.named_in(games), _awards(Extra.objects.filter(game__in=games), "game")
    left_out = set(LeftOut.objects.filter(game__in=games).values_list("game", flat=True))
    by_id = games.in_bulk()
    for pk, (at, state) in _endings(games.filter(pk__in=by_id)).items():
        results = [
            Result(
                account=accounts.get((pk, seat), ""),
                name=state.players[seat].name,
                won=state.players[seat].team == state.winner,
                score=score,
                best_player=seat == named.get(pk) and seat in may_be_best(state),
                role=state.players[seat].role,
                seat=seat,
                awards=awards.get((pk, seat), ()),
            )
            for seat, score in scores(state, named.get(pk)).items()
        ]
        game = by_id[pk]
        yield Record(
            game, day_for(gm, at), state.winner or "draw", results, pk not in left_out, _settled(game, at)
        )


def _settled(game: Game, ended: datetime) -> bool:
    return game.status == Game.Status.FINALISED or (game.mode.at_table and ended + SETTLING <= timezone.now())


def _awards(extras: QuerySet[Extra], of: str) -> Awards:
    found: Awards = defaultdict(list)
    for game, seat, pk, points, reason in extras.values_list(of, "seat", "pk", "points", "reason"):
        found[game, seat].append(Award(pk, points, reason))
    return found


def _endings(games: QuerySet[Game]) -> dict[int, tuple[datetime, State]]:
    """The last draft of each game's last turn."""
    drafts = Draft.objects.filter(turn__game__in=games, turn__number=F("turn__game__turns_published") - 1)
    rows = drafts.order_by("turn__published_at", "number")
    return {
        game: (at, State.model_validate(snapshot))
        for game, at, snapshot in rows.values_list("turn__game", "turn__published_at", "snapshot")
        if at
    }
