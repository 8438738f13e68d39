from django.urls import path

from mafia.referee import overview, ruling

game = [
    path("", overview.overview, name="overview"),
    path("seats/<int:seat>/<slug:do>/", ruling.rule, name="ruling"),
]
