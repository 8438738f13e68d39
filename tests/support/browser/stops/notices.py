from django.contrib.auth.tokens import default_token_generator
from django.utils.http import urlsafe_base64_encode

from gm.notifications import subscriptions
from gm.telegram import ties
from tests.support.browser.steps import each

NOT_PAGES = ("notices/<slug:kind>/", "telegram/")


def prepare(game):
    player = game.seats.get(number=1).user
    subscriptions.connect(player, "telegram", "4242")
    subscriptions.connect(player, "email", "misa@mail.test")
    ties.invite_account(player)
    forgetful = game.seats.get(number=2).user
    reset = [urlsafe_base64_encode(str(forgetful.pk).encode()), default_token_generator.make_token(forgetful)]
    return subscriptions.confirmation_token(player.channels.get(kind="email")), "/".join(reset)


def pages(tour, prepared, gm, sect, squad, visitor):
    confirmation, reset = prepared
    yield from each(sect, "", notices="/notices/", confirm=f"/confirm/{confirmation}/")
    yield from each(visitor, "", lost_password="/lost-password/", new_password=f"/new-password/{reset}/")
