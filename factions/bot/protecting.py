"""Looking after captives, notebooks and whoever the rivals may be on to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from heapq import nlargest

from factions.bot.hunting import KILL, attack, only
from factions.bot.intel import SHORTLIST, Intel
from factions.bot.jobs import Group, Job
from factions.rules.view import Member
from factions.rules.world import Notebook
from gm.contract.rules import Json

#: What a notebook is worth, in average prices of a character.
NOTEBOOK = 2
#: For each way that a rival has had to learn a code, the chance of an attack on it this turn.
THREAT = 0.07


def move_notebooks(intel: Intel) -> tuple[list[Json], list[Notebook]]:
    """Passes that take each notebook to somebody less known, and where the notebooks then are."""
    passes: list[Json] = []
    notebooks, load = [], Counter[str]()
    for notebook in intel.view.notebooks:
        if notebook.carrier:
            recipient = min(intel.view.free, key=partial(_unfitness, intel, notebook, load)).code
            load[recipient] += 1
            if recipient != notebook.carrier:
                passes.append({"do": "pass", "notebook": notebook.id, "to": recipient})
            notebook = replace(notebook, carrier=recipient)
        notebooks.append(notebook)
    return passes, notebooks


def _unfitness(intel: Intel, notebook: Notebook, load: Counter[str], member: Member) -> tuple[float, ...]:
    # A cheap character can best spare the action, and a robbery needs a die of his own (2.1).
    stats = intel.table[member.class_]
    cost = intel.exposure[member.code] + 2 * stats.price / intel.average_price + 2 * (not stats.robbery)
    return load[member.code], cost, member.code != notebook.carrier


def jobs(intel: Intel, notebooks: Sequence[Notebook]) -> Iterator[Job]:
    yield from _captives(intel)
    for notebook in notebooks:
        yield from _hiding(intel, notebook)
    carriers = [notebook.carrier for notebook in notebooks]
    for ward in nlargest(SHORTLIST, intel.view.free, key=lambda each: intel.exposure[each.code]):
        at_stake = intel.table[ward.class_].price + NOTEBOOK * intel.average_price * (ward.code in carriers)
        if threat := min(THREAT * intel.exposure[ward.code], 0.5):
            yield Job(
                {"do": "guard", "target": ward.code}, partial(_shielding, intel, ward, at_stake, threat)
            )


def _captives(intel: Intel) -> Iterator[Job]:
    view = intel.view
    for member in view.roster:
        if member.status == "captive":
            yield attack(intel, member.code, 1)
    # Whoever is neither guarded nor executed escapes (7.1).
    enemies = [captive for captive in view.captives if intel.enmity(captive.faction)]
    if enemies and intel.mode == "capture":
        yield Job({"do": "guard", "captives": True}, lambda _group: 2 * KILL * intel.average_price)
    else:
        yield from (
            Job({"do": "execute", "target": each.code}, lambda _: KILL * intel.average_price)
            for each in enemies
        )


def _hiding(intel: Intel, notebook: Notebook) -> Iterator[Job]:
    """Police can only keep a notebook from others, and to destroy it would raise a new sect (8.8)."""
    worth = NOTEBOOK * intel.average_price / 2
    # So would a hidden one if the squad fell, and its ally would have to fight that sect.
    if notebook.carrier and intel.view.kind == "police" and not intel.has_allies:
        yield Job({"do": "hide", "notebook": notebook.id}, partial(only, notebook.carrier, worth))
    elif not notebook.carrier and intel.view.kind != "police":
        yield Job({"do": "retrieve", "notebook": notebook.id}, lambda _group: worth)


def _shielding(intel: Intel, ward: Member, at_stake: float, threat: float, group: Group) -> float:
    """A cheaper guard takes the first hit (5.5), and any guard strikes back."""
    if group[0].class_ == ward.class_ or len(group) > 1:
        return 0
    price = intel.table[group[0].class_].price
    saved = (at_stake - price) / 2 if price < intel.table[ward.class_].price else -price / 2
    return threat * (saved + intel.average_price * intel.dice(group, "force") / 10)
