"""What every form for a ruling is built from, and what it gives."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.http import Http404, QueryDict
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from factions import store
from factions.rules import snapshot
from factions.rules.world import Character, Notebook, Sponsor, World
from factions.web.fields import TypedField
from factions.wording import terms
from factions.wording.text import Line
from gm.contract.rules import Json
from gm.games.derived import derived
from gm.models import Draft

Thing = Character | Sponsor | Notebook


@dataclass
class RulingContext:
    """A draft in review, and the query of the page that rules on it."""

    draft: Draft
    query: QueryDict

    @cached_property
    def before(self) -> World:
        return store.load(self.draft.turn.game)

    @cached_property
    def after(self) -> World:
        return snapshot.load(self.draft.snapshot, self.before)

    @cached_property
    def people(self) -> World:
        """The world after the turn, without earlier turns' crimes and leads, which take long to read."""
        return snapshot.load(self.draft.snapshot)

    def event(self, code: str) -> Json:
        """The event of the draft's log that `?at=` names."""
        at = self.query.get("at")
        for place, event in enumerate(self.draft.log):
            if (str(place), event["code"]) == (at, code):
                return dict(event)
        raise Http404

    @cached_property
    def factions(self) -> list[str]:
        """The factions in play when rulings take effect, which is before any drops out or appears."""
        if not self.draft.turn.number:
            return [each.name for each in self.people.factions.values() if not each.npc]
        game = self.draft.turn.game
        return derived(game, ("playing",), lambda: [each.name for each in store.present(game).playing()])

    def faction(self, label: str) -> forms.Field:
        return choice(label, [(name, name) for name in self.factions])

    def things(self) -> list[Thing]:
        world = self.people
        things: list[Thing] = [
            *world.characters.values(),
            *world.sponsors.values(),
            *world.notebooks.values(),
        ]
        return [each for each in things if each.faction in self.factions]

    def grouped(self, wanted: Callable[[Thing], object], value: Callable[[Thing], str]) -> list[Any]:
        groups: dict[str, list[tuple[str, str]]] = {}
        for each in filter(wanted, self.things()):
            groups.setdefault(each.faction, []).append((value(each), describe(each)))
        return list(groups.items())

    def character(self, label: str, wanted: Callable[[Character], object]) -> forms.Field:
        return choice(label, self.grouped(lambda each: isinstance(each, Character) and wanted(each), code_of))

    def thing(self, label: str, wanted: Callable[[Thing], object]) -> forms.Field:
        """A choice of a character, sponsor or notebook, whose value `named` reads."""
        return choice(label, self.grouped(wanted, lambda each: f"{what_is(each)}:{code_of(each)}"))


def what_is(thing: Thing) -> str:
    return type(thing).__name__.lower()


def code_of(thing: Thing) -> str:
    return thing.id if isinstance(thing, Notebook) else thing.code


def named(value: str) -> Json:
    what, _colon, code = value.partition(":")
    return {"what": what, "code": code}


def describe(thing: Thing) -> str:
    if isinstance(thing, Notebook):
        return " · ".join((thing.id, _("notebook")))
    if isinstance(thing, Sponsor):
        return " · ".join((thing.code, _("lost sponsor") if thing.lost else _("sponsor")))
    held = _("held by %(holder)s") % {"holder": thing.holder} if thing.holder else ""
    state = terms.FATES[thing.fate] if thing.fate else held
    return " · ".join(str(part) for part in (thing.code, terms.class_name(thing.class_), state) if part)


def choice(label: str, choices: Iterable[Any], **options: Any) -> forms.Field:
    return forms.ChoiceField(label=label, choices=[("", "—"), *choices], **options)


def drawn(label: str) -> forms.Field:
    return TypedField(label=label, help_text=_("Leave it empty to have one drawn."))


class RulingForm(forms.Form):
    """The form for one kind of ruling. Its fields are named as the ruling's keys by default."""

    do: ClassVar[str]
    title: ClassVar[StrOrPromise]
    intro: ClassVar[StrOrPromise] = ""
    #: The template of its fields.
    part: ClassVar[str] = "fields"

    def __init__(self, data: QueryDict | None, context: RulingContext) -> None:
        super().__init__(data)
        self.context = context
        self.fields.update(self.own_fields())

    def own_fields(self) -> dict[str, forms.Field]:
        return {}

    def heading(self) -> str:
        return str(self.title)

    def explanation(self) -> str:
        return str(self.intro)

    def filled(self) -> forms.Form:
        """The form that has the fields."""
        return self

    def subject(self) -> list[Line]:
        """What is being ruled on."""
        return []

    def content(self) -> Json:
        return {"do": self.do, **self.cleaned_data}

    def field_at(self, path: Sequence[str | int]) -> str | None:
        """The field for a place in the ruling."""
        return next((str(step) for step in path if step in self.filled().fields), None)

    def replaces(self) -> Json | None:
        """See `gm.turns.rulings.add`."""
        return None
