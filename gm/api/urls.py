from django.urls import URLPattern, URLResolver, include, path

from gm.api import games, playing, practice, records, rulings, sandboxes, schema, seats, sheets, talk, turns
from gm.api.routing import route
from gm.registry import KINDS

_turn = [
    route("", turns.turn),
    route("close/", turns.close),
    route("extend/", turns.extend),
    route("retry/", turns.retry),
    route("reopen/", turns.reopen),
    route("prose/", turns.write_prose),
    route("publish/", turns.publish),
    route("take-back/", turns.take_back),
    route("rulings/", rulings.rule),
    route("drafts/<int:draft>/rulings/<int:place>/", rulings.remove_ruling),
    route("ending/", rulings.end, rulings.play_on),
]

_game: list[URLPattern | URLResolver] = [
    route("view/", playing.view),
    route("orders/", playing.orders, playing.send_orders),
    route("receipts/<int:number>/", playing.receipts),
    route("reports/", playing.reports),
    route("reports/<int:number>/", playing.report),
    route("turn-sheet/", sheets.turn_sheet),
    route("threads/", talk.threads),
    route("threads/<slug:key>/", talk.messages, talk.say),
    route("threads/<slug:key>/<int:message>/", talk.remove_message),
    route("threads/<slug:key>/read/", talk.mark_read),
    route("", games.game, games.change_game),
    route("log/", games.log),
    route("start/", games.start),
    route("pause/", games.pause),
    route("resume/", games.resume),
    route("finalise/", games.finalise),
    route("resign/", seats.resign),
    route("seats/", seats.seats),
    route("seats/<int:seat>/", seats.add_seat, seats.drop_seat),
    route("seats/<int:seat>/invitation/", seats.renew_invitation),
    route("seats/<int:seat>/bot/", seats.set_bot),
    route("seats/<int:seat>/through-gm/", seats.set_through_gm),
    route("seats/<int:seat>/replace/", seats.replace_player),
    route("co-gms/", seats.referees),
    route("co-gms/invitation/", seats.invite_co_gm, seats.uninvite_co_gm),
    route("co-gms/dismiss/", seats.dismiss_co_gm),
    route("turns/", turns.turns),
    path("turns/<int:number>/", include(_turn)),
    route("export/", records.export_game),
    route("view/export/", records.export_view),
    route("record/", records.record),
    route("record/check/", records.check_dice),
    route("share/", records.public_link, records.share, records.unshare),
    route("sandboxes/", sandboxes.create_sandbox),
    route("sandbox/", sandboxes.delete_sandbox),
    route("practice/", practice.delete_practice),
    route("practice/skip/", practice.skip_practice),
    route("practice/retry/", practice.retry_practice),
]

urlpatterns = [
    path("schema/", schema.schema, name="api-schema"),
    path("docs/", schema.docs, name="api-docs"),
    route("games/", games.my_games, games.create_game),
    path("games/<slug:slug>/", include(_game)),
    route("join/", seats.join),
    route("import/", records.import_game),
    route("practice/", practice.start_practice),
    # Several games may share one.
    *(path("", include(urls)) for urls in dict.fromkeys(kind.api.urls for kind in KINDS.values()) if urls),
]
