from django.urls import path

from mafia.web.club import corrections, linking, paper_views, player_page
from mafia.web.club import views as club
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
    path("correct/", corrections.correct, name="correct"),
]

site = [
    path("table/", starting.new_table, name="new-table"),
    path("rating/", club.rating, name="rating"),
    path("rating/player/", player_page.for_gm, name="player"),
    path("rating/settings/", club.settings, name="rating-settings"),
    path("rating/paper/", paper_views.paper, name="paper"),
    path("rating/paper/<int:number>/", paper_views.paper, name="paper"),
    path("rating/import/", paper_views.import_games, name="import-games"),
    path("rating/shared/<slug:token>/", club.for_anybody, name="shared-rating"),
    path("rating/of/<str:gm>/", club.for_member, name="members-rating"),
    path("rating/link/<slug:token>/", linking.accept, name="link-player"),
]
