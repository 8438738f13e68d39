"""A faction joins a running game: one that the GM founds, or an accepted applicant's own."""

from django.utils.translation import gettext as _

from factions import store
from factions.limits import MAX_FACTIONS
from factions.rules.game import check_founding
from factions.rules.refusals import Why
from factions.rules.world import Settings
from gm.contract.rules import Json, Problem, Refused
from gm.games import newcomers, seating
from gm.games.newcomers import Player
from gm.models import Application, Game, Seat, User
from gm.turns.locking import Conflict, locked


def settings_for(game: Game) -> Settings:
    return store.settings_at(game, game.turns_published)


def add_faction(game: Game, content: Json, player: Player, reason: str, by: User) -> Seat:
    """Rule that it joins as the turn in play is published. Raises Refused for a founding that is illegal."""
    with locked(game.pk) as game:
        founding = check_founding(settings_for(game), content, [])
        if sent_before := _waiting(game, founding, player):
            return sent_before
        names = [seat.title for seat in (*game.seats.all(), *seating.joining(game))]
        check_founding(settings_for(game), content, names)
        if len(names) >= MAX_FACTIONS:
            raise Refused(Problem(Why.TOO_MANY_FACTIONS.value, (), {"most": MAX_FACTIONS}))
        return newcomers.add(game, {"do": "join", "founding": founding}, founding["name"], player, reason, by)


def found_own(game: Game, user: User, content: Json) -> Seat:
    """An applicant's. The ruling is that of the GM who accepted him."""
    with locked(game.pk) as game:
        if sent_before := _waiting(game, check_founding(settings_for(game), content, []), Player(user)):
            return sent_before
        accepted = game.applications.filter(user=user, status=Application.Status.SETTING_UP).first()
        if accepted is None:
            raise Conflict("not_accepted", _("You cannot found a faction in this game now."))
        reason = _("The application of %(name)s was accepted.") % {"name": user}
        return add_faction(game, content, Player(user), reason, accepted.answered_by or game.referee)


def _waiting(game: Game, founding: Json, player: Player) -> Seat | None:
    ruled = (ruling.content for ruling in newcomers.waiting_rulings(game))
    same = [each["seat"] for each in ruled if each["founding"] == founding]
    return seating.joining(game).filter(number__in=same, user=player.user, bot=player.bot).first()
