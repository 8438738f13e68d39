"""What a seat's pages are built from: its view, its reports and its own writings, and never the truth."""

from collections.abc import Callable
from functools import cached_property
from typing import cast

from django.http import Http404, HttpRequest
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from factions import notes, store
from factions.advice import plans
from factions.advice.cautions import Caution, cautions
from factions.advice.dossier import Dossier, from_reports, from_view
from factions.advice.near_misses import Known
from factions.advice.odds import Attempt, Odds
from factions.advice.statements import Statement
from factions.advice.suggesting import Suggestion, suggest
from factions.advice.targets import Target
from factions.advice.trails import trails
from factions.advice.writings import Writing, writings
from factions.models import Note
from factions.rules.game import outlawed, silence
from factions.rules.plan import Plan, check_orders
from factions.rules.recoding import recoded
from factions.rules.view import Member, View
from factions.rules.world import DEFAULT_DEFENCE, Mode
from factions.text.names import Leads, Names
from factions.web.orders.catalogue import DESCRIPTIONS, suggestions
from factions.wording.odds import WordedOdds, word_odds
from factions.wording.orders import WordedOrder, word_order
from factions.wording.refusals import word_problem, word_refusal
from gm.contract.matching import fold
from gm.contract.rules import Json, Problem
from gm.games.derived import Value, derived
from gm.games.permissions import may_speak, played_seat
from gm.models import Submission, Turn
from gm.turns.locking import Conflict
from gm.web.desk import SeatDesk


