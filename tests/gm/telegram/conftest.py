import pytest

from gm.models import Seat
from tests.support.telegram.playing import Bot


@pytest.fixture
def bot(telegram, db):
    return Bot(telegram)


@pytest.fixture
def game(playing):
    """The clan of seat 2 is played through the GM."""
    Seat.objects.filter(number=2).update(user=None, nickname="Mello")
    return playing


@pytest.fixture
def mello(bot, game):
    return bot.connect(game.seat(2))
