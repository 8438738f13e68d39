"""The page on which a game is moved in from a spreadsheet."""

from dataclasses import replace
from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from factions import KEY, store
from factions.moving_in import saving, words
from factions.moving_in.example import workbook
from factions.moving_in.preview import Preview, preview
from factions.moving_in.seats import Seated, assign
from factions.moving_in.tables import known_headings
from factions.rules.world import Lead, World
from factions.web.gm.overview import true_factions
from factions.wording.leads import word_lead
from factions.wording.refusals import word_problem
from factions.wording.review import word_crime
from factions.wording.text import Line
from gm.contract.matching import texts_in
from gm.contract.rules import Json, Refused
from gm.games.permissions import reader, refereed_game
from gm.models import Game
from gm.turns.locking import Conflict
from gm.web.forms.tables import TablesForm
from gm.web.throttling import heavy_form
from gm.wording.findings import by_sheet

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_VALUES = {
    "factions": {"kind": words.KINDS},
    "people": {"status": words.STATES},
    "sponsors": {"status": words.SPONSOR_STATES},
    "crimes": {"offence": words.OFFENCES},
    "leads": {"what": words.TOPICS, "status": words.GRADES},
}


@heavy_form
def move_in(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug)
    if (which := request.GET.get("download")) in ("template", "example"):
        headers = {"Content-Disposition": content_disposition_header(True, f"{which}.xlsx")}
        return HttpResponse(workbook(filled=which == "example"), _XLSX, headers=headers)
    form = TablesForm(request, known_headings)
    if game.turns_published:
        messages.info(request, _("The game has already started."))
        return redirect(game)
    context = {"game": game, "form": form, "guide": _guide()}
    if form.is_valid():
        read = preview(form.sheets, store.opening(game))
        if "confirm" in request.POST and not read.findings.faults and _confirm(request, game, read, form):
            # A 302 would make the browser drop its draft and this page, to which the GM may want to go back.
            return HttpResponseRedirect(reverse("turn", args=[slug, 0]), status=HTTPStatus.SEE_OTHER)
        context |= _shown(game, read)
    return render(request, f"gm/{KEY}/move_in.html", context)


def _confirm(request: HttpRequest, game: Game, read: Preview, form: TablesForm) -> bool:
    try:
        saving.move_in(game, read, request.POST["confirm"], reader(request))
    except Conflict as conflict:
        form.add_error(None, str(conflict))
    except Refused as refused:
        form.add_error(None, word_problem(refused.problems[0]))
    return not form.errors


def _guide() -> list[Json]:
    return [
        {
            "title": words.TITLES.name(key),
            "columns": layout.columns.names(),
            "values": [
                (layout.columns.name(column), its.names()) for column, its in _VALUES.get(key, {}).items()
            ],
        }
        for key, layout in words.LAYOUTS.items()
    ]


def _shown(game: Game, read: Preview) -> Json:
    seated = assign(game, read.entrants, read.findings) if read.entrants else []
    shown = {"faults": by_sheet(read.findings.faults), "notes": by_sheet(read.findings.notes), "read": True}
    if not (read.world and read.position):
        return shown
    world = _without_drawn(read.world, set(texts_in(read.position.model_dump())))
    crimes = (
        word_crime({key: getattr(each, key) for key in ("offence", "victim", "culprits", "notebook")})
        for each in world.crimes
    )
    return shown | {
        "factions": _factions(world, seated),
        "crimes": list(crimes),
        "replaces": saving.positions(game).exists(),
        "at_once": game.turns.get(number=0).publishes_itself,
        "mark": saving.mark_of(game, read, seated),
    }


def _factions(world: World, seated: list[Seated]) -> list[Json]:
    return [
        each
        | {"seated": its, "leads": [_lead(lead) for lead in world.leads if lead.faction == its.entrant.name]}
        for each, its in zip(true_factions(world), seated, strict=True)
    ]


def _lead(lead: Lead) -> Line:
    line = word_lead(lead.what, lead.about, lead.value, lead.confirmed)
    return replace(line, tone="bad", mark=_("a lie")) if lead.lie else line


def _without_drawn(world: World, given: set[str]) -> World:
    """The game's own dice will draw other names and codes than the preview's did."""

    def shown(text: str) -> str:
        return text if text in given else "?"

    return replace(
        world,
        characters={key: replace(each, name=shown(each.name)) for key, each in world.characters.items()},
        sponsors={key: replace(each, code=shown(each.code)) for key, each in world.sponsors.items()},
        notebooks={key: replace(each, id=shown(each.id)) for key, each in world.notebooks.items()},
    )
