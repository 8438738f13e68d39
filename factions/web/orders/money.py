"""The orders that bring coins and people."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from dice import SIDES
from dice.odds import at_least, expected
from factions.advice import plans
from factions.advice.odds import Attempt, Figures, Odds, any_of, any_ten
from factions.advice.plans import Available
from factions.rules.classes import Class, in_order, recruitable
from factions.rules.view import View
from factions.rules.world import Settings
from factions.web.orders.description import SUCCESS, Description, MenuGroup
from factions.web.orders.fields import Fields, FormContext
from factions.wording import classes, terms
from factions.wording.text import Line, code, codes
from gm.contract.rules import Json
from gm.wording.text import say

GROUP = MenuGroup(gettext_lazy("Money and people"))


@GROUP.add
class FindSponsorsDescription(Description):
    do = "find_sponsors"
    label = gettext_lazy("Find sponsors")
    brief = gettext_lazy("Every 10 is a new sponsor, who pays every turn from this one on.")
    chances = SUCCESS
    averages = {"income": pgettext_lazy("odds", "coins a turn, on average")}

    def in_figures(self, settings: Settings) -> str:
        return _("A sponsor pays %(coins)s a turn.") % {"coins": terms.coins(settings.sponsor_income)}

    def fields(self, context: FormContext) -> Fields:
        return {}

    def subject(self, order: Json) -> str:
        return ""

    def odds(self, attempt: Attempt) -> list[Odds]:
        income = attempt.view.settings.sponsor_income
        return attempt.pooled(lambda dice: {"success": any_ten(dice), "income": expected(dice, 1) * income})

    @staticmethod
    def _sponsors_found(data: Json) -> Line:
        if not data["codes"]:
            return Line(say(_("No sponsor was found.")))
        return Line(say(_("New sponsors: %(codes)s."), codes=codes(data["codes"])), "good")

    events = {"sponsors_found": _sponsors_found}


@GROUP.add
class RobDescription(Description):
    do = "rob"
    label = gettext_lazy("Rob")
    brief = gettext_lazy("A single 10 is enough for the loot, and leaves a crime that others can trace.")
    apart_hint = gettext_lazy("A robbery for each one that you pick: more coins on average, and more crimes.")
    chances = SUCCESS
    averages = {"coins": pgettext_lazy("odds", "coins, on average")}

    def in_figures(self, settings: Settings) -> str:
        return _("The loot is %(coins)s.") % {"coins": terms.coins(settings.loot)}

    def is_offered(self, available: Available) -> bool:
        return super().is_offered(available) and available.view.kind != "police"

    def fields(self, context: FormContext) -> Fields:
        """The notebook is offered only if somebody idle could use one, unless it is ticked already."""
        users = plans.notebook_users(context.view, context.plan["orders"], context.plan["receiver"])
        sure = [users[member.code] for member in context.idle if member.code in users]
        if not (sure or context.is_ticked("notebook")):
            return {}
        hint = _("Adds %(dice)s and takes its use for this turn. Its carrier must be in the group.")
        if sure and not any(sure):
            hint = _(
                "Adds %(dice)s if another faction passes one this turn. Your receiver must be in the group."
            )
        hint %= {"dice": terms.dice(context.view.settings.notebook_dice)}
        return {"notebook": forms.BooleanField(label=_("Use the notebook"), help_text=hint, required=False)}

    def subject(self, order: Json) -> str:
        return ""

    def notes(self, order: Json) -> list[str]:
        return [_("with the notebook")] if order.get("notebook") else []

    def odds(self, attempt: Attempt) -> list[Odds]:
        settings = attempt.view.settings
        figures = partial(self._figures, settings.loot)
        plain = attempt.pooled(figures)
        if not attempt.order.get("notebook"):
            return plain
        boosted = attempt.pooled(figures, settings.notebook_dice)
        if any(robber in attempt.carriers for robber in attempt.order["by"]):
            return boosted
        return [*plain, *(replace(odds, if_notebook=True) for odds in boosted)]

    @staticmethod
    def _figures(loot: int, dice: int) -> Figures:
        return {"success": any_ten(dice), "coins": any_ten(dice) * loot}

    @staticmethod
    def _robbery(data: Json) -> Line:
        robbed = data["coins"] or data.get("robbed")
        text = _("The robbery brought %(coins)s.") if robbed else _("The robbery failed.")
        if data["notebook_missing"]:
            text = _("The notebook was not to hand.") + " " + text
        return Line(say(text, coins=terms.coins(data["coins"])), "good" if data["coins"] else "")

    events = {"robbery": _robbery}


@GROUP.add
class RecruitDescription(Description):
    do = "recruit"
    label = gettext_lazy("Recruit")
    brief = gettext_lazy("One recruiter rolls one die. You pay only if the recruit joins.")
    one_order_each = True
    chances = SUCCESS
    averages = {"recruits": pgettext_lazy("odds", "recruits, on average")}

    def is_offered(self, available: Available) -> bool:
        return any(self._needs(available.view, member.class_) for member in available.idle)

    @staticmethod
    def _needs(view: View, recruiter: Class) -> dict[Class, int]:
        return recruitable(view.settings.classes, recruiter, view.kind)

    def fields(self, context: FormContext) -> Fields:
        view, table = context.view, context.view.settings.classes
        possible = in_order({each for member in view.free for each in self._needs(view, member.class_)})
        choices = [
            (each, f"{terms.class_name(each)} · {terms.coins(table[each].price)}") for each in possible
        ]
        hint = _("You have %(coins)s. This turn's income comes too late to pay.")
        return {
            "class": forms.ChoiceField(
                label=_("Class"),
                help_text=hint % {"coins": terms.coins(view.coins)},
                choices=choices,
                widget=forms.RadioSelect,
            )
        }

    def ability(self, view: View, class_: Class) -> tuple[int, str]:
        whom = classes.recruits(view.settings.classes, class_, view.kind)
        return len(self._needs(view, class_)), whom or _("recruits nobody")

    def subject(self, order: Json) -> str:
        return terms.class_name(order["class"])

    def odds(self, attempt: Attempt) -> list[Odds]:
        wanted = attempt.order.get("class")
        faces = (self._needs(attempt.view, each).get(wanted or "") for each in attempt.classes)
        needs = [face for face in faces if face]
        if not needs:
            return []
        chances = [at_least(1, 1, SIDES + 1 - face) for face in needs]
        several = {"recruits": sum(chances, Fraction())} if len(needs) > 1 else {}
        return [Odds(len(needs), {"success": any_of(chances)} | several)]

    @staticmethod
    def _recruited(data: Json) -> Line:
        text = _("%(code)s (%(name)s) joined you for %(price)s.")
        return Line(
            say(text, code=code(data["code"]), name=data["name"], price=terms.coins(data["price"])), "good"
        )

    events = {
        "recruited": _recruited,
        "nobody_recruited": lambda data: Line(say(_("Nobody joined: it takes %(needed)s or more."), **data)),
    }
