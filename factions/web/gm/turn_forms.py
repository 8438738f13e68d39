"""The forms for rulings on dice and orders."""

import re
from collections.abc import Sequence
from functools import cached_property

from django import forms
from django.http import Http404, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from dice import SIDES
from factions.advice.near_misses import Aim, aim_of
from factions.rules.view import view_of
from factions.web.fields import TypedField
from factions.web.gm.ruling_form import RulingContext, RulingForm
from factions.web.orders.catalogue import DESCRIPTIONS
from factions.web.player.forms.orders import OrderForm
from factions.web.player.forms.people import ClassGroup, class_groups
from factions.wording import orders as words
from factions.wording.review import word_roll
from factions.wording.text import Line
from gm.contract.rules import Json
from gm.wording.signs import listed
from gm.wording.text import say


def _order_line(event: Json) -> Line:
    order = words.word_order(event["data"]["order"], 0)
    text = say("%(title)s (%(by)s)" if order.by else "%(title)s", title=order.title, by=listed(order.by))
    return Line(text, mark=event["to"])


class FacesForm(RulingForm):
    do, title = "faces", gettext_lazy("Set the dice")
    intro = gettext_lazy("Only what follows from this roll changes.")

    def own_fields(self) -> dict[str, forms.Field]:
        faces = self.context.event("roll")["data"]["faces"]
        hint = _("Dice in this roll: %(number)s. Each from 1 to 10, with spaces or commas between.")
        return {
            "faces": forms.CharField(
                label=_("Faces"),
                help_text=hint % {"number": len(faces)},
                initial=" ".join(map(str, faces)),
            )
        }

    def subject(self) -> list[Line]:
        roll = self.context.event("roll")
        orders = (each for each in self.context.draft.log if each["code"] == "order")
        return [
            *(_order_line(each) for each in orders if each["during"] == roll["during"]),
            word_roll(roll["data"]),
        ]

    def clean_faces(self) -> list[int]:
        # Forums print a roll in brackets, or as a sum.
        typed = re.findall(r"[^\s,;،؛+()\[\]]+", self.cleaned_data["faces"])
        for face in typed:
            if not (face.isdecimal() and len(face) <= 2 and 1 <= int(face) <= SIDES):
                raise forms.ValidationError(_("“%(face)s” is not a face from 1 to 10.") % {"face": face[:20]})
        return list(map(int, typed))

    def content(self) -> Json:
        return super().content() | self.replaces()

    def replaces(self) -> Json:
        return {"do": self.do, "key": self.context.event("roll")["data"]["key"]}


class InitiativeForm(RulingForm):
    do, title = "initiative", gettext_lazy("Set the initiative")
    intro = gettext_lazy("The orders keep their dice, but come up in this order.")

    def own_fields(self) -> dict[str, forms.Field]:
        rolled = (event["data"] for event in self.context.draft.log if event["code"] == "initiative")
        names = [each["faction"] for data in rolled for each in data["factions"]]
        return {
            f"place_{place}": forms.ChoiceField(
                label=_("Place %(number)s") % {"number": place},
                choices=[(each, each) for each in names],
                initial=name,
            )
            for place, name in enumerate(names, 1)
        }

    def content(self) -> Json:
        return {"do": self.do, "factions": list(self.cleaned_data.values())}

    def replaces(self) -> Json:
        return {"do": self.do}


class CancelForm(RulingForm):
    do, title = "order", gettext_lazy("Cancel the order")
    intro = gettext_lazy("Its group stays idle, and the report says that you cancelled it.")

    def subject(self) -> list[Line]:
        return [_order_line(self.context.event("order"))]

    def content(self) -> Json:
        event = self.context.event("order")
        return {"do": self.do, "faction": event["to"], "was": event["data"]["order"], "now": None}


class CorrectForm(CancelForm):
    """The same order with another target, which is what the review's one-click corrections send."""

    title = gettext_lazy("Correct the spelling")
    intro = gettext_lazy("The order is rolled for its new target. The report says that you changed it.")

    @cached_property
    def _aim(self) -> Aim:
        if not (aim := aim_of(self.context.event("order")["data"]["order"])):
            raise Http404
        return aim

    def own_fields(self) -> dict[str, forms.Field]:
        label = _("Real name") if self._aim.sort == "name" else _("Target's code")
        return {"spelling": TypedField(label=label)}

    def content(self) -> Json:
        ruling = super().content()
        return ruling | {"now": ruling["was"] | {self._aim.field: self.cleaned_data["spelling"]}}

    def field_at(self, path: Sequence[str | int]) -> str | None:
        return "spelling" if self._aim.field in path else None


class OverruleForm(RulingForm):
    """Changes the order that `?at=` names, or adds one to `?faction=`. `?do=` is the new order's kind."""

    do, title, part = "order", gettext_lazy("Add an order"), "order"
    intro = gettext_lazy("It must be legal, as the player's own would. The report says that it is yours.")

    def __init__(self, data: QueryDict | None, context: RulingContext) -> None:
        super().__init__(data, context)
        self.was = context.event("order") if "at" in context.query else None
        self.factions = [each.name for each in context.before.playing()]
        self.faction = self.was["to"] if self.was else context.query.get("faction", "")
        old = self.was["data"]["order"] if self.was else {}
        self.kind = context.query.get("do") or old.get("do", "")
        self.kinds = [(do, description.label) for do, description in DESCRIPTIONS.items()]
        #: None until the faction and the kind are picked.
        self.order: OrderForm | None = None
        if self.faction in self.factions and self.kind in DESCRIPTIONS:
            self.view = view_of(context.before, self.faction)
            initial = old if old.get("do") == self.kind else {"by": old.get("by", [])}
            self.order = OrderForm(data, self.kind, self.view, initial, self._plan(self._others))
            self.order.solo = self.order.description.rule.solo
            # A ruling is about one order.
            self.order.fields.pop("apart", None)
        elif data is not None:
            raise Http404

    @cached_property
    def _listed(self) -> list[Json]:
        """The faction's orders as they stand, with nobody busy in a cancelled one."""
        events = [
            each for each in self.context.draft.log if (each["code"], each["to"]) == ("order", self.faction)
        ]
        told = (event["data"] for event in sorted(events, key=lambda event: event["during"][1]))
        return [{"do": "", "by": []} if each.get("ruled") == "cancelled" else each["order"] for each in told]

    @property
    def _place(self) -> int:
        return int(self.was["during"][1]) if self.was else len(self._listed)

    @property
    def _others(self) -> list[Json]:
        return [order for place, order in enumerate(self._listed) if place != self._place]

    def _plan(self, orders: list[Json]) -> Json:
        return {"orders": orders, "receiver": self.context.after.factions[self.faction].receiver}

    def class_groups(self) -> list[ClassGroup]:
        picked = self.order.draft()["by"] if self.order else []
        return class_groups(self.view, DESCRIPTIONS[self.kind], picked, self._plan(self._listed), self._place)

    def subject(self) -> list[Line]:
        return [_order_line(self.was)] if self.was else []

    def heading(self) -> str:
        return _("Change the order") if self.was else str(self.title)

    def filled(self) -> forms.Form:
        return self.order or self

    def content(self) -> Json:
        was = self.was["data"]["order"] if self.was else None
        now = {"do": self.kind, **self.filled().cleaned_data}
        return {"do": self.do, "faction": self.faction, "was": was, "now": now}
