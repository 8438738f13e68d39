from importlib import import_module

from django.urls import URLPattern, URLResolver, include, path

from gm.games.permissions import for_kind
from gm.registry import KINDS, Kind
from gm.web.urls import accounts, archive, notices, people, practice, record, recruiting, replay
from gm.web.views import api_tokens, errors, games, health, review, seats, settings, site, talk, turns, undo

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error


def routes_of(kind: Kind) -> list[URLResolver]:
    key, routes = kind.key, import_module(kind.pages.urls)

    def under(prefix: str, own: list[URLPattern], namespace: str) -> URLResolver:
        bound = [URLPattern(each.pattern, for_kind(key, each.callback), name=each.name) for each in own]
        return path(f"{key}/{prefix}", include((bound, namespace)))

    return [
        under("", getattr(routes, "site", []), f"{key}-site"),
        under("<slug:slug>/<int:seat>/", routes.player, key),
        under("<slug:slug>/gm/", routes.gm, f"{key}-gm"),
    ]


_game = [
    path("", games.game_page, name="game"),
    path("settings/", settings.settings, name="settings"),
    path("rules/", games.rulebook, name="rulebook"),
    path("talk/", talk.threads, name="talk"),
    path("talk/<slug:key>/", talk.thread, name="thread"),
    path("talk/<slug:key>/<int:number>/remove/", talk.remove_message, name="remove-message"),
    path("seats/<int:seat>/talk/", talk.threads, name="talk"),
    path("seats/<int:seat>/talk/<slug:key>/", talk.thread, name="thread"),
    path("end/", turns.end, name="end"),
    path("finalise/", turns.finalise, name="finalise"),
    path("turns/<int:number>/", review.turn_page, name="turn"),
    path("turns/<int:number>/close/", turns.close, name="close"),
    path("turns/<int:number>/retry/", turns.retry, name="retry"),
    path("turns/<int:number>/play-on/", turns.withdraw_ending, name="withdraw-ending"),
    path("turns/<int:number>/publish/<int:draft>/", review.publish, name="publish"),
    path("turns/<int:number>/unrule/<int:draft>/<int:place>/", review.remove_ruling, name="remove-ruling"),
    path("turns/<int:number>/reopen/", undo.reopen, name="reopen"),
    path("turns/<int:number>/take-back/", undo.take_back, name="take-back"),
    path("log/", games.log, name="log"),
    path("seats/<int:seat>/reports/<int:number>/", seats.report, name="report"),
    path("seats/<int:seat>/receipts/<int:number>/", seats.receipt, name="receipt"),
    path("seats/<int:seat>/turn-sheet/", seats.turn_sheet, name="turn-sheet"),
    *people.game,
    *archive.game,
    *practice.game,
    *record.game,
    *recruiting.game,
    *replay.game,
]

urlpatterns = [
    path("", site.home, name="home"),
    path("healthz", health.healthz, name="healthz"),
    *accounts.site,
    path("new/<slug:kind>/", settings.new_game, name="new-game"),
    *people.site,
    *notices.site,
    *archive.site,
    *practice.site,
    *record.site,
    *recruiting.site,
    *replay.site,
    path("games/<slug:slug>/", include(_game)),
    path("tokens/", api_tokens.page, name="tokens"),
    path("api/v1/", include("gm.api.urls")),
    *(route for kind in KINDS.values() for route in routes_of(kind)),
]
