from django.urls import path

from factions.views import builder, dossier, faction, orders

urlpatterns = [
    path("", faction.sheet, name="desk"),
    path("found/", faction.found, name="found"),
    path("ledger/", faction.coins, name="ledger"),
    path("labels/", dossier.labels, name="labels"),
    path("orders/", orders.orders, name="orders"),
    path("orders/<slug:do>/", builder.order, name="order"),
    path("standing/", builder.standing, name="standing"),
    path("request/", builder.request_to_gm, name="request"),
    path("dossier/", dossier.dossier, name="dossier"),
    path("dossier/board/", dossier.board, name="board"),
    path("dossier/hearsay/", dossier.hearsay, name="hearsay"),
    path("dossier/note/", dossier.note, name="note"),
]
