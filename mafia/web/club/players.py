"""Correcting the club's players. A refusal is a ValidationError, which a form shows."""

from collections.abc import Sequence
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from rapidfuzz import process
from rapidfuzz.distance import OSA

from gm.contract.matching import fold
from gm.models import Game, User
from mafia.limits import MAX_EXTRAS
from mafia.models import ClubPlayer, Extra
from mafia.web.club.club import Club, Played, locked_club

#: A name this long may have two slips in it, and a shorter one only one.
_LONG_NAME = 7


def newcomers(gm: User, names: Sequence[str]) -> dict[str, str | None]:
    """Each name that is new to the club, with a known one that it may be a slip for."""
    return new_to(Club(gm), names)


def new_to(club: Club, names: Sequence[str]) -> dict[str, str | None]:
    seated = {name: club.roster.player(name) for name in names}
    absent = {player: fold(player) for player in sorted(club.players.keys() - seated.values())}

    def near(name: str) -> str | None:
        slips = 2 if len(name) >= _LONG_NAME else 1
        found = process.extractOne(fold(name), absent, scorer=OSA.distance, score_cutoff=slips)
        return str(found[2]) if found else None

    return {
        name: near(name) for name, player in seated.items() if club.players and player not in club.players
    }


def row_for(club: Club, player: str) -> ClubPlayer:
    """Call it under the club's lock."""
    row = club.roster.row(player)
    return club.roster.root(row) if row else ClubPlayer.objects.create(gm=club.gm, names=[player])


def rename(gm: User, player: str, name: str) -> None:
    """His games under the old name stay his, and so do later ones."""
    with locked_club(gm) as club:
        row, holder, other = row_for(club, player), club.roster.row(name), club.roster.player(name)
        if holder not in (None, row) or (other in club.players and other != row.name):
            text = _("“%(name)s” is or was another player's name. If they are one person, merge them.")
            raise ValidationError(text % {"name": name})
        row.names = [*(each for each in row.names if each != name), name]
        row.save()


def merge(gm: User, player: str, into: str) -> None:
    with locked_club(gm) as club:
        player, into = club.roster.player(player), club.roster.player(into)
        if player == into:
            return
        theirs = {each.record.game for each in club.players.get(into, ())}
        for record, _result in club.players.get(player, ()):
            if record.counted and record.game in theirs:
                text = _("These two sat at one table, in “%(title)s”, so they are not one person.")
                raise ValidationError(text % {"title": record.title})
        row = row_for(club, player)
        row.merged_into = row_for(club, into)
        row.save()


def unmerge(gm: User, player: str) -> None:
    """The games that were played under his names are his own again."""
    with locked_club(gm) as club:
        if row := club.roster.row(player):
            row.merged_into = None
            row.save()


def award(gm: User, played: Played, points: Decimal, reason: str) -> None:
    """The same points for the same reason are given once."""
    game = played.record.game
    seat = {"game" if isinstance(game, Game) else "paper": game, "seat": played.result.seat}
    with locked_club(gm):
        given = Extra.objects.filter(**seat)
        if given.filter(points=points, reason=reason).exists():
            return
        if given.count() >= MAX_EXTRAS:
            raise ValidationError(
                _("A player gets at most %(most)s of these in a game.") % {"most": MAX_EXTRAS}
            )
        Extra.objects.create(points=points, reason=reason, **seat)
