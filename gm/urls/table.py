"""Who sits at a game's table, and its clock."""

from django.urls import path

from gm.views import accounts, games

site = [path("join/<slug:token>/", accounts.invitation, name="invitation")]

game = [
    path("seats/", games.seats, name="seats"),
    path("start/", games.start, name="start"),
]
