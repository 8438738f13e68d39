"""What a notice or a letter says: the game's name, a turn's name and a link, and never what happened."""

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from gm.models import Letter, Notice, Turn
from gm.notifications.stops import faults_for
from gm.notifications.subscriptions import confirmation_token
from gm.registry import kind_of
from gm.wording.failures import word_fault, word_stop
from gm.wording.moments import word_moment
from gm.wording.turns import word_turn

Cause = Notice.Cause


def word_notice(notice: Notice) -> str:
    game, number = notice.game, notice.turn.number
    match notice.cause:
        case Cause.PUBLISHED if game.over:
            return _("The game is over.")
        case Cause.PUBLISHED if not number:
            return _("The game has begun.")
        case Cause.PUBLISHED if kind_of(game).phased:
            return _after_a_phase(notice.turn)
        case Cause.MESSAGE:
            return _("You have a new message.")
        case Cause.ANNOUNCED:
            return _("There is an announcement in the game's log.")
        case Cause.APPLIED:
            return _("Somebody asks to play.")
        case Cause.ANSWERED:
            return _("The GM has answered your application.")
    if kind_of(game).phased:
        return _of_a_phase()[notice.cause] % {"phase": word_turn(game, number)}
    return _of_a_turn()[notice.cause] % {"turn": number}


def _of_a_turn() -> dict[str, str]:
    return {
        Cause.PUBLISHED: _("Turn %(turn)s is published."),
        Cause.DEADLINE: _("You have sent no orders for turn %(turn)s."),
        Cause.DRAFT: _("Turn %(turn)s is ready for your review."),
        Cause.FAILED: _("Turn %(turn)s could not be resolved. No order is lost."),
    }


def _after_a_phase(turn: Turn) -> str:
    ruled = _("The GM has made a ruling, so check your move. Now: %(phase)s.")
    text = ruled if turn.interruption() else _("The game has moved on. Now: %(phase)s.")
    return text % {"phase": word_turn(turn.game, turn.number + 1)}


def _of_a_phase() -> dict[str, str]:
    """Only a phase that has opened is named, and every player knows its name."""
    return {
        Cause.DEADLINE: _("The table is waiting for you: %(phase)s."),
        Cause.DRAFT: _("Ready for your review: %(phase)s."),
        Cause.FAILED: _("Could not be resolved: %(phase)s. Nothing that was sent is lost."),
    }


def address_of(notice: Notice) -> str:
    slug, seat = notice.game.slug, [notice.seat.number] if notice.seat else []
    match notice.cause:
        # After a phase a player needs the game's own page, which has the news and the next move together.
        case Cause.PUBLISHED if not kind_of(notice.game).phased:
            return reverse("report", args=[slug, *seat, notice.turn.number])
        case Cause.MESSAGE:
            # The list of threads, since a thread's address says who is talking to whom.
            return reverse("talk", args=[slug, *seat])
        case Cause.ANNOUNCED:
            return reverse("log", args=[slug])
        case Cause.APPLIED:
            return reverse("recruiting", args=[slug])
        case Cause.ANSWERED:
            return reverse("application", args=[slug])
        case Cause.DRAFT | Cause.FAILED:
            return reverse("turn", args=[slug, notice.turn.number])
    return notice.game.get_absolute_url()


def word_letter(letter: Letter) -> tuple[str, str, str]:
    """Its subject, its body and its link."""
    other = _of_trouble if letter.purpose in (Letter.Purpose.STOPPED, Letter.Purpose.FAULT) else _asked_for
    subject, body, address = _of_notice(letter.notice) if letter.notice else other(letter)
    return " ".join(subject.split()), body, settings.BASE_URL + address


def _of_notice(notice: Notice) -> tuple[str, str, str]:
    subject = body = f"{notice.game.title}: {word_notice(notice)}"
    if notice.cause == Cause.DEADLINE and notice.turn.deadline:
        zone = notice.user.time_zone or (notice.game.schedule or notice.game.quiet_hours or {}).get(
            "zone", "UTC"
        )
        due = f"{word_moment(notice.turn.deadline, zone)} ({zone})"
        phased = kind_of(notice.game).phased
        text = _("The phase closes by %(deadline)s.") if phased else _("Orders are due by %(deadline)s.")
        body += " " + text % {"deadline": due}
    return subject, body, address_of(notice)


def _asked_for(letter: Letter) -> tuple[str, str, str]:
    user, name = letter.user, {"name": letter.user.username}
    if letter.purpose == Letter.Purpose.CONFIRM and letter.channel:
        body = _(
            "%(name)s has asked for notices from Death Note GM at this address. If that is you, follow the "
            "link within three days. If not, do nothing."
        )
        address = reverse("confirm-address", args=[confirmation_token(letter.channel)])
        return _("Confirm your address for Death Note GM"), body % name, address
    if letter.purpose == Letter.Purpose.RESET:
        body = _(
            "Follow the link within two hours to choose a new password for %(name)s. "
            "If you did not ask for this, do nothing."
        )
        args = [urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
        return _("Your password for Death Note GM"), body % name, reverse("new-password", args=args)
    return *word_test(), reverse("notices")


def word_test() -> tuple[str, str]:
    return _("A test from Death Note GM"), _(
        "This is a test from Death Note GM. Your notices will come here."
    )


def _of_trouble(letter: Letter) -> tuple[str, str, str]:
    if letter.purpose == Letter.Purpose.STOPPED:
        lines = map(word_stop, letter.user.channels.exclude(stopped="").order_by("kind"))
    else:
        lines = map(word_fault, faults_for(letter.user))
    return _("Notices from Death Note GM are not getting through"), "\n".join(lines), reverse("notices")
