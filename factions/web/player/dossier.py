"""The dossier, its evidence board, and what a player adds to them himself."""

from collections.abc import Callable
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from factions import notes
from factions.advice.board import BOX_HEIGHT, BOX_WIDTH, PHOTO, WIDTH, Box, Panel, groups, panel
from factions.advice.cases import Casebook
from factions.advice.dossier import GRADES, Claim, Drawer, File
from factions.advice.search import Query
from factions.advice.tips import TOPICS, Tip, tip_of
from factions.models import Note
from factions.tipping import send_tip
from factions.web.fields import TypedField
from factions.web.player.cases import cases_page
from factions.web.player.desk import Desk
from factions.web.player.forms.dossier import FilterForm, HearsayForm, LabelsForm, NoteForm
from factions.web.player.forms.tips import TipForm
from factions.web.player.steps import Steps
from factions.wording import dossier as words
from factions.wording.leads import show_tip
from gm.contract.limits import MAX_TYPED
from gm.contract.matching import fold
from gm.contract.rules import Json
from gm.games.permissions import reader
from gm.turns.locking import Conflict
from gm.web import portraits
from gm.web.forms.fields import posted

#: Files of each drawer on one page.
FILES_A_PAGE = 15
PANELS_A_PAGE = 12


def dossier(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    if request.method == "POST":
        desk = Desk.speaking(request, slug, seat)
        notes.forget(desk.seat, request.POST.get("forget", ""), received_only=desk.viewing)
        return redirect(request.get_full_path())
    desk = Desk.in_play(request, slug, seat)
    form = FilterForm(request.GET, desk.view)
    context = {"form": form, "general": desk.notes.get("", "")}
    # An empty search finds every file.
    if request.GET.keys().isdisjoint(form.fields):
        return cases_page(desk, context)
    return _files_page(desk, form.query(), context)


def _files_page(desk: Desk, query: Query, context: Json) -> HttpResponse:
    book, steps = Casebook(desk.view, desk.dossier), Steps(desk)
    found, asked = query.run(desk.dossier), desk.request.GET.get("page")
    page = Paginator(max(found.values(), key=len, default=[]), FILES_A_PAGE).get_page(asked)
    start, end = page.start_index() - 1, page.end_index()
    drawers = [
        (drawer, words.DRAWERS[drawer], len(files), [_file(book, steps, f) for f in shown], files[end:])
        for drawer, files in found.items()
        if (shown := files[start:end])
    ]
    may_tip = desk.may_speak and not (desk.seat.out or desk.seat.game.over)
    return desk.render("dossier", context | {"drawers": drawers, "page": page, "may_tip": may_tip})


def _file(book: Casebook, steps: Steps, file: File) -> Json:
    whole = book.dossier.file(file.drawer, file.title)
    claims = sorted(file.claims, key=_reading_order)
    return {
        "title": file.title,
        "note": file.note,
        "suspect": book.suspect(file.title) if file.drawer == "suspect" else None,
        "case": book.case(whole) if file.drawer == "crime" else None,
        "claims": [_claim(steps.desk, claim, file.drawer) for claim in claims],
        "next": steps.among(book.orders(whole)),
    }


def _reading_order(claim: Claim) -> tuple[int, bool]:
    return list(words.CLAIMS).index(claim.what), claim.refuted


def _claim(desk: Desk, claim: Claim, drawer: Drawer) -> Json:
    own = any(each.grade == "hearsay" for each in claim.heard)
    return {
        "text": words.word_claim(claim, drawer),
        "grade": claim.grade,
        "heard": words.word_sources(claim),
        "forget": notes.claim_key(claim.what, claim.about, claim.value) if own else "",
        "send": urlencode(told._asdict()) if (told := tip_of(claim, desk.view.name)) else "",
    }


def board(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    desk = Desk.in_play(request, slug, seat)
    form = FilterForm(request.GET, desk.view)
    del form.fields["show"]
    book, found = Casebook(desk.view, desk.dossier), form.query().run(desk.dossier)
    # A filter may have hidden a crime's suspects.
    crimes = (desk.dossier.file("crime", file.title) for file in found.get("crime", []))
    page = Paginator(groups(found.get("suspect", [])), PANELS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "form": form,
        "page": page,
        "panels": [_pinned(book, panel(group)) for group in page],
        "unsolved": [file.title for file in crimes if not file.about("culprit")],
        "grades": GRADES,
        "size": {"panel": WIDTH, "width": BOX_WIDTH, "height": BOX_HEIGHT, "photo": PHOTO},
    }
    return desk.render("board", context)


def _pinned(book: Casebook, drawn: Panel) -> tuple[Panel, list[tuple[Box, str, str]]]:
    """A panel, and its boxes with their pictures' addresses and the factions whose colours they take."""
    return drawn, [(box, *_looks(book, box)) for box in drawn.boxes]


def _looks(book: Casebook, box: Box) -> tuple[str, str]:
    if box.kind == "crime":
        emblem = "sponsor" in book.case(book.dossier.file("crime", box.text)).frame
        return portraits.address(box.text, emblem), ""
    if box.kind == "suspect":
        return portraits.address(box.text), book.suspect(box.text).faction
    return "", box.text if (box.kind, box.grade) == ("faction", "confirmed") else ""


def hearsay(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    desk = Desk.private(request, slug, seat)
    form = HearsayForm(posted(request), desk.view)
    page = {"title": _("Add hearsay"), "intro": _("What another player told you. Fill in what you know.")}
    back = desk.address("dossier", text="")
    if form.is_valid() and form.asks(desk.known, form.SORTS):
        return desk.render("private_form", page | {"form": form, "back": back})
    return _save_private(
        desk, form, lambda: notes.hear(desk.seat, form.claims(), form.cleaned_data["source"]), page, back
    )


def tip(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    """Send another faction the lead that the query spells out, or whatever the player makes of it."""
    desk = Desk.speaking(request, slug, seat)
    about, value = (
        TypedField().to_python(request.GET.get(key, "")[:MAX_TYPED]) for key in ("about", "value")
    )
    what = request.GET.get("what", "")
    start = Tip(what if what in TOPICS else "suspect", about, value)
    form, back = TipForm(posted(request), desk.view, start), desk.address("dossier", text="")
    if form.is_valid():
        faction = form.cleaned_data["to_faction"]
        try:
            send_tip(desk.seat, reader(request), faction, form.tip(), form.cleaned_data["form_key"])
        except Conflict as conflict:
            form.add_error(None, str(conflict))
        else:
            messages.success(request, _("The lead was sent to %(faction)s.") % {"faction": faction})
            return redirect(back)
    return desk.render("tip", {"form": form, "back": back, "lead": show_tip(start) if about else ""})


def note(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    """Edit the note on the file that `?about=` names, or else on the game in general."""
    desk = Desk.private(request, slug, seat)
    about = TypedField().to_python(request.GET.get("about", "")[:MAX_TYPED])
    form = NoteForm(posted(request), desk.notes.get(fold(about), ""))
    back = desk.address("dossier", text=about) if about else desk.address("dossier")
    page = {"title": about or _("General notes")}
    return _save_private(
        desk,
        form,
        lambda: notes.write(desk.seat, Note.Kind.NOTE, {about: form.cleaned_data["text"]}),
        page,
        back,
    )


def labels(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    desk = Desk.private(request, slug, seat)
    form = LabelsForm(posted(request), desk.view, desk.labels, desk.renamed)
    page = {"title": _("Labels"), "intro": _("A word of your own beside each code.")}
    return _save_private(desk, form, lambda: desk.relabel(form.labels()), page, desk.address("desk"))


def _save_private(
    desk: Desk, form: forms.Form, save: Callable[[], None], page: Json, back: str
) -> HttpResponse:
    if form.is_valid():
        try:
            save()
        except Conflict as conflict:
            form.add_error(None, str(conflict))
        else:
            messages.success(desk.request, _("Saved."))
            return redirect(back)
    return desk.render("private_form", page | {"form": form, "back": back})
