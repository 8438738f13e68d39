"""Orders about notebooks (8)."""

from collections.abc import Sequence
from typing import Literal

from factions.rules.carrying import abandon, hand, lose_notebooks, spend_notebook
from factions.rules.checking import Check, require
from factions.rules.classes import Class, ClassTable
from factions.rules.losses import kill
from factions.rules.order import Act, Order
from factions.rules.refusals import Refusal, Why
from factions.rules.shapes import Typed
from factions.rules.view import Member
from factions.rules.world import Notebook
from gm.contract.matching import find, fold


class Write(Order):
    rule = "8.3"
    solo = True

    do: Literal["write"] = "write"
    name: Typed

    @property
    def subject(self) -> str:
        return self.name

    def check(self, check: Check, group: Sequence[Member]) -> None:
        if check.view.kind == "police":
            raise Refusal(Why.POLICE_WRITE, "do")
        require(self.name, "name")
        check.use_notebook(group, "by")

    def carry_out(self, act: Act) -> None:
        if not spend_notebook(act.play, act.group):
            raise Refusal(Why.NOTEBOOK_GONE)
        living = (character for character in act.world.characters.values() if character.alive)
        victim = next((each for each in living if fold(each.name) == fold(self.name)), None)
        act.tell("written", died=victim is not None)
        if victim:
            kill(act.play, victim, act.group, "sudden", notebook=True)
            lose_notebooks(act.play, [victim])


class NotebookOrder(Order):
    """An order that names one of the faction's notebooks."""

    notebook: Typed

    @property
    def subject(self) -> str:
        return self.notebook

    def _ours(self, act: Act) -> Notebook:
        found = find(self.notebook, act.world.notebooks)
        if found is None or act.world.notebooks[found].faction != act.faction:
            raise Refusal(Why.NOTEBOOK_GONE)
        return act.world.notebooks[found]

    def _carried(self, act: Act) -> Notebook:
        notebook = self._ours(act)
        if notebook.carrier not in {member.code for member in act.group}:
            raise Refusal(Why.NOTEBOOK_GONE)
        return notebook

    def _check_carried(self, check: Check, group: Sequence[Member]) -> Notebook:
        notebook = check.notebook(self.notebook)
        if notebook.carrier not in {member.code for member in group}:
            raise Refusal(Why.NOT_CARRIER, code=notebook.carrier)
        return notebook


class Pass(NotebookOrder):
    rule = "8.4"
    step = "pass"

    do: Literal["pass"] = "pass"
    to: Typed = ""
    to_faction: Typed = ""

    def check_group(self, group: Sequence[Class], table: ClassTable) -> None:
        if group:
            raise Refusal(Why.PASS_IS_NO_ACTION)

    def check(self, check: Check, group: Sequence[Member]) -> None:
        notebook = check.notebook(self.notebook)
        if not check.may_pass(notebook):
            raise Refusal(Why.PASS_TOO_LATE, "notebook", notebook=notebook.id)
        if bool(self.to) == bool(self.to_faction):
            raise Refusal(Why.PASS_TO_ONE, "to")
        if self.to_faction:
            check.rival(self.to_faction, "to_faction")
            check.give_up(notebook)
            return
        recipient = check.free_member(self.to, "to")
        if recipient.code == notebook.carrier:
            raise Refusal(Why.PASS_TO_CARRIER, "to", code=recipient.code)
        check.move(notebook, recipient.code)

    def carry_out(self, act: Act) -> None:
        notebook = self._ours(act)
        if faction := find(self.to_faction, act.world.factions):
            _deliver(act, notebook, faction)
        elif recipient := act.play.character(self.to):
            hand(act.play, notebook.id, recipient)


def _deliver(act: Act, notebook: Notebook, faction: str) -> None:
    """Give the notebook to the receiver if he is free, else to the most expensive free character (8.5)."""
    free = act.world.free(faction)
    receivers = [each for each in free if each.code == act.world.factions[faction].receiver]
    if recipient := act.play.most_expensive(act.key, receivers or free):
        hand(act.play, notebook.id, recipient)
        told = {"notebook": notebook.id, "carrier": recipient.code, "faction": act.faction}
        act.play.tell(faction, "notebook_received", **told)
    else:
        abandon(act.play, notebook)


class Hide(NotebookOrder):
    rule = "8.7"

    do: Literal["hide"] = "hide"

    def check(self, check: Check, group: Sequence[Member]) -> None:
        check.move(self._check_carried(check, group), None)

    def carry_out(self, act: Act) -> None:
        notebook = self._carried(act)
        hiders = tuple(member.code for member in act.group)
        act.world.notebooks[notebook.id] = Notebook(notebook.id, act.faction, None, hiders)


class Retrieve(NotebookOrder):
    rule = "8.7"
    solo = True

    do: Literal["retrieve"] = "retrieve"

    def check(self, check: Check, group: Sequence[Member]) -> None:
        check.move(check.notebook(self.notebook, hidden=True), group[0].code)

    def carry_out(self, act: Act) -> None:
        notebook = self._ours(act)
        if notebook.carrier:
            raise Refusal(Why.NOT_HIDDEN, "notebook", notebook=notebook.id)
        hand(act.play, notebook.id, act.group[0])


class GiveUp(NotebookOrder):
    """To destroy a notebook and to discard it come to the same."""

    rule = "8.8"
    solo = True

    do: Literal["destroy", "discard"] = "destroy"

    def check(self, check: Check, group: Sequence[Member]) -> None:
        check.give_up(self._check_carried(check, group))

    def carry_out(self, act: Act) -> None:
        abandon(act.play, self._carried(act))
