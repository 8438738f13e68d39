"""Things worth doing, and who does which."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache

from dice.odds import at_least
from factions.rules.classes import ClassTable, all_are
from factions.rules.plan import ORDERS
from factions.rules.view import Member, View
from gm.contract.rules import Json

Group = Sequence[Member]

#: What a turn of a character's time costs, as a share of his price, so that the cheaper of two gets a job.
WAGE = 0.1
#: What is left of a job's worth once somebody is at work on the same subject.
OVERLAP = 0.35


@dataclass
class Job:
    #: The order, without its group.
    order: Json
    #: What the job is worth in coins if a group does it; nothing for a group that may not.
    worth: Callable[[Group], float]
    #: Jobs with the same subject are ways to one end.
    subject: str = ""
    group: list[Member] = field(default_factory=list)

    def gain(self, member: Member) -> float:
        if not self.group:
            return self.worth([member])
        if ORDERS[self.order["do"]].solo:
            return 0
        return self.worth([*self.group, member]) - self.worth(self.group)


@cache
def chance(hits: int, size: int, faces: int) -> float:
    return float(at_least(hits, size, faces))


def assign(jobs: Sequence[Job], view: View, carriers: Sequence[str]) -> list[Json]:
    """Orders for the jobs that got anybody, as the jobs were listed. The best match is made first."""
    # Those of one class are alike, unless one has a notebook.
    idle: dict[str, list[Member]] = {}
    for member in view.free:
        idle.setdefault(member.code if member.code in carriers else member.class_, []).append(member)
    wages = {sort: WAGE * view.settings.classes[alike[0].class_].price for sort, alike in idle.items()}
    gains = {(place, sort): job.gain(idle[sort][0]) for place, job in enumerate(jobs) for sort in idle}
    while offers := [(gain - wages[sort], -place, sort) for (place, sort), gain in gains.items() if gain > 0]:
        _surplus, place, sort = max(offers)
        _employ(jobs, -place, idle[sort].pop(), gains)
        gains = {key: gain for key, gain in gains.items() if idle[key[1]]}
        gains |= {(-place, sort): jobs[-place].gain(alike[0]) for sort, alike in idle.items() if alike}
    return [_order(job, view.settings.classes) for job in jobs if job.group]


def _employ(jobs: Sequence[Job], place: int, member: Member, gains: dict[tuple[int, str], float]) -> None:
    job = jobs[place]
    if job.subject and not job.group:
        for key in gains:
            if jobs[key[0]].subject == job.subject and not jobs[key[0]].group:
                gains[key] *= OVERLAP
    job.group.append(member)


def _order(job: Job, table: ClassTable) -> Json:
    order = job.order | {"by": [member.code for member in job.group], "despite_losses": len(job.group) > 1}
    # Killers alone take no prisoners (5.6).
    if "mode" in order and all_are("killer", table, (member.class_ for member in job.group)):
        order["mode"] = "kill"
    return order
