"""What every staged game can be asked. Each answer is read afresh."""

from gm.models import Game, Turn


class Staged:
    slug = ""

    @property
    def game(self):
        return Game.objects.get(slug=self.slug)

    @property
    def turn(self):
        return Turn.current(self.game)

    def seat(self, number):
        return self.game.seats.get(number=number)
