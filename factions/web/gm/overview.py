"""The true world, and what each faction believes of it."""

from collections import defaultdict
from dataclasses import replace
from functools import cache, partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from factions import KEY, store
from factions.rules.truth import is_true_of
from factions.rules.world import Character, Crime, Lead, World
from factions.web.gm.comparing import compare, distinct
from factions.wording.leads import word_lead
from factions.wording.review import word_crime
from factions.wording.text import Line
from gm.contract.matching import fold
from gm.contract.rules import Json
from gm.games.derived import derived
from gm.games.permissions import refereed_game
from gm.models import Draft, Game
from gm.web.pictures import MOST_FACES
from gm.web.views.games import seats_context

QUIET_TURNS = 5
#: The number of characters, crimes and leads above which the overview is split into parts.
LARGE_WORLD = 300
_ABOUT_A_CHARACTER = ("name", "faction", "class", "suspect")


def overview(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug)
    if not game.turns_published:
        return redirect(game)
    part = request.GET.get("part")
    # Lazy, since the template keeps the parts that show it.
    world = cache(partial(store.load, game))
    truth = SimpleLazyObject(lambda: _truth(world(), part))
    context = seats_context(game) | {"part": part, "truth": truth}
    places = {place.seat.number: place for place in context["places"]}
    large, figures = derived(game, ("figures",), lambda: (_is_large(world()), compare(world())))
    context |= {"large": large, "compared": [(each, places.get(each.faction.seat)) for each in figures]}
    return render(request, f"gm/{KEY}/overview.html", context)


def _is_large(world: World) -> bool:
    return len(world.characters) + len(world.crimes) + len(world.leads) > LARGE_WORLD


def _truth(world: World, part: str | None) -> Json:
    """The true world; of a large one only the part asked for: "lies", "crimes" or a faction's seat."""
    large = _is_large(world)
    about, lies = beliefs(world)
    factions = true_factions(world)
    faces = 0
    for each in factions:
        # The faces of a folded faction are not fetched.
        faces += 0 if each["faction"].out else len(each["members"])
        each["open"] = large or (not each["faction"].out and faces <= MOST_FACES)
        each["shown"] = not large or part == str(each["faction"].seat)
        each["people"] = [_person(member, about[member.code]) for member in each["members"] if each["shown"]]
    shown_crimes = reversed(world.crimes) if not large or part == "crimes" else ()
    return {
        "factions": factions,
        "lie_count": len(lies),
        "lies": [_line(lead, True) for lead in lies if not large or part == "lies"],
        "crime_count": len(world.crimes),
        "crimes": [(crime.turn, _word(crime)) for crime in shown_crimes],
    }


def _person(member: Character, leads: list[Lead]) -> tuple[Character, list[Line], bool]:
    """A character with what is believed of him, and whether any of it is false."""
    false = [_false(lead, member) for lead in leads]
    return member, list(map(_line, leads, false)), any(false)


def _word(crime: Crime) -> str:
    told = {"offence": crime.offence, "victim": crime.victim, "culprits": crime.culprits, "notebook": False}
    return word_crime(told).text


def true_factions(world: World) -> list[Json]:
    return [
        {
            "faction": faction,
            "members": (members := sorted(world.members(name), key=lambda member: not member.alive)),
            "pictured": len(members) <= MOST_FACES,
            "classes": world.settings.classes,
            "sponsors": world.sponsors_of(name),
            "captives": [captive.code for captive in world.captives(name)],
            "notebooks": [notebook for notebook in world.notebooks.values() if notebook.faction == name],
        }
        for name, faction in world.factions.items()
    ]


def beliefs(world: World) -> tuple[defaultdict[str, list[Lead]], list[Lead]]:
    """What is believed of each character, by his code; and the lies that are about no character."""
    bearers = {fold(code): each for each in world.characters.values() for code in each.codes}
    about: defaultdict[str, list[Lead]] = defaultdict(list)
    others = []
    for lead in distinct(world.leads):
        subject = bearers.get(fold(lead.value if lead.what == "culprit" else lead.about))
        if subject:
            about[subject.code].append(lead)
        elif lead.lie:
            others.append(lead)
    return about, others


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
    drafts = Draft.objects.published(game).values_list("log", flat=True)
    # Turns are read one by one, since the latest usually settles it.
    last = range(game.turns_published - QUIET_TURNS, game.turns_published)[::-1]
    logs = (log for number in last for log in drafts.filter(turn__number=number))
    return not any(event["code"] in ("member_died", "member_captured") for log in logs for event in log)
