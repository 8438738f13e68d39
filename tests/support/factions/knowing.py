"""What the Sect of a small position knows, without a database."""

from dataclasses import replace

from factions.advice.dossier import Dossier, from_reports, from_view
from factions.advice.statements import Statement
from factions.rules.plan import Plan
from factions.rules.report import report
from factions.rules.view import view_of
from tests.support.factions.positions import position

SECT = "Kid Intern Shade Crowbar Lens"


def world(coins=100, **changes):
    """The Sect's notebook is with Shade, unless `carrier` says otherwise."""
    rosters = {"Sect": SECT, "Clan": "Pup Granite Shield", "Squad": "Clerk Owl"}
    made = position(
        **{name: value for name, value in ({"carrier": "Shade"} | rosters | changes).items() if value}
    )
    made.factions["Sect"] = replace(made.factions["Sect"], coins=coins)
    return made


def view(**changes):
    return view_of(world(**changes), "Sect")


def told(what, about, value="", grade="confirmed", turn=1, source="informer"):
    return Statement(turn, source, what, about, value, grade)


def knows(*heard, **notes):
    return Dossier(heard, notes)


def after(result, *heard):
    """The Sect's view and dossier once a turn has been played."""
    seen = view_of(result.world, "Sect")
    reports = {result.world.turn - 1: report(result.events, "Sect")}
    return seen, knows(*heard, *from_view(seen), *from_reports(reports))


def spelled(*orders):
    """As they are stored, with every field."""
    return Plan.model_validate({"orders": orders}).model_dump(mode="json")["orders"]


def plan(*orders, receiver=""):
    return {"orders": spelled(*orders), "defence": "kill", "receiver": receiver}
