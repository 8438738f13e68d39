"""From a crime to a code, from a code to a name, and from either to a death."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from statistics import fmean

from factions.advice.odds import inquiry
from factions.bot.intel import SHORTLIST, Intel, Suspect
from factions.bot.jobs import Group, Job, chance
from factions.rules.classes import Skill, all_are
from gm.contract.matching import fold

# What a kill and each kind of lead are worth, in average prices of a character.
KILL = 1.6
CODE = 1.45
NAME = 2.4
CRIME = 0.22
#: What its own loss in a fight counts for, against the enemy's. Below 1, since a known code does not keep.
CAUTION = 0.8
#: With a notebook it can kill at no risk, and with an ally it need not be the one who is left.
WRITERS_CAUTION = 3
ALLIES_CAUTION = 0.25
#: What it adds to the loss that nobody is left, in average prices of a character.
WIPED_OUT = 2
#: For how many turns a sponsor is counted on.
HORIZON = 21
#: How much each kind depends on its sponsors: police cannot rob, and a sect needs its notebook to rob well.
DEPENDENCE = {"police": 1, "sect": 0.8, "mafia": 0.7}
#: With so many suspects in hand, one more code is worth half.
BACKLOG = 4
#: The chance that there is a first, second and third defender to hit.
DEFENDER_CHANCES = (1, 0.3, 0.1)


def jobs(intel: Intel, carriers: Sequence[str]) -> Iterator[Job]:
    """Sudden deaths come first, before the victim's own turn if the initiative allows."""
    writers = carriers if intel.view.kind != "police" else ()
    writing = list(_writing(intel, writers))
    yield from writing
    doomed = {
        job.subject
        for job in writing
        if job.order["name"] == intel.dossier.suspect(job.subject).confirmed("name")
    }
    suspects = [suspect for suspect in intel.suspects if suspect.code not in doomed]
    for suspect in suspects:
        yield attack(intel, suspect.code, suspect.trust, suspect.file.confirmed("faction"))
    yield from _neutralising(intel)
    for suspect in suspects:
        yield from _questions(intel, suspect, bool(writers))
    code = CODE * BACKLOG / (BACKLOG + sum(each.trust for each in intel.suspects))
    for victim, promise in intel.trails:
        # Two small pools tell more than one large one, in which 1s cancel the 10s.
        yield from (_inquiry(intel, "inquest", victim, code * promise) for _twice in range(2))
    yield Job({"do": "gather"}, partial(_gathering, intel))


def _writing(intel: Intel, carriers: Sequence[str]) -> Iterator[Job]:
    names = [(trust, name, each.code) for each in intel.suspects for name, trust in intel.names(each)]
    for carrier, (trust, name, code) in zip(
        dict.fromkeys(carriers), sorted(names, reverse=True), strict=False
    ):
        worth = partial(only, carrier, KILL * intel.average_price * trust)
        yield Job({"do": "write", "name": name}, worth, code)


def only(code: str, worth: float, group: Group) -> float:
    """The worth of a job that only the character with this code can do."""
    return worth if group[0].code == code else 0


def attack(intel: Intel, code: str, trust: float, faction: str | None = None) -> Job:
    table, held = intel.table, sum(captive.faction == faction for captive in intel.view.captives)
    bonus = intel.view.settings.captive_attack * held
    defence = round(fmean(stats.defence_dice for stats in table.values()))
    caution = _caution(intel)

    def worth(group: Group) -> float:
        size = intel.dice(group, "force")
        if not size or all_are("support", table, (member.class_ for member in group)):
            return 0
        kills = sum(there * chance(hit, size + bonus, 5) for hit, there in enumerate(DEFENDER_CHANCES, 1))
        exposed = sorted(stats.price for each in group if "safe" not in (stats := table[each.class_]).traits)
        losses = sum(price * chance(hit, defence, 5) for hit, price in enumerate(exposed, 1))
        if len(exposed) == len(intel.view.free):
            losses += WIPED_OUT * intel.average_price * chance(len(exposed), defence, 5)
        return trust * KILL * (intel.average_price * kills - caution * losses)

    return Job({"do": "attack", "target": code, "mode": intel.mode}, worth, code)


