"""The toy game on the site for the length of a test, with the usual cast."""

from gm.registry import KINDS, PARTS, register
from gm.web import urls
from tests.support.cast import Cast
from tests.support.toy.game import KEY, TEMPLATES, TOY


class ToyCast(Cast):
    kind = KEY

    def settings(self):
        return {}

    def found(self):
        self.send(1, {"name": "Apples"}, ready=True)
        self.send(2, {"name": "Docks"}, ready=True)

    def order(self, seat, bid=0, ready=False):
        return self.send(seat, {"bid": bid}, ready)


class Site:
    """A URLconf."""

    urlpatterns = [*urls.urlpatterns, *urls.routes_of(TOY)]
    handler400, handler404, handler500 = map(
        staticmethod, (urls.handler400, urls.handler404, urls.handler500)
    )


def write_templates(folder):
    for part in {*PARTS, *TEMPLATES}:
        (path := folder / TOY.template(part)).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(TEMPLATES.get(part, ""))
    return folder


def host(folder, settings, monkeypatch):
    """`folder` has its templates."""
    (engine,) = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"DIRS": [*engine["DIRS"], folder]}]
    settings.ROOT_URLCONF = Site
    # So that it is taken out again.
    monkeypatch.setitem(KINDS, KEY, TOY)
    register(TOY)
