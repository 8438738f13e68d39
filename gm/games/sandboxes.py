"""A GM's private copy of his game as a turn opened, with other dice, in which he plays every seat."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from gm.archive import exporting, importing, schema
from gm.contract.limits import MAX_TITLE
from gm.contract.rules import seats_joining
from gm.games import hidden_games, log, through_gm
from gm.games.modes import SANDBOX
from gm.games.quotas import check_sandboxes
from gm.models import Game, Submission, Turn, User
from gm.models.games import new_secret
from gm.registry import KINDS
from gm.turns.locking import BadArgument


def create(real: Game, number: int | None, owner: User, form_key: str) -> Game:
    """At that turn, or else at the current one. The same form sent again gives the sandbox that it made."""
    last = Turn.current(real).number
    number = last if number is None else number
    if made := _made_already(real, number, owner, form_key):
        return made
    file = exporting.up_to(real, number)
    # Asked of the file, since a turn may have been taken back meanwhile.
    if len(file.turns) <= number or file.turns[number].status == "shelved":
        raise BadArgument("no_turn", "turn", _("The game has not reached that turn."))
    file = _copy(file, {seat.number: seat.player for seat in real.seats.select_related("user")})
    with importing.written(file, SANDBOX, form_key) as hidden, transaction.atomic():
        User.objects.select_for_update().get(pk=owner.pk)
        # Asked again, since the same form may have been sent twice at once.
        if made := _made_already(real, number, owner, form_key):
            return made
        game = importing.reveal(hidden, file, owner)
        log.record(game, owner, "sandbox", of=real.slug)
        if not number:
            for seat in game.seats.filter(bot=False, submissions=None):
                through_gm.set_up_by_name(game, seat, owner)
        return game


def of(real: Game, owner: User) -> QuerySet[Game]:
    return _own(owner).filter(acts__code="sandbox", acts__data__of=real.slug).order_by("pk")


def original(sandbox: Game) -> Game | None:
    """The real game, while the sandbox's owner still runs it."""
    slug = sandbox.acts.get(code="sandbox").data["of"]
    return Game.objects.run_by(sandbox.referee).filter(slug=slug).first()


def delete(owner: User, slug: str) -> bool:
    """Delete the owner's sandbox, and say whether he had one."""
    game = _own(owner).filter(slug=slug).first()
    if game:
        hidden_games.delete(game)
    return game is not None


def _own(owner: User) -> QuerySet[Game]:
    return owner.games_run.filter(mode_key=SANDBOX.key)


def _made_already(real: Game, number: int, owner: User, form_key: str) -> Game | None:
    same = of(real, owner).filter(form_key=form_key, turns_published=number)
    if form_key and (made := same.first()):
        return made
    check_sandboxes(owner)
    return None


def _copy(file: schema.Game, players: dict[int, str]) -> schema.Game:
    """The file with its last turn open again, and with no secret, salt, talk or clock of the real game."""
    *past, last = file.turns
    seats = _seats(file, past, players)
    numbers = {seat.number for seat in seats}
    turns = [*map(_played, past), _reopened(last, KINDS[file.kind].phased)]
    changes = {
        "title": (_("Sandbox: %(title)s") % {"title": file.title})[:MAX_TITLE],
        "status": "running" if past else "set-up",
        "created_at": timezone.now(),
        "secret": new_secret(),
        "settings": last.draft.inputs.get("settings", file.settings) if last.draft else file.settings,
        "seats": seats,
        "turns": [_of_seats(turn, numbers) for turn in turns],
        "messages": [],
        "log": [],
    }
    return file.model_copy(
        update=changes | dict.fromkeys(("turn_hours", "schedule", "quiet_hours", "grace_hours"))
    )


def _seats(file: schema.Game, past: list[schema.Turn], players: dict[int, str]) -> list[schema.Seat]:
    """As those turns left them. Each that no bot plays is played through the GM."""
    standings = {each.seat: each for each in past[-1].drafts[-1].standings} if past else {}
    last = file.turns[-1]
    joining = seats_joining(each.content for each in last.rulings)
    founders = file.seat_numbered if last.status == "open" else last.latest_submissions
    kept = {*(standings or founders), *joining}

    def copied(seat: schema.Seat) -> schema.Seat:
        standing = standings.get(seat.number, schema.Standing(seat=1, title="", out=False, won=False))
        name = players.get(seat.number) or _("Seat %(number)s") % {"number": seat.number}
        # So that a game which nobody has joined yet can be tried at once.
        bot = seat.bot or bool(KINDS[file.kind].tools.bot and not past and not players.get(seat.number))
        held = {"nickname": "" if bot or seat.npc else name, "bot": bot, "shelved": seat.number in joining}
        return seat.model_copy(update=standing.model_dump(exclude={"seat"}) | held)

    return [copied(seat) for seat in file.seats if seat.number in kept]


def _of_seats(turn: schema.Turn, numbers: set[int]) -> schema.Turn:
    return turn.model_copy(
        update={"submissions": [each for each in turn.submissions if each.seat in numbers]}
    )


def _played(turn: schema.Turn) -> schema.Turn:
    sent = [each.model_copy(update={"salt": ""}) for each in turn.submissions]
    return turn.model_copy(update={"submissions": sent, "salts": {}, "deadline": None, "time_left": None})


def _reopened(turn: schema.Turn, phased: bool) -> schema.Turn:
    """With what was sent for it. A post cannot be changed, so those of a finished phase are left unsaid."""
    sent = [
        each.model_copy(update={"revision": 1, "salt": "", "ready": _stays_ready(each)})
        for each in turn.latest_submissions.values()
        if not (each.public and turn.number and turn.status != "open")
    ]
    # In a phased game a ruling closes its turn, so an open one has none.
    rulings = [] if phased else [each for each in turn.rulings if each.content["do"] != "end"]
    fresh = {"status": "open", "opened_at": timezone.now(), "grace_used": False, "taken_back": False}
    unset = dict.fromkeys(("deadline", "time_left", "closed_at", "salts", "published_at"))
    parts = {"submissions": sent, "rulings": rulings, "drafts": [], "reports": [], "prose": {}}
    return turn.model_copy(update=fresh | unset | parts)


def _stays_ready(sent: schema.Submission) -> bool:
    """Other marks come off, or the GM's first change would close the turn."""
    return sent.ready and (bool(sent.public) or sent.source == Submission.Source.BOT)
