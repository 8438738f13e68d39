from django.test import override_settings

from tests.support.browser.steps import each

NOT_PAGES = ()


def prepare(game):
    return None


def pages(tour, prepared, gm, sect, squad, visitor):
    with override_settings(SIGN_UP="open"):
        yield from each(visitor, "", sign_in_open="/sign-in/", sign_up="/sign-up/")
