"""An applicant's page: the form, with an account made or signed in to on the way, and then the answer."""

from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from gm.accounts.registration import sign_up_is_open
from gm.contract.limits import GUESTS_AN_HOUR
from gm.games import applications, public_page
from gm.games.permissions import require
from gm.models import Application, Game, User
from gm.turns.locking import Conflict
from gm.web.forms.accounts import AccountForm, SignInForm
from gm.web.forms.fields import posted
from gm.web.forms.recruiting import ApplicationForm
from gm.web.throttling import GuestRate, TooFast, heavy_form
from gm.web.views.accounts import PASSWORD_BACKEND
from gm.web.views.invitations import chosen_language, sign_in_again


@login_not_required
@heavy_form
def application(request: HttpRequest, slug: str) -> HttpResponse:
    hidden = not Game.objects.filter(slug=slug, public=True).exists()
    if hidden and request.user.is_anonymous and request.method != "POST":
        # A notice leads here even once the page is withdrawn.
        return redirect_to_login(request.path)
    game = public_page.find(slug)
    own = _own(request, game)
    require(game.public or own is not None)
    if own and "withdraw" in request.POST:
        applications.withdraw(game, own.user)
        messages.success(request, _("Your application is withdrawn."))
    if "withdraw" in request.POST:
        return redirect("home")
    form = ApplicationForm(posted(request), initial={"text": own.text if own else ""})
    account = _identify(request) if request.user.is_anonymous else None
    if form.is_valid() and _apply(request, game, form, account):
        if own and form.has_changed():
            messages.success(request, _("Saved."))
        return redirect("application", slug)
    return _show(request, game, form, account)


def _own(request: HttpRequest, game: Game) -> Application | None:
    return game.applications.filter(user=request.user.pk or 0).first()


def _identify(request: HttpRequest) -> forms.Form | None:
    """The form for his account, or None once it has signed him in."""
    if "sign_in" in request.POST:
        known = SignInForm(request, request.POST)
        if not known.is_valid():
            return known
        auth.login(request, known.get_user(), PASSWORD_BACKEND)
        return None
    # The name may have been taken by this very form, sent twice.
    if owner := User.objects.named(request.POST.get("username", "")):
        sign_in_again(request, owner)
    return AccountForm(posted(request)) if request.user.is_anonymous else None


def _apply(request: HttpRequest, game: Game, form: ApplicationForm, account: forms.Form | None) -> bool:
    try:
        if isinstance(request.user, User):
            applications.apply(game, request.user, form.cleaned_data["text"])
        elif isinstance(account, AccountForm) and account.is_valid():
            _count_guest(request)
            user = account.account()
            user.language = chosen_language(request)
            applications.apply(game, user, form.cleaned_data["text"])
            auth.login(request, user, PASSWORD_BACKEND)
    except Conflict as conflict:
        form.add_error(None, str(conflict))
    return request.user.is_authenticated and not form.errors


def _count_guest(request: HttpRequest) -> None:
    try:
        if not sign_up_is_open():
            GuestRate().allow_request(request, None)  # type: ignore[arg-type]
    except TooFast:
        text = _("At most %(most)s accounts an hour can be made from one address. Try again later.")
        raise Conflict("too_fast", text % {"most": GUESTS_AN_HOUR}) from None


def _show(
    request: HttpRequest, game: Game, form: ApplicationForm, account: forms.Form | None
) -> HttpResponse:
    user, own = request.user if isinstance(request.user, User) else None, _own(request, game)
    context = {
        "form": form,
        "account": account,
        "own": own,
        "state": own and applications.state_of(own),
        "barred": applications.why_not(game, user),
        "member": user and (game.is_run_by(user) or game.seats.filter(user=user).exists()),
    }
    return render(request, "visitor/game/application.html", context | {"game": game, "outside": True})
