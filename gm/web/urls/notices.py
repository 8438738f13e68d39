"""Notices, and the mail that resets a password."""

from django.urls import path

from gm.web.views import notices, passwords, telegram

site = [
    path("notices/", notices.notices, name="notices"),
    path("notices/<slug:kind>/", notices.channel, name="channel"),
    path("telegram/", telegram.account, name="telegram-account"),
    path("confirm/<str:token>/", notices.confirm, name="confirm-address"),
    path("lost-password/", passwords.lost, name="lost-password"),
    path("new-password/<slug:uidb64>/<slug:token>/", passwords.NewPassword.as_view(), name="new-password"),
]
