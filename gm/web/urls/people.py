"""A game's seats and people, and its clock."""

from django.urls import path

from gm.web.views import clock, descriptions, games, invitations, people, telegram
from gm.web.views.round import mark_sheet, paste, round_page

site = [
    path("join/<slug:token>/", invitations.to_play, name="invitation"),
    path("co-gm/<slug:token>/", invitations.to_run, name="co-gm-invitation"),
]

game = [
    path("seats/", games.seats, name="seats"),
    path("nicknames/", people.nicknames, name="nicknames"),
    path("start/", games.start, name="start"),
    path("pause/", clock.pause, name="pause"),
    path("resume/", clock.resume, name="resume"),
    path("turns/<int:number>/extend/", clock.extend, name="extend"),
    path("seats/<int:seat>/enter/", people.enter_orders, name="enter-orders"),
    path("round/", round_page, name="round"),
    path("seats/<int:seat>/paste/", paste, name="paste"),
    path("seats/<int:seat>/sheet-sent/", mark_sheet, name="mark-sheet"),
    path("seats/<int:seat>/through-gm/", people.through_gm, name="through-gm"),
    path("seats/<int:seat>/description/", descriptions.description, name="description"),
    path("seats/<int:seat>/replace/", people.replace, name="replace"),
    path("seats/<int:seat>/resign/", people.resign, name="resign"),
    path("seats/<int:seat>/telegram/", telegram.seat, name="telegram-seat"),
    path("telegram/", telegram.group, name="telegram-group"),
    path("co-gms/", people.co_gm, name="co-gms"),
]
