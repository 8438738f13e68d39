"""Sending junk in every field of a form."""

from django.db import transaction

from tests.support.client import CSRF

MARKUP = "\"'><script>%(x)s{0}"
JUNK = ("a\0b", "9" * 25, "-1", "я" * 6000, MARKUP)


def runs_markup(page):
    """The site's own script has attributes, and an export is only ever downloaded."""
    return "<script>" in page.html and not page.is_download


def try_junk(form, only="", **valid):
    """One field at a time, so that no other field's error hides a crash.

    The form must first be taken without junk, or its junk would reach no more than the first check.
    """
    taken = _sent(form, valid)
    assert (taken.status, taken.alerts, taken.faults) == (200, 0, set()), taken.text
    names = {name for name in (*form.values, *valid) if name != CSRF}
    for name in sorted(name for name in names if not name.startswith("rules-") or name == only):
        for junk in JUNK:
            page = _sent(form, valid | {name: junk})
            # What nobody types, such as a hidden field or a button's value, may be refused outright.
            assert page.status in ((200,) if name in form.typed else (200, 400, 404)), (name, junk[:30])
            assert not runs_markup(page), name


def _sent(form, values):
    """The answer. All that the request did is undone."""
    client = form.browser.client
    cookies = {name: morsel.value for name, morsel in client.cookies.items()}
    with transaction.atomic():
        page = form.force(**values)
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)
    return page