class Desk(SeatDesk):
    @classmethod
    def open(cls, request: HttpRequest, slug: str, number: int) -> "Desk":
        seat = played_seat(request, slug, number)
        return cls(request, seat, Turn.current(seat.game))

    @classmethod
    def in_play(cls, request: HttpRequest, slug: str, number: int) -> "Desk":
        """The desk for a page that exists only once the game has started."""
        desk = cls.open(request, slug, number)
        if desk.turn.number == 0:
            raise Http404
        return desk

    @classmethod
    def private(cls, request: HttpRequest, slug: str, number: int) -> "Desk":
        """The desk for a page of what a player writes for himself, which no GM may see."""
        desk = cls.in_play(request, slug, number)
        if desk.viewing:
            raise Http404
        return desk

    @classmethod
    def speaking(cls, request: HttpRequest, slug: str, number: int) -> "Desk":
        """The desk for a page of the faction's talk, which a GM has only for a seat played through him."""
        desk = cls.in_play(request, slug, number)
        if not desk.may_speak:
            raise Http404
        return desk

    @property
    def may_speak(self) -> bool:
        return may_speak(self.request, self.seat)

    @cached_property
    def reports(self) -> dict[int, list[Json]]:
        return dict(self.seat.reports.order_by("turn__number").values_list("turn__number", "events"))

    @cached_property
    def titled_notes(self) -> dict[str, str]:
        return {} if self.viewing else notes.titled(self.seat)

    @property
    def notes(self) -> dict[str, str]:
        """The player's notes, by folded subject."""
        return {fold(title): text for title, text in self.titled_notes.items()}

    @cached_property
    def labels(self) -> dict[str, str]:
        given = {} if self.viewing else notes.texts(self.seat, Note.Kind.LABEL)
        # Without labels there is no need to read every report.
        renamed = self.renamed if given else {}
        return {fold(new): given[old] for old, new in renamed.items() if old in given} | given

    @cached_property
    def renamed(self) -> dict[str, str]:
        """The new codes that the player has been told of, by the folded old ones."""
        return self._derived(("renamed",), self._renamed)

    def _renamed(self) -> dict[str, str]:
        codes: dict[str, str] = {}
        for told in (e["data"] for events in self.reports.values() for e in events if e["code"] == "renamed"):
            codes = {old: told["now"] if new == told["was"] else new for old, new in codes.items()}
            codes[fold(told["was"])] = told["now"]
        # After a swap an old code is somebody's again, and what was written under it stays with it.
        for code in self._in_use() if codes else ():
            codes.pop(fold(code), None)
        return codes

    @cached_property
    def trails(self) -> dict[str, int]:
        """The faction's own people whom an inquest could find, each with the turn of his latest crime."""
        return self._derived(("trails",), lambda: trails(self.view, self.reports))

    def _in_use(self) -> list[str]:
        view = self.view
        return [
            *(each.code for each in view.roster),
            *(each.code for each in view.captives),
            *(each.id for each in view.notebooks),
        ]

    def label(self, code: str) -> str:
        return self.labels.get(fold(code), "")

    def relabel(self, changed: dict[str, str]) -> None:
        # Labels under old codes are removed, or they would come back once the new label is.
        olds = {old: "" for old, new in self.renamed.items() if new in changed}
        notes.write(self.seat, Note.Kind.LABEL, olds | changed)

    def labelled(self, code: str) -> str:
        label = self.label(code)
        return f"{code} ({label})" if label else code

    @cached_property
    def _hearsay(self) -> list[Statement]:
        return notes.hearsay(self.seat, received_only=self.viewing) if self.may_speak else []

    @cached_property
    def dossier(self) -> Dossier:
        return self._dossier_with(self._hearsay)

    def _dossier_with(self, hearsay: list[Statement]) -> Dossier:
        return self._derived(
            ("dossier", hearsay, self.titled_notes),
            lambda: Dossier(
                [*from_view(self.view), *from_reports(self.reports), *hearsay], self.titled_notes
            ),
        )

    def from_dossier(self, key: tuple[object, ...], compute: Callable[[], Value]) -> Value:
        """Kept until the faction learns more. `key` names the value and all else that it depends on."""
        return self._derived((self._hearsay, *key), compute)

    @property
    def known(self) -> Known:
        return self.from_dossier(("known",), lambda: Known(self.view, self.dossier))

    def targets(self, do: str) -> list[Target]:
        """Those that the faction knows of for a kind of order, the likeliest first."""
        return self.from_dossier(("targets", do), lambda: suggestions(self.view, self.lazy_dossier, do))

    def cautions(self, orders: list[Json]) -> list[Caution]:
        return self.from_dossier(("cautions", orders), lambda: cautions(self.view, self.lazy_dossier, orders))

    @property
    def writings(self) -> list[Writing]:
        return self._derived(("writings",), lambda: list(writings(self.reports, self.lazy_dossier)))

    @cached_property
    def names(self) -> Names:
        """What a message can name. Not what a rival sent: a suspect called "robs" would change its sense."""
        own = [each for each in self._hearsay if not each.received]
        leads = self.from_dossier(("leads",), lambda: Leads.of(self._dossier_with(own)))
        labels = {each.code: label for each in self.view.roster if (label := self.label(each.code))}
        return Names(self.view, leads, labels)

    def _derived(self, key: tuple[object, ...], compute: Callable[[], Value]) -> Value:
        return derived(self.seat.game, (self.seat.number, *key), compute)

    @property
    def lazy_dossier(self) -> Dossier:
        """The dossier, built on first use: building it reads every report, and most advice never asks."""
        return cast(Dossier, SimpleLazyObject(lambda: self.dossier))

    @cached_property
    def view(self) -> View:
        """The faction's view, from turn 1 on: before that the faction does not exist."""
        return self._derived(("view",), lambda: store.view(self.seat.game, self.seat.number))

    @cached_property
    def plan(self) -> Json:
        """The plan that will run unless the player changes it."""
        return self._plan(self.saved)

    @property
    def idle(self) -> list[Member]:
        return plans.idle(self.view, self.plan["orders"])

    @cached_property
    def carriers(self) -> set[str]:
        """Those who carry a notebook as the turn begins."""
        return {notebook.carrier for notebook in self.view.notebooks if notebook.carrier}

    @cached_property
    def last_orders(self) -> list[Json]:
        """The orders of the latest earlier turn for which the player sent any.

        Deals are left out, or one who repeats his orders would pay again.
        """
        earlier = self.seat.submissions.filter(turn__number__range=(1, self.turn.number - 1))
        last = earlier.order_by("turn__number", "revision").last()
        return [order for order in self._orders_in(last) if not plans.is_deal(order)] if last else []

    @property
    def left_out(self) -> list[tuple[WordedOrder, str]]:
        """The orders that a corrected turn has made illegal, each with the reason."""
        if not self.saved or self.saved.source != Submission.Source.PRUNED:
            return []
        orders = self._orders_in(self.saved.origin())
        checks = check_orders(
            self.view, Plan.model_validate({"orders": orders}).orders, self.plan["receiver"]
        )
        return [
            (word_order(orders[place], place), word_problem(Problem(refusal.why.value, (), refusal.data)))
            for place, checked in enumerate(checks)
            if (refusal := checked.refusal)
        ]

    @property
    def outlawed(self) -> list[tuple[WordedOrder, str]]:
        """The standing orders that an amendment has stopped, each with the reason."""
        return [
            (word_order(order.model_dump(mode="json"), place), word_refusal(refusal))
            for place, (order, refusal) in enumerate(outlawed(self.view))
        ]

    def _orders_in(self, sent: Submission) -> list[Json]:
        return [recoded(order, self.renamed) for order in sent.content["orders"]]

    def exact_odds(self, order: Json, among: list[Json] | None = None) -> list[Odds]:
        """`among` is the list that it would be in, if that is not the plan's."""
        listed = self.plan["orders"] if among is None else among
        view, carriers = plans.after_deals(self.view, listed), plans.carriers(self.view, listed)
        return DESCRIPTIONS[order["do"]].odds(Attempt(order, view, self.lazy_dossier, carriers))

    def odds(self, order: Json, among: list[Json] | None = None) -> list[WordedOdds]:
        return [word_odds(odds, DESCRIPTIONS[order["do"]]) for odds in self.exact_odds(order, among)]

    def suggestions(self, plan: Json) -> list[Suggestion]:
        if not (self.seat.game.suggestions and self.may_send and plans.idle(self.view, plan["orders"])):
            return []
        return self.from_dossier(("suggestions", plan), lambda: suggest(self.view, self.dossier, plan))

    @cached_property
    def seen(self) -> Submission | None:
        """The submission that was the latest when the posted form's page was opened."""
        stamp = self.posted.cleaned_data
        if not stamp["turn"]:
            return None
        return self.seat.submissions.filter(turn__number=stamp["turn"], revision=stamp["revision"]).first()

    def plan_seen(self) -> Json:
        """A change is made to the plan that its sender saw, so sending it twice makes it once."""
        return self._plan(self.seen)

    def lists_up_to(self, last: Submission | None) -> list[list[Json]]:
        """Each version of the list in that revision's turn, from the kept orders that it began with."""
        sent = self.seat.submissions.filter(turn=last.turn_id, revision__lte=last.revision) if last else None
        contents = [] if sent is None else sent.order_by("revision").values_list("content", flat=True)
        return [each["orders"] for each in (silence(self.view), *contents)]

    def own_defence(self) -> Mode | None:
        """If a bot has played this turn, the last defence mode that a person picked, or else the default."""
        sent = self.seat.submissions.filter(turn__number__range=(1, self.turn.number))
        if not sent.filter(turn=self.turn, source=Submission.Source.BOT).exists():
            return None
        picked = last = DEFAULT_DEFENCE
        for source, mode in sent.order_by("turn__number", "revision").values_list(
            "source", "content__defence"
        ):
            if mode != last and source in (Submission.Source.PLAYER, Submission.Source.GM):
                picked = mode
            last = mode
        return picked

    def word_conflict(self, conflict: Conflict) -> list[str]:
        again = _("What you entered is still below. Check it, and save again for turn %(number)s.")
        return [str(conflict), *([again % {"number": self.turn.number}] if self.may_send else [])]

    def _plan(self, submission: Submission | None) -> Json:
        return dict(submission.content) if submission else silence(self.view)
