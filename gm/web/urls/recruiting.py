"""A game's public page, and applications."""

from django.urls import path

from gm.web.views import applications, invitations, public_page
from gm.web.views.recruiting import recruiting

site = [
    path("play/<slug:slug>/", public_page.page, name="public-page"),
    path("play/<slug:slug>/rules/", public_page.rules, name="public-rules"),
    path("play/<slug:slug>/apply/", applications.application, name="application"),
    path("join/<slug:token>/rules/", invitations.rules, name="invitation-rules"),
]

game = [path("recruiting/", recruiting, name="recruiting")]
