from gm.models import Game, User
from mafia.rules.roles import Variant


def make(variant: Variant, gm: User, language: str) -> Game:
    raise NotImplementedError
