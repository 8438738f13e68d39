"""A person's notices, and where they are sent."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from gm.accounts.rights import is_owner
from gm.games.permissions import reader
from gm.models import Notice, ServiceFault, User
from gm.notifications import stops, subscriptions
from gm.notifications.channels import offered
from gm.turns.locking import Conflict
from gm.web.forms.fields import posted
from gm.web.forms.notices import CausesForm
from gm.web.views.errors import dead_link
from gm.wording.failures import word_failure, word_fault, word_stop
from gm.wording.log import word_act
from gm.wording.notices import address_of, word_notice


def notices(request: HttpRequest) -> HttpResponse:
    user = reader(request)
    causes = CausesForm(posted(request), user)
    if causes.is_valid():
        follows = causes.cleaned_data["follows_when_out"]
        User.objects.filter(pk=user.pk).update(muted=causes.muted(), follows_when_out=follows)
        messages.success(request, _("Saved."))
        return redirect("notices")
    return _render(request, causes, {})


def _render(request: HttpRequest, causes: CausesForm, refused: dict[str, forms.Form]) -> HttpResponse:
    user = reader(request)
    current = Notice.objects.current().filter(user=user).select_related("game", "turn", "seat")
    listed = list(current.order_by("-pk"))
    if unseen := [notice.pk for notice in listed if not notice.seen]:
        user.notices.filter(pk__in=unseen).update(seen=True)
    if user.unseen_trouble:
        user.unseen_trouble = False
        User.objects.filter(pk=user.pk).update(unseen_trouble=False)
    context = {
        "stops": [
            (each.kind, word_stop(each))
            for each in user.channels.filter(kind__in=offered()).exclude(stopped="")
        ],
        "faults": [word_fault(each) for each in stops.faults_for(user) if each.kind in offered()],
        "notices": [(notice, _in_full(notice), address_of(notice)) for notice in listed],
        "channels": [_channel(user, kind, refused.get(kind)) for kind in offered()],
        "form": causes,
    }
    return render(request, "account/notices.html", context)


def _in_full(notice: Notice) -> str:
    """On the site, unlike in a letter, an announcement is spelled out. Only the latest has a notice."""
    act = notice.game.acts.filter(public=True).last() if notice.cause == Notice.Cause.ANNOUNCED else None
    return word_act(act) if act else word_notice(notice)


def _channel(user: User, kind: str, form: forms.Form | None) -> dict[str, Any]:
    own = user.channels.filter(kind=kind).first()
    last = (
        own.letters.exclude(due_at=None, sent_at=None, failed_at=None).order_by("pk").last() if own else None
    )
    reason = (own and own.stopped) or (last and last.failure)
    return {
        "kind": kind,
        "form": form or _form(kind, None),
        "own": own,
        "shown": own and offered()[kind].shown(own.address),
        "last": last,
        "why": reason and word_failure(reason),
        "site_fault": own and ServiceFault.objects.filter(kind=kind).exists() and not is_owner(user),
    }


def _form(kind: str, data: QueryDict | None) -> forms.Form | None:
    form = offered()[kind].form
    return form(data, prefix=kind) if form else None


def channel(request: HttpRequest, kind: str) -> HttpResponse:
    if kind not in offered():
        raise Http404
    user, form = reader(request), _form(kind, posted(request))
    try:
        if "remove" in request.POST:
            subscriptions.disconnect(user, kind)
        elif "test" in request.POST:
            for own in user.channels.filter(kind=kind):
                subscriptions.ask(own)
        elif form and form.is_valid():
            subscriptions.connect(user, kind, form.cleaned_data["address"])
        elif form and form.is_bound:
            return _render(request, CausesForm(None, user), {kind: form})
    except Conflict as conflict:
        messages.error(request, str(conflict))
    return redirect("notices")


def confirm(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST confirms, since mail servers fetch a link to scan it."""
    own = subscriptions.to_confirm(reader(request), token)
    if own is None:
        return dead_link(request)
    if request.method != "POST":
        return render(request, "account/confirm.html", {"address": own.address})
    subscriptions.confirm(own)
    messages.success(request, _("Your address is confirmed."))
    return redirect("notices")
