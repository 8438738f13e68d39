"""The running check of one faction's list of orders (2.2). It sees the faction's view and no truth."""

from collections.abc import Sequence
from dataclasses import replace

from factions.limits import MAX_CLASS_NAME
from factions.rules.classes import Class, ClassTable, Kind
from factions.rules.refusals import Refusal, Why
from factions.rules.view import Member, View
from factions.rules.world import Notebook
from gm.contract.matching import find, fold


class Check:
    """What the orders accepted so far have used up. An order changes it only once it is sure to pass."""

    def __init__(self, view: View, receiver: str | None) -> None:
        self.view = view
        self.receiver = receiver
        #: The place in the list of each busy character's order.
        self.busy: dict[str, int] = {}
        #: Where the faction's notebooks are at this point of the list.
        self.notebooks = {notebook.id: notebook for notebook in view.notebooks}
        #: What the faction may still give away, and whom it still holds, at this point of the list (12).
        self.coins = view.coins
        self.captives = [captive.code for captive in view.captives]
        self._named: set[str] = set()
        # For each use, the notebooks that would serve: it takes any one (8.2), so the others may be passed.
        self._uses: list[set[str]] = []
        self._roster = {fold(member.code): member for member in view.roster}

    def own(self, typed: str) -> Member | None:
        return self._roster.get(fold(typed))

    def free_member(self, typed: str, field: str) -> Member:
        member = self.own(typed)
        if member is None:
            raise Refusal(Why.NOT_OURS, field, code=typed)
        if member.status != "free":
            raise Refusal(Why.NOT_FREE, field, code=member.code)
        return member

    def group(self, typed: Sequence[str]) -> list[Member]:
        group = [self.free_member(code, "by") for code in typed]
        seen = set()
        for member in group:
            if member.code in self.busy:
                raise Refusal(Why.BUSY, code=member.code, number=self.busy[member.code] + 1)
            if member.code in seen:
                raise Refusal(Why.NAMED_TWICE, code=member.code)
            seen.add(member.code)
        return group

    def rival(self, typed: str, field: str) -> str:
        """The name of another faction that is still in the game."""
        name = find(typed, (faction.name for faction in self.view.factions))
        if name is None:
            raise Refusal(Why.NO_SUCH_FACTION, field, faction=typed)
        if name == self.view.name:
            raise Refusal(Why.OWN_FACTION, field)
        if name not in self.view.rivals:
            raise Refusal(Why.FACTION_OUT, field, faction=name)
        return name

    def holds(self, typed: str) -> bool:
        return find(typed, self.captives) is not None

    def captive(self, typed: str) -> str:
        """The code of somebody whom the faction has held since the turn opened, and holds still."""
        if code := find(typed, self.captives):
            return code
        if code := find(typed, (captive.code for captive in self.view.captives)):
            raise Refusal(Why.CAPTIVE_GIVEN_UP, "target", code=code)
        raise Refusal(Why.NOT_OUR_CAPTIVE, "target", code=typed)

    def part_with(self, typed: str) -> None:
        self.captives.remove(self.captive(typed))

    def notebook(self, typed: str, hidden: bool = False) -> Notebook:
        found = find(typed, self.notebooks)
        if found is None:
            raise Refusal(Why.NO_SUCH_NOTEBOOK, "notebook", notebook=typed)
        notebook = self.notebooks[found]
        if (notebook.carrier is None) != hidden:
            raise Refusal(Why.NOT_HIDDEN if hidden else Why.HIDDEN, "notebook", notebook=found)
        return notebook

    def use_notebook(self, group: Sequence[Member], field: str) -> None:
        codes = {member.code for member in group}
        carried = {notebook.id for notebook in self.notebooks.values() if notebook.carrier in codes}
        if not carried and self.receiver not in codes:
            raise Refusal(Why.NO_NOTEBOOK, field)
        self._uses.append(carried)

    def may_pass(self, notebook: Notebook) -> bool:
        """Whether no earlier order is about this notebook (8.4)."""
        return notebook.id not in self._named and {notebook.id} not in self._uses

    def move(self, notebook: Notebook, carrier: str | None) -> None:
        self._name(notebook)
        self.notebooks[notebook.id] = replace(notebook, carrier=carrier)

    def give_up(self, notebook: Notebook) -> None:
        self._name(notebook)
        del self.notebooks[notebook.id]

    def _name(self, notebook: Notebook) -> None:
        self._named.add(notebook.id)
        for use in self._uses:
            use.discard(notebook.id)


def require(typed: str, field: str) -> None:
    if not fold(typed):
        raise Refusal(Why.BLANK, field)


def require_class(table: ClassTable, class_: Class, field: str) -> None:
    if class_ not in table:
        raise Refusal(Why.NO_SUCH_CLASS, field, wanted=class_[:MAX_CLASS_NAME])


def require_open(table: ClassTable, class_: Class, kind: Kind, field: str) -> None:
    """Raise Refusal unless a faction of this kind may buy or recruit the class (13.2)."""
    require_class(table, class_, field)
    if kind not in table[class_].kinds:
        raise Refusal(Why.CLASS_CLOSED, field, wanted=class_)
