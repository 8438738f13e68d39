"""A result from paper: what it must hold, and its points."""

from collections import Counter
from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _
from pydantic import BaseModel

from gm.contract.rules import Json, Refused
from gm.games.modes import SANDBOX
from gm.models import Game, User
from mafia.limits import MAX_PAPER_GAMES
from mafia.models import PaperGame
from mafia.rules import dealing
from mafia.rules.roles import LINE_UPS, SPORT, Role
from mafia.rules.settings import Points
from mafia.rules.sport.points import Score, score_of
from mafia.rules.teams import team_of
from mafia.web.club.roster import Roster
from mafia.wording.refusals import word_problem

FEWEST, MOST = 7, 10
ROLES: tuple[Role, ...] = ("citizen", "sheriff", "mafia", "don")


class PaperSeat(BaseModel):
    name: str
    role: Role
    #: How many blacks his best move named.
    blacks: int = 0
    best_player: bool = False
    disqualified: bool = False
    #: From a spreadsheet, in place of all that the table of points would give.
    points: float | None = None

    def score(self, table: Points, winner: str) -> Score:
        if self.points is not None:
            return Score(self.points)
        if self.disqualified:
            return Score()
        return score_of(table, self.role, winner, self.blacks, self.best_player)


def seats_of(paper: PaperGame) -> list[PaperSeat]:
    return [PaperSeat.model_validate(each) for each in paper.seats]


def stored(seats: Sequence[PaperSeat]) -> list[Json]:
    return [each.model_dump(exclude_defaults=True) for each in seats]


def clean_name(typed: str) -> str:
    try:
        return str(dealing.accept_name({"name": typed}, [])["name"])
    except Refused as refused:
        raise ValidationError(word_problem(refused.problems[0])) from None


def check_seats(seats: Sequence[PaperSeat], roster: Roster) -> None:
    """Raises ValidationError unless they could have been a table."""
    if not FEWEST <= len(seats) <= MOST:
        text = _("A game has %(fewest)s to %(most)s players, and this one has %(number)s.")
        raise ValidationError(text % {"fewest": FEWEST, "most": MOST, "number": len(seats)})
    if twice := roster.repeated(each.name for each in seats):
        raise ValidationError(_("One player has two seats: %(name)s.") % {"name": twice})
    cards, full = Counter(each.role for each in seats), Counter(LINE_UPS[SPORT][MOST])
    if len(seats) == MOST and cards != full:
        raise ValidationError(_("Ten players are a don, two mafia, a sheriff and six citizens."))
    blacks = sum(team_of(each.role) == "mafia" for each in seats)
    if not 1 <= blacks <= 3 or cards["don"] > 1 or cards["sheriff"] > 1:
        raise ValidationError(
            _("A short table has one to three blacks, and at most one don and one sheriff.")
        )
    best = [each for each in seats if each.best_player]
    if best[1:] or any(each.role == "sheriff" or each.disqualified for each in best):
        raise ValidationError(_("A game has one best player, who is neither the sheriff nor disqualified."))


def check_room(gm: User, more: int) -> None:
    if PaperGame.objects.filter(gm=gm).count() + more > MAX_PAPER_GAMES:
        raise ValidationError(
            _("A club keeps at most %(most)s games from paper.") % {"most": MAX_PAPER_GAMES}
        )


def usual_points(gm: User) -> Json:
    """The table of points of the GM's latest game, or else the default one."""
    own = gm.games_run.filter(~Q(mode_key=SANDBOX.key), kind_key=SPORT, imported=False)
    last: Game | None = own.order_by("created_at", "pk").last()
    return Points.model_validate(last.settings.get("points", {}) if last else {}).model_dump()