def _caution(intel: Intel) -> float:
    view, caution = intel.view, CAUTION
    if intel.has_allies:
        caution *= ALLIES_CAUTION
    elif view.notebooks and view.kind != "police":
        caution *= WRITERS_CAUTION
    # To lose its last character is to lose the game.
    return caution * (3 if len(view.free) == 1 else 1)


def _questions(intel: Intel, suspect: Suspect, can_write: bool) -> Iterator[Job]:
    code, file = suspect.code, suspect.file
    if can_write and not file.confirmed("name"):
        waiting = sum(trust for each in intel.suspects for _name, trust in intel.names(each))
        yield _inquiry(intel, "find_name", code, NAME * suspect.trust / (1 + waiting))
    elif not file.confirmed("faction"):
        # A confirmed answer also shows that the code is no lie.
        doubt = file.grade != "confirmed"
        # Informers who speak of each rival never name an ally.
        friends = intel.has_allies and not (
            intel.view.settings.informers_each_rival and file.about("suspect")
        )
        yield _inquiry(intel, "find_faction", code, suspect.trust * (0.3 * doubt + 1.5 * friends))


def _inquiry(intel: Intel, do: str, code: str, answer: float) -> Job:
    def worth(group: Group) -> float:
        return answer * intel.average_price * _answered(intel.dice(group, "investigation"))

    return Job({"do": do, "target": code}, worth, f"{code} as a victim" if do == "inquest" else code)


@cache
def _answered(size: int) -> float:
    odds = inquiry(size)
    return float(odds["confirmed"] + (odds["unconfirmed"] + odds["both"]) / 2)


def _gathering(intel: Intel, group: Group) -> float:
    size, in_hand = intel.dice(group, "investigation"), sum(promise for _victim, promise in intel.trails)
    crimes = chance(1, size, 3) + chance(2, size, 3) / 2 + chance(1, size, 1) / 2
    return CRIME * intel.average_price * crimes * 2 / (2 + in_hand)


def sponsor_worth(intel: Intel) -> float:
    """Coins become characters, and one of its own is worth as much as a rival's."""
    return KILL * HORIZON * intel.view.settings.sponsor_income


def _neutralising(intel: Intel) -> Iterator[Job]:
    """Sponsors are all that can be hit of a rival who commits no crime."""
    harm, usual = sponsor_worth(intel), max(intel.view.settings.start_sponsors, 1)
    # One that has come through many tries was probably removed by somebody else.
    known = {
        code: 0.8 ** intel.given["neutralise", fold(code)] * intel.enmity(faction)
        for faction, code in intel.sponsors[-SHORTLIST:]
    }
    for code, there in known.items():
        yield Job({"do": "neutralise", "target": code}, partial(tens, intel, "force", harm * there))
    kinds = {each.name: each.kind for each in intel.view.factions}
    for rival in intel.view.rivals:
        file = intel.dossier.file("faction", rival)
        unknown: float = max(usual - len(file.about("sponsor")), 1)
        for claim in file.about("no_more_sponsors"):
            # The rival may have found new ones since.
            unknown = 1 - intel.freshness(claim.turn)
        hurt = harm * DEPENDENCE[kinds[rival]] * intel.enmity(rival)
        found = hurt / 2 * unknown / usual / (1 + sum(known.values()))
        yield Job(
            {"do": "find_enemy_sponsors", "faction": rival}, partial(tens, intel, "investigation", found)
        )


def tens(intel: Intel, skill: Skill, prize: float, group: Group) -> float:
    """The worth of a job that needs one 10."""
    return prize * chance(1, intel.dice(group, skill), 1)
