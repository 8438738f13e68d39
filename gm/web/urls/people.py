"""A game's seats and people, and its clock."""

from django.urls import path

from gm.web.views import clock, games, invitations, people

site = [
    path("join/<slug:token>/", invitations.to_play, name="invitation"),
    path("co-gm/<slug:token>/", invitations.to_run, name="co-gm-invitation"),
]

game = [
    path("seats/", games.seats, name="seats"),
    path("start/", games.start, name="start"),
    path("pause/", clock.pause, name="pause"),
    path("resume/", clock.resume, name="resume"),
    path("turns/<int:number>/extend/", clock.extend, name="extend"),
    path("seats/<int:seat>/enter/", people.enter_orders, name="enter-orders"),
    path("seats/<int:seat>/replace/", people.replace, name="replace"),
    path("seats/<int:seat>/resign/", people.resign, name="resign"),
    path("co-gms/", people.co_gm, name="co-gms"),
]
