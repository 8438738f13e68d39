"""Getting an account, signing in, and its settings."""

from django.urls import path

from gm.web.views import accounts, invitations, owner

site = [
    path("language/", accounts.set_language, name="language"),
    path("set-up/<slug:token>/", invitations.set_up, name="set-up"),
    path("sign-up/", invitations.sign_up, name="sign-up"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out/", accounts.sign_out, name="sign-out"),
    path("password/", accounts.ChangePassword.as_view(), name="password"),
    path("site/", owner.page, name="site"),
    path("time-zone/", accounts.time_zone, name="time-zone"),
]
