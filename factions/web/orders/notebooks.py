"""The orders about notebooks."""

from collections.abc import Collection

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from factions.advice import plans
from factions.advice.dossier import Dossier
from factions.advice.odds import Attempt, Odds
from factions.advice.plans import Available
from factions.advice.targets import Target, from_files
from factions.rules.view import View
from factions.web.orders.description import Description, MenuGroup, named
from factions.web.orders.fields import (
    Fields,
    FormContext,
    member_options,
    rival_options,
    select,
    typed,
)
from factions.wording.text import code, either
from gm.contract.rules import Json
from gm.wording.signs import onward
from gm.wording.text import say

GROUP = MenuGroup(gettext_lazy("The notebook"))


@GROUP.add
class WriteDescription(Description):
    do = "write"
    label = gettext_lazy("Write a name")
    brief = gettext_lazy("Whoever has this real name dies, guarded or not. A notebook has one use a turn.")
    target_field = "name"
    starts_with_carrier = True
    events = {
        "written": lambda data: either(data["died"], _("The one you named is dead."), _("Nothing happened."))
    }

    def is_offered(self, available: Available) -> bool:
        return available.view.kind != "police" and (available.carrier_idle or available.receiver_idle)

    def fields(self, context: FormContext) -> Fields:
        return {"name": typed(_("Real name"))}

    def targets(self, view: View, dossier: Dossier) -> list[Target]:
        return from_files(view, dossier, "suspect", self.do)

    def candidates(self, view: View, plan: Json) -> Collection[str | None]:
        return plans.notebook_users(view, plan["orders"], plan["receiver"])

    def subject(self, order: Json) -> str:
        return named(order, "name")

    def odds(self, attempt: Attempt) -> list[Odds]:
        return []


class NotebookDescription(Description):
    """An order that names one of the faction's notebooks and rolls no dice."""

    def fields(self, context: FormContext) -> Fields:
        hidden = _("hidden")
        options = ((each.id, f"{each.id} · {each.carrier or hidden}") for each in context.view.notebooks)
        return {"notebook": select(_("Notebook"), options)}

    def subject(self, order: Json) -> str:
        return named(order, "notebook")

    def odds(self, attempt: Attempt) -> list[Odds]:
        return []


@GROUP.add
class PassDescription(NotebookDescription):
    do = "pass"
    label = gettext_lazy("Pass a notebook")
    brief = gettext_lazy("It costs no action and happens first, so the new carrier can use it this turn.")
    done = gettext_lazy("The notebook was handed over.")
    has_group = False

    def is_offered(self, available: Available) -> bool:
        return any(each.carrier and available.check.may_pass(each) for each in available.notebooks)

    def fields(self, context: FormContext) -> Fields:
        view = context.view
        carriers = {notebook.carrier for notebook in view.notebooks}
        recipients = (member for member in view.free if carriers != {member.code})
        return super().fields(context) | {
            "to": select(_("To one of ours"), member_options(recipients), required=False),
            "to_faction": select(_("Or to another faction"), rival_options(view), required=False),
        }

    def subject(self, order: Json) -> str:
        recipient = code(order["to"] or order["to_faction"])
        return say(
            "%(notebook)s %(to)s %(recipient)s",
            notebook=code(order["notebook"]),
            to=onward(),
            recipient=recipient,
        )


@GROUP.add
class HideDescription(NotebookDescription):
    do = "hide"
    label = gettext_lazy("Hide a notebook")
    brief = gettext_lazy(
        "A hidden notebook cannot be used. It is lost only if one who hid it is taken prisoner."
    )
    done = gettext_lazy("The notebook is hidden.")
    starts_with_carrier = True

    def is_offered(self, available: Available) -> bool:
        return available.carrier_idle


@GROUP.add
class RetrieveDescription(NotebookDescription):
    do = "retrieve"
    label = gettext_lazy("Retrieve a notebook")
    brief = gettext_lazy("Any one character fetches a hidden notebook and carries it from then on.")
    done = gettext_lazy("The notebook is out of hiding, and can be used from next turn.")

    def is_offered(self, available: Available) -> bool:
        return super().is_offered(available) and any(each.carrier is None for each in available.notebooks)


@GROUP.add
class DestroyDescription(NotebookDescription):
    do = "destroy"
    label = gettext_lazy("Destroy a notebook")
    brief = gettext_lazy("Its carrier gets rid of it. A new Kira sect, played by a bot, turns up with it.")
    done = gettext_lazy("The notebook is gone.")
    starts_with_carrier = True

    def is_offered(self, available: Available) -> bool:
        return available.carrier_idle

    def candidates(self, view: View, plan: Json) -> Collection[str | None]:
        return plans.carriers(view, plan["orders"])


@GROUP.add
class DiscardDescription(DestroyDescription):
    do = "discard"
    label = gettext_lazy("Discard a notebook")
