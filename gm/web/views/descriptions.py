from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from gm.games.descriptions import describe
from gm.games.permissions import readable_seat, reader, require
from gm.registry import kind_of
from gm.turns.locking import Conflict
from gm.web.forms.descriptions import DescriptionForm
from gm.web.forms.fields import posted


def description(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    held, user = readable_seat(request, slug, seat), reader(request)
    require(kind_of(held.game).customs.describes_seats)
    form = DescriptionForm(posted(request), initial={"text": held.description})
    if form.is_valid():
        try:
            describe(held, form.cleaned_data["text"], user)
        except Conflict as conflict:
            form.add_error(None, str(conflict))
        else:
            messages.success(request, _("The description is saved."))
            return redirect(held.game)
    own = held if held.user_id == user.pk else None
    return render(
        request, "member/description.html", {"game": held.game, "seat": own, "held": held, "form": form}
    )
