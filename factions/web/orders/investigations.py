"""The orders that bring leads."""

from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from dice.odds import at_least, expected
from factions.advice.dossier import Dossier
from factions.advice.odds import Attempt, Figures, Odds, any_of, any_ten, inquiry
from factions.advice.targets import Target, from_files
from factions.rules.gathering import FINDS
from factions.rules.view import View
from factions.web.orders.description import SUCCESS, Description, MenuGroup, named
from factions.web.orders.fields import Fields, FormContext, rival_options, select, typed
from gm.contract.matching import find
from gm.contract.rules import Json

GROUP = MenuGroup(gettext_lazy("Investigations"))


@GROUP.add
class GatherDescription(Description):
    do = "gather"
    label = gettext_lazy("Gather information")
    brief = gettext_lazy("Turns up the victims of this turn's crimes. A report of a notebook may be false.")
    chances = {
        "robbery": pgettext_lazy("odds", "to hear of a robbery"),
        "murder": pgettext_lazy("odds", "of a murder"),
        "neutralised": pgettext_lazy("odds", "of a lost sponsor"),
        "notebook": pgettext_lazy("odds", "of notebook uses"),
        "rumour": pgettext_lazy("odds", "of a false one"),
    }

    def fields(self, context: FormContext) -> Fields:
        return {}

    def subject(self, order: Json) -> str:
        return ""

    def odds(self, attempt: Attempt) -> list[Odds]:
        return attempt.pooled(self._figures)

    @staticmethod
    def _figures(dice: int) -> Figures:
        finds = {offence: at_least(1, dice, len(faces)) for offence, faces in FINDS.items()}
        return finds | {"notebook": any_ten(dice), "rumour": at_least(1, dice, 1)}


class InquiryDescription(Description):
    """A question about a character's code, unless a subclass asks about another."""

    chances = {
        "confirmed": pgettext_lazy("odds", "confirmed"),
        "unconfirmed": pgettext_lazy("odds", "true but unconfirmed"),
        "both": pgettext_lazy("odds", "a truth and a lie"),
        "false": pgettext_lazy("odds", "false"),
        "nothing": pgettext_lazy("odds", "nothing"),
    }
    needs_lead = True
    outcomes_add_up = True
    chances_apart = {"lie": pgettext_lazy("odds", "at least one lie")}
    standing_hint = gettext_lazy("Until an answer is confirmed, or you change the order.")

    def fields(self, context: FormContext) -> Fields:
        return {"target": typed(_("Character's code"))}

    def targets(self, view: View, dossier: Dossier) -> list[Target]:
        return from_files(view, dossier, "suspect", self.do)

    def subject(self, order: Json) -> str:
        return named(order, "target")

    def combined(self, each: list[Figures]) -> Figures:
        lies = [figures["both"] + figures["false"] for figures in each if "false" in figures]
        return {
            "confirmed": any_of(figures["confirmed"] for figures in each),
            **({"lie": any_of(lies)} if lies else {}),
            "nothing": 1 - any_of(1 - figures["nothing"] for figures in each),
        }


@GROUP.add
class InquestDescription(InquiryDescription):
    do = "inquest"
    label = gettext_lazy("Hold an inquest")
    brief = gettext_lazy("From a victim's code to the culprits' codes. A 10 confirms, a 9 tells, a 1 lies.")
    target_frame = "victim"

    def fields(self, context: FormContext) -> Fields:
        return {"target": typed(_("Victim's code"))}

    def targets(self, view: View, dossier: Dossier) -> list[Target]:
        """Crimes with no suspect come first."""
        victims = from_files(view, dossier, "crime", self.do)
        return sorted(victims, key=lambda victim: bool(dossier.file("crime", victim.text).about("culprit")))

    def odds(self, attempt: Attempt) -> list[Odds]:
        return [replace(odds, per_culprit=True) for odds in attempt.pooled(inquiry)]


@GROUP.add
class FindNameDescription(InquiryDescription):
    do = "find_name"
    label = gettext_lazy("Find a name")
    brief = gettext_lazy("From a code to the real name. A 10 confirms, a 9 tells, a 1 lies.")

    def odds(self, attempt: Attempt) -> list[Odds]:
        return attempt.pooled(inquiry)


@GROUP.add
class FindFactionDescription(InquiryDescription):
    do = "find_faction"
    label = gettext_lazy("Find a faction")
    brief = gettext_lazy("From a code to its faction. A 10 confirms, a 9 tells, a 1 lies.")

    def odds(self, attempt: Attempt) -> list[Odds]:
        # With two factions there is no third for a lie to name (9.5).
        return attempt.pooled(partial(inquiry, lies=len(attempt.view.factions) > 2))


@GROUP.add
class FindEnemySponsorsDescription(Description):
    do = "find_enemy_sponsors"
    label = gettext_lazy("Find enemy sponsors")
    brief = gettext_lazy("Every 10 uncovers one more sponsor of a faction.")
    standing_hint = gettext_lazy("Until there are no more to find, or you change the order.")
    chances = SUCCESS
    averages = {"sponsors": pgettext_lazy("odds", "sponsors, on average")}

    def fields(self, context: FormContext) -> Fields:
        return {"faction": select(_("Faction"), rival_options(context.view))}

    def subject(self, order: Json) -> str:
        return named(order, "faction")

    def odds(self, attempt: Attempt) -> list[Odds]:
        return attempt.with_captives(
            lambda dice: {"success": any_ten(dice), "sponsors": expected(dice, 1)},
            dice_each=attempt.view.settings.captive_sponsors,
            target_faction=lambda: find(attempt.order.get("faction", ""), attempt.view.rivals),
        )
