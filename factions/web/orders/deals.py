"""The deals with other factions."""

from collections.abc import Callable

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from factions.advice.odds import Attempt, Odds
from factions.advice.plans import Available, checked
from factions.limits import MAX_PURSE
from factions.web.orders.description import Description, MenuGroup, named
from factions.web.orders.fields import Fields, FormContext, rival_options, select
from factions.wording import terms
from factions.wording.text import Line, Tone, code
from gm.contract.rules import Json
from gm.wording.signs import onward
from gm.wording.text import say

GROUP = MenuGroup(gettext_lazy("Deals"))


def _told(sentence: StrOrPromise, tone: Tone = "") -> Callable[[Json], Line]:
    def word(data: Json) -> Line:
        parts = {name: terms.coins(value) if name == "coins" else code(value) for name, value in data.items()}
        return Line(say(str(sentence), **parts), tone)

    return word


def _onward(what: str, order: Json) -> str:
    return say("%(what)s %(to)s %(faction)s", what=what, to=onward(), faction=named(order, "to_faction"))


class DealDescription(Description):
    has_group = False

    def is_offered(self, available: Available) -> bool:
        return available.view.settings.deals

    def odds(self, attempt: Attempt) -> list[Odds]:
        return []


@GROUP.add
class GiveDescription(DealDescription):
    do = "give"
    label = gettext_lazy("Give coins")
    brief = gettext_lazy("It costs no action and happens first, so they can spend the coins this turn.")
    events = {
        "coins_given": _told(gettext_lazy("Given to %(faction)s: %(coins)s.")),
        "coins_received": _told(gettext_lazy("A gift from %(faction)s: %(coins)s."), "good"),
    }

    def is_offered(self, available: Available) -> bool:
        return super().is_offered(available) and available.check.coins > 0

    def fields(self, context: FormContext) -> Fields:
        left = terms.coins(checked(context.view, context.plan).coins)
        hint = _("Left to give this turn: %(coins)s.") % {"coins": left}
        return {
            "coins": forms.IntegerField(label=_("Coins"), help_text=hint, min_value=1, max_value=MAX_PURSE),
            "to_faction": select(
                _("To which faction"),
                rival_options(context.view),
                hint=_("Nothing makes them keep their side of a bargain."),
            ),
        }

    def subject(self, order: Json) -> str:
        return _onward(terms.coins(order["coins"]), order)


class CaptiveDealDescription(DealDescription):
    def is_offered(self, available: Available) -> bool:
        return super().is_offered(available) and bool(available.check.captives)

    def fields(self, context: FormContext) -> Fields:
        options = ((each.code, f"{each.code} · {each.faction}") for each in context.view.captives)
        return {"target": select(_("Captive"), options)}


@GROUP.add
class ReleaseDescription(CaptiveDealDescription):
    do = "release"
    label = gettext_lazy("Release a captive")
    brief = gettext_lazy("It costs no action. He is free at once, and his faction learns who let him go.")
    events = {
        "captive_released": _told(gettext_lazy("You let %(code)s go back to %(faction)s.")),
        "member_released": _told(gettext_lazy("%(faction)s let %(code)s go. He is free again."), "good"),
    }

    def subject(self, order: Json) -> str:
        return named(order, "target")


@GROUP.add
class HandOverDescription(CaptiveDealDescription):
    do = "hand_over"
    label = gettext_lazy("Hand over a captive")
    brief = gettext_lazy(
        "It costs no action. He escapes unless the new holder guards its captives this turn."
    )
    events = {
        "captive_handed_over": _told(gettext_lazy("You handed %(code)s over to %(faction)s.")),
        "captive_received": _told(gettext_lazy("%(faction)s handed you the captive %(code)s."), "good"),
    }

    def fields(self, context: FormContext) -> Fields:
        hint = _("Handing him to his own faction sets him free.")
        return super().fields(context) | {
            "to_faction": select(_("To which faction"), rival_options(context.view), hint=hint)
        }

    def subject(self, order: Json) -> str:
        return _onward(named(order, "target"), order)
