"""The replay of a game that is over. `Replay.address` spells out the parts after each entrance."""

from django.urls import URLPattern, path

from gm.web.views import replay

site: list[URLPattern] = [
    path("replay/<slug:token>/", replay.for_anybody, name="shared"),
    path("replay/<slug:token>/<int:number>/", replay.for_anybody, name="shared-turn"),
    path("replay/<slug:token>/<slug:page>/", replay.for_anybody, name="shared-page"),
]

game: list[URLPattern] = [
    path("replay/", replay.for_members, name="replay"),
    path("replay/<int:number>/", replay.for_members, name="replay-turn"),
    path("replay/<slug:page>/", replay.for_members, name="replay-page"),
    path("share/", replay.share, name="share"),
]
