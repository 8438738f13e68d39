"""The protocol: a club's sheet of a finished game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from django import forms
from django.conf import settings
from django.utils import translation
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from gm.contract.rules import INTERRUPT, Json
from gm.models import Game, Ruling
from gm.registry import kind_of
from gm.wording.signs import semicolon
from gm.wording.text import say
from gm.wording.turns import word_turn
from mafia.replay import story
from mafia.rules.roles import is_short
from mafia.web.gm.settings import MafiaSettings
from mafia.web.results.finished import STYLES, FinishedGame
from mafia.web.results.times import EventTimes
from mafia.wording import terms
from mafia.wording.events import Line, Narrator

#: By turn and seat, in order.
Reasons = defaultdict[tuple[int, int], list[str]]


class SheetNarrator(Narrator):
    """On a sheet a seat goes by its number alone."""

    def who(self, seat: int) -> SafeString:
        return format_html('<b class="no">{}</b>', seat)

    def nominations(self, entries: Sequence[story.Entry]) -> Line:
        made = [entry.event["data"] for entry in entries]
        one = _("%(nominee)s by %(who)s")
        each = ((say(one, nominee=self.who(data["nominee"]), who=self.who(data["seat"])),) for data in made)
        listed = format_html_join(semicolon(), "{}", each)
        return Line(say(_("Nominated, in order: %(seats)s."), seats=listed))


@dataclass(frozen=True)
class Item:
    line: Line
    at: datetime | None = None
    #: What the GM wrote of a foul.
    reason: str = ""


def sheet(finished: FinishedGame) -> Json:
    replay, state = finished.replay, finished.state
    game = replay.game
    published = list(game.turns.filter(number__lte=replay.last).values_list("published_at", flat=True))
    return {
        **finished.outcome(),
        "styles": STYLES,
        "sport": finished.sport,
        "short_table": is_short(state.variant, len(state.players))
        and finished.narrator.cards(state.cards(len(state.players))),
        "began": published[0],
        "ended": published[-1],
        "referees": [] if replay.token else [user.username for user in game.referees()],
        "by_hand": bool(story.events_of(finished.logs[:1], "dealt_by_hand")),
        "fates": finished.fates(state),
        "best_moves": _best_moves(finished),
        "periods": _periods(finished),
        "remarks": _remarks(game),
        **_settings(game),
    }


def _periods(finished: FinishedGame) -> list[tuple[str, bool, list[Item]]]:
    """The protocol's days and nights. Only Bazpors records times (B11)."""
    narrator = SheetNarrator({}, finished.state.settings.club_names)
    times = None if finished.sport else EventTimes(finished.replay.game)
    reasons = _reasons_for_fouls(finished.replay.game)
    return [
        (
            terms.word_time(period.day, period.night),
            period.night,
            list(_items(period, narrator, times, reasons)),
        )
        for period in story.periods(finished.state.variant, finished.logs)
    ]


def _items(
    period: story.Period, narrator: SheetNarrator, times: EventTimes | None, reasons: Reasons
) -> Iterator[Item]:
    nominations = [entry for entry in period.entries if entry.event["code"] == "nominated"]
    for entry in period.entries:
        if entry.event["code"] == "foul":
            given = reasons[entry.turn, entry.event["data"]["seat"]]
            yield Item(narrator.line(entry.event), reason=given.pop(0) if given else "")
        elif entry not in nominations:
            yield Item(narrator.line(entry.event), times.time_of(entry) if times else None)
        elif entry is nominations[0]:
            yield Item(narrator.nominations(nominations))


def _best_moves(finished: FinishedGame) -> list[SafeString]:
    narrator, players = finished.narrator, finished.state.players
    return [
        say(
            _("The best move of %(who)s: %(seats)s. Blacks among them: %(number)s."),
            who=narrator.who(seat),
            seats=narrator.all(player.best_move),
            number=sum(players[each].team == "mafia" for each in player.best_move),
        )
        for seat, player in players.items()
        if player.best_move
    ]


def _reasons_for_fouls(game: Game) -> Reasons:
    """Only the GM's own words. Where he gave none the site filled in its own, in his language."""
    stock = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            stock |= {_("At the table"), *map(str, terms.OFFENCES.values())}
    reasons: Reasons = defaultdict(list)
    fouls = Ruling.objects.filter(turn__game=game, turn__status="published", content__do="foul")
    for turn, content, reason in fouls.values_list("turn__number", "content", "reason"):
        reasons[turn, content["seat"]].append("" if reason in stock else reason)
    return reasons


def _remarks(game: Game) -> list[tuple[str, str, str]]:
    """The rulings for which the GM gave a reason, but for fouls, which stand with theirs in their day."""
    rulings = Ruling.objects.filter(turn__game=game, turn__status="published").exclude(reason="")
    return [
        (word_turn(game, turn), kind_of(game).wording.ruling(content), reason)
        for turn, content, reason in rulings.values_list("turn__number", "content", "reason")
        if turn and content != INTERRUPT and content.get("do") != "foul"
    ]


def _settings(game: Game) -> Json:
    """The game's settings, in the words of the form on which they were chosen."""
    form = kind_of(game).pages.settings_form(None, game.settings, True)
    assert isinstance(form, MafiaSettings)
    return {
        "rules": [(field.label, _chosen(field)) for field in form.in_force(game)],
        "points": [(field.label, float(field.initial)) for field in form.point_fields],
    }


def _chosen(field: forms.BoundField) -> object:
    if isinstance(field.field, forms.ChoiceField):
        return next(choice.choice_label for choice in field.subwidgets if choice.data["selected"])
    return _("yes") if field.initial is True else field.initial or _("no")
