"""Short ways to open a game's page, to apply from it and to answer."""

from gm.models import User
from tests.support.cast import PASSWORD
from tests.support.client import Browser

LATE = {"name": "Pears", "kind": "sect", "roster": {"follower": 2, "analyst": 1}, "carrier": "follower"}
LATE_FORM = {"name": "Pears", "kind": "sect", "follower": 2, "analyst": 1, "carrier": "follower"}


def page_of(cast, path=""):
    return f"/play/{cast.slug}/{path}"


def desk_of(cast):
    return cast.gm.get(f"{cast.url}recruiting/")


def open_page(cast, **typed):
    return desk_of(cast).form_with("public").send("save", **{"public": True} | typed)


def applicant(cast, name="Misa", text="Let me in"):
    """A stranger's browser, once he has made an account and applied."""
    person = Browser()
    person.get(page_of(cast, "apply/")).form_with("text").send(text=text, username=name, password=PASSWORD)
    person.user = User.objects.get(username=name)
    return person


def answer_form(cast, person):
    return desk_of(cast).form(application=person.user.applications.get(game=cast.game).pk)
