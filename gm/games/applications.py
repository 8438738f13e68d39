"""Asking for a seat from a game's public page, and the GM's answer."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from gm.accounts import guests
from gm.contract.limits import MAX_APPLICATION, MAX_APPLICATIONS
from gm.contract.matching import visible
from gm.games import newcomers, public_page, seating
from gm.games.quotas import check_length
from gm.models import Application, Game, Seat, User
from gm.notifications import notices
from gm.registry import kind_of
from gm.turns.locking import BadArgument, Conflict, locked

Status = Application.Status


def state_of(application: Application) -> str:
    """Its status, or once it is accepted, whether he is "seated", "joining" or "unseated"."""
    game, user = application.game, application.user_id
    if application.status != Status.ACCEPTED:
        return application.status
    if game.seats.filter(user=user).exists():
        return "seated"
    return "joining" if seating.joining(game).filter(user=user).exists() else "unseated"


def of_user(user: User) -> list[tuple[Game, str]]:
    """His applications to games that go on without him so far, each with its state."""
    every = user.applications.select_related("game").exclude(game__in=user.seats.values("game"))
    states = ((each.game, state_of(each)) for each in every if not each.game.over)
    return [(game, state) for game, state in states if state != "unseated"]


def unanswered(game: Game) -> QuerySet[Application]:
    return game.applications.filter(status=Status.WAITING)


def why_not(game: Game, user: User | None) -> str:
    """Why he cannot apply now. Empty if he can."""
    if user and game.is_run_by(user):
        return _("You run this game, so you cannot play in it.")
    if user and (game.seats.filter(user=user).exists() or seating.joining(game).filter(user=user).exists()):
        return _("You already have a seat in this game.")
    if user and game.applications.filter(user=user, status__in=[Status.DECLINED, Status.SETTING_UP]).exists():
        return _("The GM has answered your application.")
    return "" if public_page.takes_applications(game) else _("This game takes no applications now.")


def apply(game: Game, user: User, text: str) -> Application:
    """Saves his account if it is new. Sent again before the answer, it only changes his words."""
    check_length(text, MAX_APPLICATION)
    if not visible(text):
        raise BadArgument("blank", "text", _("Write a few words to the GM."))
    with locked(game.pk) as game:
        if why := why_not(game, user if user.pk else None):
            raise Conflict("barred", why)
        if user.pk and unanswered(game).filter(user=user).update(text=text):
            return game.applications.get(user=user)
        if (waiting := unanswered(game).count()) >= MAX_APPLICATIONS:
            full = _("%(most)s applications are waiting already. Try again once the GM has answered some.")
            raise Conflict("full", full % {"most": MAX_APPLICATIONS})
        if user.pk is None:
            guests.save_applicant(user)
        fresh = {"text": text, "status": Status.WAITING, "answer": "", "created_at": timezone.now()}
        application, _new = game.applications.update_or_create(user=user, defaults=fresh)
        notices.applied(game, first=not waiting)
        return application


def withdraw(game: Game, user: User) -> None:
    """One that was declined stays, or he could apply without end."""
    with locked(game.pk) as game:
        game.applications.filter(user=user, status__in=[Status.WAITING, Status.SETTING_UP]).delete()


def seats_on_offer(game: Game) -> list[Seat]:
    """The free seats, and then those in which a bot stands in."""
    held = game.seats.filter(user=None, nickname="", npc=False, out=False)
    return [] if game.over else list(held.order_by("bot", "number"))


def offers_new_seat(game: Game) -> bool:
    sizes = kind_of(game).customs.sizes
    return (not sizes or game.seats.count() < max(sizes)) if game.in_lobby else newcomers.is_possible(game)


def accept(seen: Application, number: int | None, answer: str, by: User) -> None:
    """Into the seat with that number, or with None into a new one."""
    with locked(seen.game_id) as game:
        application = _again(game, seen, answer)
        user, status = application.user, application.status
        if status == Status.ACCEPTED or (status == Status.SETTING_UP and number is None):
            return
        if number is None and not game.in_lobby:
            newcomers.check_room(game)
            _check_may_sit(Seat(game=game, number=0), user)
            seating.let_in(game, user)
            _answer(application, Status.SETTING_UP, answer, by)
            return
        seat = _new_seat(game, by) if number is None else _offered(game, number)
        _check_may_sit(seat, user)
        seating.join(seat, user)
        _answer(application, Status.ACCEPTED, answer, by)


def decline(seen: Application, answer: str, by: User) -> None:
    with locked(seen.game_id) as game:
        application = _again(game, seen, answer)
        if application.status == Status.ACCEPTED:
            raise Conflict("accepted", _("%(name)s has been accepted already.") % {"name": application.user})
        if (application.status, application.answer) != (Status.DECLINED, answer):
            _answer(application, Status.DECLINED, answer, by)


def _again(game: Game, seen: Application, answer: str) -> Application:
    check_length(answer, MAX_APPLICATION)
    if application := game.applications.filter(pk=seen.pk).first():
        return application
    raise gone()


def gone() -> Conflict:
    return Conflict("withdrawn", _("That application has been withdrawn."))


def _new_seat(game: Game, by: User) -> Seat:
    if not offers_new_seat(game):
        raise Conflict("no_newcomers", _("No new seat can join this game now."))
    number = seating.next_number(game)
    seating.add_seat(game, number, by)
    return game.seats.get(number=number)


def _offered(game: Game, number: int) -> Seat:
    for seat in seats_on_offer(game):
        if seat.number == number:
            return seat
    raise Conflict("not_free", _("That seat is no longer free."))


def _check_may_sit(seat: Seat, user: User) -> None:
    if seating.why_barred(seat, user):
        text = _(
            "%(name)s has had another part in this game and knows its secrets, so cannot take this seat."
        )
        raise Conflict("barred", text % {"name": user})


def _answer(application: Application, status: str, answer: str, by: User) -> None:
    application.status, application.answer, application.answered_by = status, answer, by
    application.save(update_fields=["status", "answer", "answered_by"])
    notices.answered(application.game, application.user)
