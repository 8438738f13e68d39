"""The orders that use force or guard against it."""

from dataclasses import replace
from functools import partial

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from dice import SIDES
from dice.odds import at_least, expected
from factions.advice import plans
from factions.advice.dossier import Dossier
from factions.advice.odds import Attempt, Figures, Odds, any_of, any_ten
from factions.advice.plans import Available
from factions.advice.risks import Raid
from factions.advice.targets import Target, from_files
from factions.rules.classes import all_are
from factions.rules.fights import count_hits
from factions.rules.view import View
from factions.rules.world import Mode
from factions.web.orders.description import SUCCESS, Description, MenuGroup, named
from factions.web.orders.fields import Fields, FormContext, modes, select, typed
from factions.wording import terms
from factions.wording.text import Line, code, codes, either
from gm.contract.rules import Json
from gm.wording.text import say

GROUP = MenuGroup(gettext_lazy("Force"))


@GROUP.add
class AttackDescription(Description):
    do = "attack"
    label = gettext_lazy("Attack")
    brief = gettext_lazy(
        "You and the defenders roll force at once, and the cheapest fall first. It can also free your own."
    )
    needs_lead = True
    own_target_hint = gettext_lazy("Rescue")
    apart_hint = gettext_lazy("Each one that you pick fights the defenders alone, one after another.")

    def is_offered(self, available: Available) -> bool:
        table, idle = available.view.settings.classes, (member.class_ for member in available.idle)
        return super().is_offered(available) and not all_are("support", table, idle)

    def fields(self, context: FormContext) -> Fields:
        return {"target": typed(_("Target's code")), "mode": modes(_("Mode"))}

    def targets(self, view: View, dossier: Dossier) -> list[Target]:
        rescues = (Target(self.do, held) for held in plans.held_by_rivals(view))
        return [*rescues, *from_files(view, dossier, "suspect", self.do)]

    def subject(self, order: Json) -> str:
        return named(order, "target")

    def notes(self, order: Json) -> list[str]:
        return [str(terms.MODES[order["mode"]])] if "mode" in order else []

    def odds(self, attempt: Attempt) -> list[Odds]:
        view, target = attempt.view, attempt.order.get("target", "")

        def target_faction() -> str | None:
            faction = attempt.dossier.suspect(target).confirmed("faction")
            # A rescue is fought against the holder, whom the faction is not told.
            return None if faction == view.name else faction

        mode: Mode = attempt.order.get("mode") or "kill"
        table = view.settings.classes
        raid = Raid(table, attempt.classes, mode, plans.is_rescue(attempt.order, plans.held_by_rivals(view)))
        told = attempt.dossier.suspect(target).confirmed("class") if target and not raid.rescue else None
        known = told if told in table else None
        cases = attempt.with_captives(
            partial(self._figures, mode), view.settings.captive_attack, target_faction
        )
        return [replace(odds, rescue=raid.rescue, risks=raid.risks(odds.dice, known)) for odds in cases]

    def combined(self, each: list[Figures]) -> Figures:
        """After the first hit there may be no more fights, so only its chance can be told."""
        return {"hits_1": any_of(figures["hits_1"] for figures in each)}

    @staticmethod
    def _figures(mode: Mode, dice: int) -> Figures:
        kills, captures = count_hits(tuple(range(1, SIDES + 1)), mode)
        hits = {
            f"hits_{number}": at_least(number, dice, kills + captures)
            for number in range(1, min(dice, 3) + 1)
        }
        taken = {"capture": at_least(1, dice, captures)} if kills and captures else {}
        return hits | taken | {"hits": expected(dice, kills + captures)}

    @staticmethod
    def _attacked(data: Json) -> Line:
        texts = {
            "killed": _("%(target)s is dead."),
            "captured": _("%(target)s is captured."),
            "survived": _("%(target)s survived."),
            "freed": _("The rescue succeeded."),
            "still_held": _("The rescue failed."),
        }
        text = say(texts[data["fate"]] + " %(losses)s", target=code(data["target"]), losses=_losses(data))
        return Line(text, "" if data["fate"] in ("survived", "still_held") else "good")

    @staticmethod
    def _defended(data: Json) -> Line:
        """Whoever fell has a line of his own, next after this one."""
        several = data["fought"][1:]
        text = _("Your people were attacked: %(fought)s.") if several else _("%(fought)s was attacked.")
        losses = _enemy_losses(data) if data["lost"] else _losses(data)
        told = say(text + " %(losses)s", fought=codes(data["fought"]), losses=losses)
        return Line(told, "bad" if data["lost"] else "")

    events = {
        "attacked": _attacked,
        "defended": _defended,
        "nobody_there": lambda data: Line(say(_("Nobody with this code was found."))),
    }


