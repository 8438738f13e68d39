"""A phase that publishes by itself does so within moments, so a page waits for it."""

from django.http import HttpResponse

from gm.models import Turn


def until_published(page: HttpResponse, turn: Turn, address: str) -> HttpResponse:
    if turn.status in (Turn.Status.CLOSED, Turn.Status.REVIEW) and turn.publishes_itself and not turn.stuck:
        # With the address, since a browser does not reload one that ends in a fragment.
        page["Refresh"] = f"2; url={address}"
    return page
