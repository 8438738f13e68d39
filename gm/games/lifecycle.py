"""A game's life: making it, changing its settings, starting and finalising it."""

from dataclasses import asdict

from django.db import transaction
from django.utils.translation import gettext as _

from gm.contract.limits import MAX_TITLE
from gm.contract.rules import SET_UP, Json
from gm.games import bots, log, seating
from gm.games.quotas import check_length, check_may_run, check_real, check_seats
from gm.models import Game, Submission, Turn, User
from gm.models.games import new_edition
from gm.models.host_settings import setting_names
from gm.registry import kind_of
from gm.turns import closing
from gm.turns.locking import Conflict, locked
from gm.wording.signs import listed

EDITABLE = ("title", "schedule", "quiet_hours", "settings", *setting_names())


@transaction.atomic
def create(game: Game, seats: int) -> Game:
    """Save a new game and invite its players. The same form sent again gives the game that it made.

    Raises Refused for a number of seats that the rules could not start with.
    """
    gm = User.objects.select_for_update().get(pk=game.referee.pk)
    if game.form_key and (made := gm.games_run.filter(form_key=game.form_key, title=game.title).first()):
        return made
    check_may_run(gm)
    check_seats(seats)
    if (sizes := kind_of(game).customs.sizes) and seats not in sizes:
        kind_of(game).rules.check_start([{}] * seats)
    check_length(game.title, MAX_TITLE)
    game.save()
    game.turns.create(number=0, phase_data=asdict(SET_UP))
    for number in range(1, seats + 1):
        seating.invite(game.seats.create(number=number))
    return game


def begun(game: Game) -> bool:
    """Whether anything depends on the settings as they are."""
    if kind_of(game).customs.set_up_binds:
        return Submission.objects.filter(turn__game=game).exists()
    return not game.in_lobby


def change(edited: Game, settings: Json, by: User) -> None:
    """Raises Refused for settings that come too late for this game."""
    with locked(edited.pk) as game:
        rules = kind_of(game).rules
        # Settings stored by an earlier release lack keys, and spelling those out changes nothing.
        if settings == rules.settings(rules.opening(game.settings, game.language)):
            settings = game.settings
        # The rules' settings are an input of the turn, and a closed turn's inputs are frozen.
        if settings != game.settings:
            if Turn.current(game).status != Turn.Status.OPEN:
                raise Conflict("closed", _("The rules can be changed only while a turn is open."))
            rules.check_settings(kind_of(game).storage.load(game), settings)
        check_length(edited.title, MAX_TITLE)
        edited.settings = settings
        if changed := [name for name in EDITABLE if getattr(edited, name) != getattr(game, name)]:
            log.record(game, by, "settings", changed=changed)
            edited.edition = new_edition()
            edited.save(update_fields=[*changed, "edition"])


def start(game: Game, by: User, with_bots: bool = False) -> None:
    """Drop the empty seats or give them to bots, and close turn 0. Raises Refused if the rules forbid it."""
    with locked(game.pk) as game:
        turn = game.turns.get(number=0)
        if turn.status != Turn.Status.OPEN:
            return
        empty = game.seats.filter(user=None, nickname="", bot=False)
        if with_bots and kind_of(game).tools.bot:
            empty.update(bot=True)
        bots.play(game, turn)
        submitted = turn.latest_submissions()
        if empty.filter(number__in=submitted).exists():
            raise Conflict("vacant", _("A seat is set up but has no player. Wait for one, or drop it."))
        if late := game.seats.exclude(user=None, nickname="").exclude(number__in=submitted):
            names = listed(seat.player for seat in late)
            message = _("Not set up yet: %(names)s. Wait for them, or drop their seats.")
            if kind_of(game).customs.sizes:
                message = _(
                    "Not ready yet: %(names)s. Wait for them, or drop and add their seats to invite others."
                )
            raise Conflict("not_set_up", message % {"names": names})
        kind_of(game).rules.check_start([submission.public for submission in submitted.values()])
        empty.delete()
        log.record(game, by, "started")
        closing.close(turn)


def finalise(game: Game, by: User) -> None:
    """Open an ended game's secrets to its players, for good."""
    check_real(game)
    with locked(game.pk) as game:
        if not game.over:
            raise Conflict("not_over", _("The game is not over yet."))
        if game.status == Game.Status.ENDED:
            game.status = Game.Status.FINALISED
            game.save(update_fields=["status"])
            log.announce(game, by, "finalised")
