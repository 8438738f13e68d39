from django.urls import include, path

from gm.registry import KINDS
from gm.urls import accounts, archive, notices, practice, record, replay, table
from gm.views import api_tokens, errors, games, health, review, seats, settings, site, talk, turns, undo

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error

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
    *table.game,
    *archive.game,
    *practice.game,
    *record.game,
    *replay.game,
]

urlpatterns = [
    path("", site.home, name="home"),
    path("healthz", health.healthz, name="healthz"),
    *accounts.site,
    path("new/<slug:kind>/", settings.new_game, name="new-game"),
    *table.site,
    *notices.site,
    *archive.site,
    *practice.site,
    *record.site,
    *replay.site,
    path("games/<slug:slug>/", include(_game)),
    path("tokens/", api_tokens.page, name="tokens"),
    path("api/v1/", include("gm.api.urls")),
    *(path(f"{key}/", include((k.site_urls, f"{key}-site"))) for key, k in KINDS.items() if k.site_urls),
    *(path(f"{key}/<slug:slug>/<int:seat>/", include((kind.urls, key))) for key, kind in KINDS.items()),
    *(path(f"{key}/<slug:slug>/gm/", include((kind.gm_urls, f"{key}-gm"))) for key, kind in KINDS.items()),
]
