"""A game's life: making it, changing its settings, starting, ending and finalising it."""

from collections.abc import Sequence
from dataclasses import asdict

from django.db import transaction
from django.utils.translation import gettext as _

from gm.contract import SET_UP, Json, end_ruling
from gm.models import Game, Submission, Turn, User
from gm.services import closing, seating
from gm.services.locking import Conflict, locked


@transaction.atomic
def create(game: Game, seats: int) -> Game:
    """Save a new game and invite its players. The same form sent again gives the game that it made."""
    gm = User.objects.select_for_update().get(pk=game.gm_id)
    if game.form_key and (made := gm.games_run.filter(form_key=game.form_key, title=game.title).first()):
        return made
    game.save()
    game.turns.create(number=0, phase_data=asdict(SET_UP))
    for number in range(1, seats + 1):
        seating.add_seat(game, number)
    return game


def begun(game: Game) -> bool:
    return Submission.objects.filter(turn__game=game).exists()


def change(edited: Game, settings: Json) -> None:
    with locked(edited.pk) as game:
        # The rules' settings are an input of the turn, and a closed turn's inputs are frozen.
        if settings != game.settings and game.current_turn().status != Turn.Status.OPEN:
            raise Conflict("closed", _("The rules can be changed only while a turn is open."))
        edited.settings = settings
        edited.save(update_fields=["title", "turn_hours", "auto_publish", "settings"])


def start(game: Game) -> None:
    """Drop the seats that nobody has taken, and close turn 0. Raises Refused if the rules forbid it."""
    with locked(game.pk):
        turn = game.turns.get(number=0)
        if turn.status != Turn.Status.OPEN:
            return
        submitted = turn.latest_submissions()
        if late := game.seats.exclude(user=None).exclude(number__in=submitted):
            names = ", ".join(str(seat.user) for seat in late)
            message = _("Not set up yet: %(names)s. Wait for them, or drop their seats.")
            raise Conflict("not_set_up", message % {"names": names})
        game.kind.rules.check_start([submission.public for submission in submitted.values()])
        game.seats.filter(user=None).delete()
        closing.close(turn)


def end(game: Game, number: int, winners: Sequence[int], reason: str) -> None:
    """Rule that this turn is the last. Its saved orders still run, and it is reviewed like any other."""
    ending = end_ruling(list(set(winners)))
    with locked(game.pk):
        turn = game.turns.exclude(status=Turn.Status.PUBLISHED).filter(number=number, number__gt=0).first()
        if turn is None:
            raise Conflict("published", _("That turn has already been published."))
        if turn.rulings.filter(content=ending, reason=reason).exists():
            return
        turn.rulings.filter(content__do="end").delete()
        turn.rulings.create(author=game.gm, content=ending, reason=reason)
        closing.close(turn)


def withdraw_ending(game: Game, number: int) -> None:
    with locked(game.pk):
        for turn in game.turns.exclude(status=Turn.Status.PUBLISHED).filter(number=number):
            withdrawn, _by_model = turn.rulings.filter(content__do="end").delete()
            if withdrawn:
                closing.close(turn)


def finalise(game: Game) -> None:
    """Open an ended game's secrets to its players, for good."""
    Game.objects.filter(pk=game.pk, status=Game.Status.ENDED).update(status=Game.Status.FINALISED)
