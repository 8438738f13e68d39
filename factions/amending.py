"""Making, changing and withdrawing an amendment (13.3)."""

from typing import NamedTuple

from django.db.models import Max
from django.utils.translation import gettext as _

from factions import store
from factions.limits import MAX_AMENDMENTS
from factions.rules.amendments import Amendment, amendable, amendments_in, with_amendments
from factions.rules.classes import Class
from factions.rules.world import Settings
from factions.wording import terms
from gm.contract.rules import Json
from gm.games import lifecycle, log
from gm.models import Game, Turn, User
from gm.models.games import new_edition
from gm.turns.locking import Conflict, locked
from gm.wording.signs import listed


class Amended(NamedTuple):
    amendment: Amendment
    before: Settings
    after: Settings


def history(game: Game) -> list[Amended]:
    """Every amendment, oldest first. All of it is public."""
    settings, found = store.opening(game).settings, []
    for amendment in amendments_in(game.settings):
        found.append(Amended(amendment, settings, settings := amendment.applied(settings)))
    return found


def next_to_open(game: Game) -> int:
    """A turn that waits behind one that was taken back has been open, and has orders under its rules."""
    last: int = game.turns.aggregate(last=Max("number"))["last"]
    return last + 1


def pending(game: Game, turn: int) -> Amendment | None:
    return next((each for each in amendments_in(game.settings) if each.turn == turn), None)


def amend(game: Game, turn: int, rules: Json, words: str, by: User) -> None:
    """Make the amendment of that turn, in place of any that it had. `rules` are all that one can change."""
    with locked(game.pk) as game:
        _check_time(game, turn)
        before = amendable(store.settings_at(game, turn - 1))
        changed = {key: value for key, value in rules.items() if value != before[key]}
        if not (changed or words):
            raise Conflict("no_change", _("This changes nothing. Change a rule, or write something."))
        _check_removed(game, [each for each in before["classes"] if each not in rules["classes"]])
        earlier = [each for each in amendments_in(game.settings) if each.turn < turn]
        if len(earlier) >= MAX_AMENDMENTS:
            text = _("A game has at most %(most)s amendments.")
            raise Conflict("too_many", text % {"most": MAX_AMENDMENTS})
        old, new = pending(game, turn), Amendment(turn=turn, words=words, rules=changed)
        if new != old:
            _save(game, [*earlier, new])
            log.announce(game, by, "amendment_changed" if old else "amended", first=turn)


def withdraw(game: Game, turn: int, by: User) -> None:
    with locked(game.pk) as game:
        if pending(game, turn):
            _check_time(game, turn)
            _save(game, [each for each in amendments_in(game.settings) if each.turn < turn])
            log.announce(game, by, "amendment_withdrawn", first=turn)


def _check_time(game: Game, turn: int) -> None:
    if game.over:
        raise Conflict("over", _("The game is over, so its rules stay as they are."))
    if not (lifecycle.begun(game) or amendments_in(game.settings)):
        raise Conflict("not_begun", _("No roster has been bought yet, so change the settings themselves."))
    if turn != (coming := next_to_open(game)):
        text = _(
            "Turn %(last)s has opened, and its rules are fixed. An amendment now holds from turn %(turn)s."
        )
        raise Conflict("stale", text % {"last": coming - 1, "turn": coming})


def _check_removed(game: Game, removed: list[Class]) -> None:
    if removed and (held := sorted(_classes_held(game).intersection(removed))):
        text = _(
            "Somebody has this class, so it cannot be removed: %(classes)s. Close it to every kind instead."
        )
        raise Conflict("class_held", text % {"classes": listed(map(terms.class_name, held))})


def _classes_held(game: Game) -> set[Class]:
    """By the living, by those of a turn in review, and by the rosters of a game that has yet to start."""
    world, turn = store.present(game), Turn.current(game)
    held = {each.class_ for each in world.characters.values() if each.alive}
    if turn.status == Turn.Status.REVIEW and (draft := turn.draft()):
        held.update(each["class_"] for each in draft.snapshot["characters"] if each["fate"] is None)
    elif not turn.number:
        for founding in (each.content for each in turn.latest_submissions().values()):
            held.update(class_ for class_, number in founding["roster"].items() if number)
            held.update(world.settings.free_recruits(founding["kind"]))
    return held


def _save(game: Game, amendments: list[Amendment]) -> None:
    game.settings, game.edition = with_amendments(game.settings, amendments), new_edition()
    game.save(update_fields=["settings", "edition"])
