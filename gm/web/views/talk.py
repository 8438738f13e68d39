"""Talk. A player's pages have his seat in their address; the GM's own have none."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from gm.accounts import link_tokens
from gm.games.permissions import may_speak, played_seat, reader, refereed_game, require, seat_context
from gm.games.talk import Talk, Thread, remove, thread_key
from gm.turns.locking import Conflict
from gm.web.forms.fields import ProseField, posted
from gm.web.views.buttons import button
from gm.wording.signs import listed

MESSAGES_A_PAGE = 50


class MessageForm(forms.Form):
    text = ProseField(label=gettext_lazy("Your message"))
    form_key = forms.SlugField(max_length=32, initial=link_tokens.new, widget=forms.HiddenInput)


def _open(request: HttpRequest, slug: str, seat: int | None) -> Talk:
    own = None if seat is None else played_seat(request, slug, seat)
    require(not own or request.method != "POST" or may_speak(request, own))
    return Talk(own.game if own else refereed_game(request, slug), reader(request), own)


def _address(talk: Talk, *thread: str) -> str:
    seat = [talk.seat.number] if talk.seat else []
    return reverse("thread" if thread else "talk", args=[talk.game.slug, *seat, *thread])


def _title(talk: Talk, thread: Thread) -> str:
    if thread.room:
        return thread.room.title
    # Never a seat's name alone, which its player chose, and could pass for either of the others.
    if others := listed(seat.title for seat in thread.seats if seat != talk.seat):
        return _("In private: %(names)s") % {"names": others}
    return _("The GM") if thread.seats else _("Everybody")


def _render(request: HttpRequest, talk: Talk, page: str, context: dict[str, Any]) -> HttpResponse:
    common = seat_context(request, talk.seat) if talk.seat else {"game": talk.game, "seat": None}
    return render(request, f"member/{page}.html", common | context | {"threads_page": _address(talk)})


def threads(request: HttpRequest, slug: str, seat: int | None = None) -> HttpResponse:
    talk = _open(request, slug, seat)
    picks = talk.game.turns_published and (talk.is_free or not talk.seat)
    others = [each for each in talk.seats.values() if each != talk.seat] if picks else []
    picked = [each.number for each in others if str(each.number) in request.GET.getlist("with")]
    picked = picked if talk.is_free else picked[:1]
    if picked:
        return redirect(_address(talk, thread_key([*picked, seat] if seat else picked)))
    threads = [(thread, _title(talk, thread), _address(talk, thread.key)) for thread in talk.threads()]
    context = {
        "threads": threads,
        "others": others,
        "nobody_picked": "start" in request.GET,
        "free": talk.is_free,
    }
    return _render(request, talk, "threads", context)


def thread(request: HttpRequest, slug: str, key: str, seat: int | None = None) -> HttpResponse:
    talk = _open(request, slug, seat)
    found = talk.thread(key)
    if found is None:
        raise Http404
    form = MessageForm(posted(request))
    if form.is_valid():
        try:
            talk.post(found, **form.cleaned_data)
        except Conflict as conflict:
            form.add_error(None, str(conflict))
        else:
            return redirect(_address(talk, key) + "#end")
    said = talk.messages(key).filter(number__lte=found.length)
    page = Paginator(said.order_by("-number"), MESSAGES_A_PAGE).get_page(request.GET.get("page"))
    shown = list(page)[::-1]
    if shown:
        talk.mark_read(found, shown[-1].number)
    context = {
        "title": _title(talk, found),
        "thread": found,
        "page": page,
        "said": shown,
        "first_unread": said.filter(number__gt=talk.read_up_to(key)).first() if found.unread else None,
        "form": form,
        "shut": found.shut_for(talk.seat),
    }
    return _render(request, talk, "thread", context)


@button
def remove_message(request: HttpRequest, slug: str, key: str, number: int) -> HttpResponse:
    game = refereed_game(request, slug)
    get_object_or_404(game.messages, thread=key, number=number)
    remove(game, key, number, reader(request))
    page = 1 + game.messages.filter(thread=key, number__gt=number).count() // MESSAGES_A_PAGE
    return redirect(reverse("thread", args=[slug, key], query={"page": page}, fragment=f"message-{number}"))
