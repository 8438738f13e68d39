from django.urls import include, path

from gm.api.routing import route
from mafia.api import points, table

_game = [
    route("table/", table.table),
    route("table/enter/", table.enter),
    route("table/go-on/", table.go_on),
    route("table/rule/", table.rule_at_table),
    route("table/back/", table.step_back),
    route("protocol/", points.protocol),
    route("best-player/", points.name_best_player),
]

urlpatterns = [
    route("tables/", table.create_table),
    route("rating/", points.rating),
    path("games/<slug:slug>/", include(_game)),
]
