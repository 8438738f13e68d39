"""The public link to a game's replay."""

from gm.accounts import link_tokens
from gm.games.permissions import may_share, require
from gm.models import Game, Share, User
from gm.turns.locking import locked


def share(game: Game, by: User) -> None:
    """A game that has a link keeps it."""
    with locked(game.pk) as game:
        require(may_share(game, by))
        Share.objects.get_or_create(link_tokens.repeatable(), game=game)


def withdraw(game: Game, by: User) -> None:
    with locked(game.pk) as game:
        require(may_share(game, by))
        Share.objects.filter(game=game).delete()


def shared_game(token: str) -> Game | None:
    return Game.objects.filter(
        share__token_hash=link_tokens.digest(token), status=Game.Status.FINALISED
    ).first()
