"""Adding past games to a club, without doubling those that it has."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from gm.accounts import link_tokens
from gm.contract.matching import fold
from gm.files.rows import Sheet
from gm.wording.findings import Findings
from mafia.models import Extra, PaperGame
from mafia.web.club import paper, past_games
from mafia.web.club.club import Club
from mafia.web.club.past_games import PastGame
from mafia.web.club.ranking import Award
from mafia.web.club.records import Awards, Record, latest_day, paper_record


@dataclass
class Preview:
    findings: Findings
    #: Not saved yet.
    new: list[Record]
    #: How many of the games the club has already.
    known: int = 0

    @property
    def mark(self) -> str:
        """A confirmation carries it, so that only what the GM saw is saved."""
        return link_tokens.digest(
            repr([(each.day, each.game.title, each.winner, each.results) for each in self.new])
        )


def likeness(club: Club, record: Record) -> Hashable:
    """The same for two entries of one game, whatever their titles, seats and spellings."""
    cards = ((fold(club.roster.player(each.name, each.account)), each.role) for each in record.results)
    return record.day, record.winner, frozenset(cards)


def preview(club: Club, sheets: Sequence[Sheet]) -> Preview:
    read = Preview(Findings(), [])
    games = past_games.read(sheets, club.roster, latest_day(club.gm), read.findings)
    if read.findings.faults:
        return read
    kept, points = Counter(likeness(club, each) for each in club.games), paper.usual_points(club.gm)
    papers = (each for each in club.games if isinstance(each.game, PaperGame))
    named = {(each.day, fold(each.game.title)): likeness(club, each) for each in papers}
    for game in games:
        record, name = _record(club, game, points), (game.day, fold(game.title))
        like = likeness(club, record)
        if kept[like] > 0 or named.get(name) == like:
            kept[like] -= 1
            read.known += 1
        elif name in named:
            text = _("Another game has this date and name, so this one is skipped. If it is new, rename it.")
            read.findings.note(game.place, text)
        else:
            named[name] = like
            read.new.append(record)
    return read


def save(club: Club, read: Preview) -> None:
    """Call it under the club's lock."""
    paper.check_room(club.gm, len(read.new))
    games = PaperGame.objects.bulk_create(each.game for each in read.new if isinstance(each.game, PaperGame))
    Extra.objects.bulk_create(
        Extra(paper=game, seat=result.seat, points=award.points, reason=award.reason)
        for game, record in zip(games, read.new, strict=True)
        for result in record.results
        for award in result.awards
    )


def _record(club: Club, game: PastGame, points: object) -> Record:
    (winner,) = game.winners
    row = PaperGame(
        gm=club.gm,
        day=game.day,
        title=game.title,
        winner=winner,
        seats=paper.stored(game.seats),
        points=points,
    )
    awards: Awards = {}
    for seat, amount, reason in game.extras:
        awards.setdefault((row.pk, seat), []).append(Award(0, amount, reason))
    return paper_record(row, awards)
