"""The true world, and what each faction believes of it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from factions import KEY, store
from factions.rules.truth import is_true_of
from factions.rules.world import Character, Lead, World
from factions.wording.leads import word_lead
from factions.wording.review import word_crime
from factions.wording.text import Line
from gm.access import refereed_game
from gm.contract import Json
from gm.matching import fold
from gm.models import Game, Turn
from gm.views.games import table_context

QUIET_TURNS = 5
_ABOUT_A_CHARACTER = ("name", "faction", "class", "suspect")


def overview(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug)
    if not game.turns_published:
        return redirect(game)
    world = store.load(game)
    about, others = beliefs(world)
    misjudged = {code for code, lines in about.items() if any(line.mark == _("false") for line in lines)}
    context = {
        "factions": [
            each | {"people": [(m, about[m.code], m.code in misjudged) for m in each["members"]]}
            for each in true_factions(world)
        ],
        "lies": others,
        "crimes": [(crime.turn, word_crime(asdict(crime)).text) for crime in reversed(world.crimes)],
    }
    return render(request, f"gm/{KEY}/overview.html", table_context(game) | context)


def true_factions(world: World) -> list[Json]:
    return [
        {
            "faction": faction,
            "members": sorted(world.members(name), key=lambda member: not member.alive),
            "sponsors": world.sponsors_of(name),
            "captives": [captive.code for captive in world.captives(name)],
            "notebooks": [notebook for notebook in world.notebooks.values() if notebook.faction == name],
        }
        for name, faction in world.factions.items()
    ]


def beliefs(world: World) -> tuple[defaultdict[str, list[Line]], list[Line]]:
    """What is believed of each character, by his code; and the lies that are about no character."""
    bearers = {fold(code): each for each in world.characters.values() for code in each.codes}
    about: defaultdict[str, list[Line]] = defaultdict(list)
    others = []
    for lead in _distinct(world.leads):
        subject = bearers.get(fold(lead.value if lead.what == "culprit" else lead.about))
        if subject:
            about[subject.code].append(_line(lead, _false(lead, subject)))
        elif lead.lie:
            others.append(_line(lead, True))
    return about, others


def _distinct(leads: Iterable[Lead]) -> list[Lead]:
    """Each claim once for a faction, confirmed if it ever was."""
    ranked = sorted(leads, key=lambda lead: (lead.faction, lead.confirmed))
    return list(
        {(each.faction, each.what, fold(each.about), fold(each.value)): each for each in ranked}.values()
    )


def _false(lead: Lead, subject: Character) -> bool:
    # A ruling may have renamed or moved him since it was told.
    if lead.what in _ABOUT_A_CHARACTER:
        return not is_true_of(subject, lead.faction, lead.what, lead.value)
    return lead.lie


def _line(lead: Lead, false: bool) -> Line:
    line = replace(word_lead(lead.what, lead.about, lead.value, lead.confirmed), audience=lead.faction)
    return replace(line, tone="bad", mark=_("false")) if false else line


def is_quiet(game: Game) -> bool:
    """Whether the last turns have passed without a death or a capture."""
    if game.over or game.turns_published <= QUIET_TURNS:
        return False
    last = game.turns.filter(status=Turn.Status.PUBLISHED).order_by("-number")[:QUIET_TURNS]
    logs = (draft.log for turn in last if (draft := turn.draft()))
    return not any(event["code"] in ("member_died", "member_captured") for log in logs for event in log)
