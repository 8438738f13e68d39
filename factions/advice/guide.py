"""The guide of the first hunt: how far a faction has got from a crime to a name, and its one next step."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from factions.advice import plans
from factions.advice.dossier import Claim, Dossier
from factions.rules.plan import Plan, check_orders
from factions.rules.view import Member, View
from gm.contract.matching import find, fold
from gm.contract.rules import Json


@dataclass(frozen=True)
class Case:
    """What the rules have told the faction. The victim and the suspect are confirmed."""

    victim: str = ""
    #: Whether there is word of a notebook's use, which is never confirmed (9.1).
    rumour: bool = False
    suspect: str = ""
    #: The codes that inquests gave without confirming them.
    doubted: Sequence[str] = ()
    #: The likeliest of the suspect's names that has not been written in vain.
    name: Claim | None = None
    #: Those that have.
    false_names: Sequence[str] = ()
    #: Whether the notebook has killed him.
    written: bool = False

    @property
    def stage(self) -> int:
        """Which it looks for, from 1: the victim, the suspect, the name or the death."""
        return 1 + sum(map(bool, (self.victim, self.suspect, self.name)))


class Step(NamedTuple):
    """An order without its group."""

    do: Literal["gather", "inquest", "find_name", "write", "retrieve"]
    #: The order's other fields.
    aim: dict[str, str]

    def is_in(self, orders: Sequence[Json]) -> bool:
        alike = (order for order in orders if order["do"] == self.do)
        return any(all(fold(order[key]) == fold(text) for key, text in self.aim.items()) for order in alike)


def case_of(view: View, dossier: Dossier) -> Case:
    own = [member.code for member in view.roster]
    told = [claim for claim in dossier.claims if claim.grade in ("confirmed", "unconfirmed")]
    robbed = [claim.about for claim in told if claim.what == "robbery"]
    culprits = [claim for claim in told if claim.what == "culprit" and not find(claim.value, own)]
    rumour = any(claim.what == "notebook" for claim in told)
    culprit = next((claim for claim in culprits if claim.grade == "confirmed"), None)
    if culprit is None:
        doubted = list(dict.fromkeys(claim.value for claim in culprits))
        return Case(robbed[0] if robbed else "", rumour, doubted=doubted)
    file = dossier.suspect(culprit.value)
    failed = [claim.value for claim in file.about("name_failed")]
    names = [claim for claim in file.about("name") if claim in told and not find(claim.value, failed)]
    name = min(names, key=lambda claim: claim.grade != "confirmed", default=None)
    written = bool(name and name.grade == "confirmed" and file.about("name_killed"))
    return Case(culprit.about, rumour, culprit.value, name=name, false_names=failed, written=written)


def next_step(view: View, case: Case) -> Step | None:
    """None once the faction has lost its notebook or raised a new sect, or if nobody could take the step."""
    if not view.notebooks or any(faction.npc for faction in view.factions):
        return None
    if case.name and not any(notebook.carrier for notebook in view.notebooks):
        step = Step("retrieve", {"notebook": view.notebooks[0].id})
    elif case.name:
        step = Step("write", {"name": case.name.value})
    elif case.suspect:
        step = Step("find_name", {"target": case.suspect})
    else:
        step = Step("inquest", {"target": case.victim}) if case.victim else Step("gather", {})
    return step if _orders(view, case, step, view.free) else None


def with_step(view: View, case: Case, step: Step, plan: Json) -> tuple[list[Json], bool]:
    """The plan's orders with the step's, and whether they had to give way to it."""
    if step.is_in(plan["orders"]):
        return plan["orders"], False
    added = _orders(view, case, step, plans.idle(view, plan["orders"]))
    both = [*plan["orders"], *added]
    checks = check_orders(view, Plan.model_validate({"orders": both}).orders, plan["receiver"] or None)
    if added and not any(each.refusal for each in checks):
        return both, False
    return _orders(view, case, step, view.free), True


def _orders(view: View, case: Case, step: Step, people: Sequence[Member]) -> list[Json]:
    """Empty if these people cannot take the step."""
    order = {"do": step.do, **step.aim}
    codes = [member.code for member in people]
    sleuths = [member.code for member in people if view.settings.classes[member.class_].investigation]
    if step.do == "gather":
        return [order | {"by": sleuths}] if sleuths else []
    if step.do == "retrieve":
        return [order | {"by": [code]} for code in codes[:1]]
    if step.do != "write":
        # Small pools tell more than one large one, in which 1s cancel the 10s (9.2).
        return [order | {"by": [code]} for code in sleuths]
    writer = next((each.carrier for each in view.notebooks if each.carrier in codes), None)
    if writer is None:
        return []
    checkers = sleuths if case.name and case.name.grade != "confirmed" else []
    checks = (
        {"do": "find_name", "target": case.suspect, "by": [code]} for code in checkers if code != writer
    )
    return [order | {"by": [writer]}, *checks]
