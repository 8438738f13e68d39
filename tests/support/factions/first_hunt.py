"""The first hunt in the simulator."""

from factions.advice import guide
from factions.advice.dossier import Dossier, from_reports, from_view
from factions.bot import first_hunt
from factions.rules.plan import Plan
from factions.simulator.match import Match
from gm.contract.bot import bot_dice


def obedient(view, reports, dice):
    """A player who does just what the guide says."""
    case = guide.case_of(view, Dossier([*from_view(view), *from_reports(reports)], {}))
    step = guide.next_step(view, case)
    orders = guide.with_step(view, case, step, {"orders": [], "receiver": ""})[0] if step else []
    return Plan.model_validate({"orders": orders})


def hunt(seed, player=obedient):
    settings, dice = first_hunt.SETTINGS, bot_dice(str(seed), 0)
    foundings = {1: first_hunt.hunters(settings, dice), 2: first_hunt.robber(settings, 2, [], dice)}
    return Match(str(seed), settings, ("sect", "mafia"), {1: player, 2: first_hunt.plan}, foundings)
