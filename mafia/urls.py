from django.urls import path

from mafia.web.gm import overview, ruling
from mafia.web.live import starting
from mafia.web.live import views as live
from mafia.web.player import views as seat
from mafia.web.results import views as results

player = [
    path("", seat.desk_page, name="desk"),
    path("orders/", seat.orders, name="orders"),
    path("days/<int:number>/", seat.day, name="day"),
]

gm = [
    path("", overview.overview, name="overview"),
    path("seats/<int:seat>/<slug:do>/", ruling.rule, name="ruling"),
    path("table/", live.table, name="table"),
    path("table/rule/", live.rule, name="table-rule"),
    path("table/roles/", live.roles, name="table-roles"),
    path("protocol/", results.protocol, name="protocol"),
]

site = [
    path("table/", starting.new_table, name="new-table"),
    path("rating/", results.rating, name="rating"),
]
