from django.urls import path

from factions.web import newcomers
from factions.web.gm import amendments, moving_in, overview, own_lists, ruling, trial
from factions.web.player import builder, dossier, faction, guide, message, orders

player = [
    path("", faction.sheet, name="desk"),
    path("found/", faction.found, name="found"),
    path("guide/", guide.follow, name="guide"),
    path("ledger/", faction.coins, name="ledger"),
    path("labels/", dossier.labels, name="labels"),
    path("orders/", orders.orders, name="orders"),
    path("orders/<slug:do>/", builder.order, name="order"),
    path("message/", message.message, name="message"),
    path("standing/", builder.standing, name="standing"),
    path("request/", builder.request_to_gm, name="request"),
    path("dossier/", dossier.dossier, name="dossier"),
    path("dossier/board/", dossier.board, name="board"),
    path("dossier/hearsay/", dossier.hearsay, name="hearsay"),
    path("dossier/send/", dossier.tip, name="tip"),
    path("dossier/note/", dossier.note, name="note"),
]

gm = [
    path("", overview.overview, name="overview"),
    path("amend/", amendments.amend, name="amend"),
    path("lists/", own_lists.own_lists, name="lists"),
    path("move-in/", moving_in.move_in, name="move-in"),
    path("newcomer/", newcomers.by_gm, name="newcomer"),
    path("turns/<int:number>/<int:draft>/<slug:kind>/", ruling.rule, name="ruling"),
]

site = [
    path("trial/", trial.progress, name="trial"),
    path("<slug:slug>/newcomer/", newcomers.by_applicant, name="newcomer"),
]