def _losses(data: Json) -> str:
    if not (data["lost"] or data["enemy_losses"]):
        return say(_("Neither side lost anybody."))
    ours = _("You lost %(lost)s.") if data["lost"] else _("You lost nobody.")
    return say(ours + " %(theirs)s", lost=codes(data["lost"]), theirs=_enemy_losses(data))


def _enemy_losses(data: Json) -> str:
    enemy = data["enemy_losses"]
    text = ngettext("The enemy lost %(enemy)s person.", "The enemy lost %(enemy)s people.", enemy)
    return say(text if enemy else _("The enemy lost nobody."), enemy=enemy)


@GROUP.add
class GuardDescription(Description):
    do = "guard"
    label = gettext_lazy("Guard")
    brief = gettext_lazy("Guards fight for their ward all turn. Captives left unguarded escape.")
    done = gettext_lazy("The guards took their post.")
    # Guards take post before anybody can be lost (2.4).
    asks_despite_losses = False
    # They stay there without being told to (2.6).
    asks_standing = False

    def fields(self, context: FormContext) -> Fields:
        fields = {"target": typed(_("Ward's code"))}
        # With deals, guards may be posted for a captive who is yet to be handed over (12.3).
        if context.view.captives or context.view.settings.deals or context.is_ticked("captives"):
            fields["captives"] = forms.BooleanField(label=_("Guard all our captives instead"), required=False)
        return fields

    def targets(self, view: View, dossier: Dossier) -> list[Target]:
        """Carriers of notebooks, then the most expensive, then captives."""
        carriers, table = {notebook.carrier for notebook in view.notebooks}, view.settings.classes
        wards = sorted(view.free, key=lambda each: (each.code not in carriers, -table[each.class_].price))
        return [
            *(Target(self.do, member.code) for member in wards),
            *(Target(self.do, captive.code) for captive in view.captives),
        ]

    def subject(self, order: Json) -> str:
        return _("our captives") if order.get("captives") else named(order, "target")

    def odds(self, attempt: Attempt) -> list[Odds]:
        return []


@GROUP.add
class NeutraliseDescription(Description):
    do = "neutralise"
    label = gettext_lazy("Neutralise a sponsor")
    brief = gettext_lazy("A single 10 on force dice takes a sponsor from its faction for good.")
    standing_hint = gettext_lazy("Until the sponsor is gone, or you change the order.")
    needs_lead = True
    target_frame = "sponsor"
    chances = SUCCESS
    events = {
        "neutralising": lambda data: either(
            data["removed"], _("The sponsor is gone."), _("No sponsor was removed.")
        )
    }

    def fields(self, context: FormContext) -> Fields:
        return {"target": typed(_("Sponsor's code"))}

    def targets(self, view: View, dossier: Dossier) -> list[Target]:
        return from_files(view, dossier, "faction", self.do)

    def subject(self, order: Json) -> str:
        return named(order, "target")

    def odds(self, attempt: Attempt) -> list[Odds]:
        return attempt.with_captives(
            lambda dice: {"success": any_ten(dice)},
            dice_each=attempt.view.settings.captive_neutralise,
            target_faction=lambda: attempt.dossier.paid_by(attempt.order.get("target", "")),
        )


@GROUP.add
class ExecuteDescription(Description):
    do = "execute"
    label = gettext_lazy("Execute a captive")
    brief = gettext_lazy("One character kills a captive of yours. No dice are rolled.")

    def is_offered(self, available: Available) -> bool:
        return super().is_offered(available) and bool(available.check.captives)

    def fields(self, context: FormContext) -> Fields:
        return {"target": select(_("Captive"), ((each.code, each.code) for each in context.view.captives))}

    def subject(self, order: Json) -> str:
        return named(order, "target")

    def odds(self, attempt: Attempt) -> list[Odds]:
        return []
