"""A moderator who runs a live game through its pages."""

import re
from dataclasses import replace

from gm.archive import exporting, importing
from gm.archive.verify.checking import verify
from gm.games import live
from gm.models import Game, Turn
from mafia import store
from mafia.rules.roles import SPORT
from mafia.rules.settings import Settings
from tests.support.client import Browser
from tests.support.mafia.party import NAMES, account
from tests.support.mafia.players import BAZPORS_ROLES, SPORT_ROLES
from tests.support.staged import Staged


def press(form, name, value, **ticked):
    """Presses a button by name and value, since a key and a foul can have one value."""
    assert (name, str(value)) in form.buttons, f"no button {name}={value}"
    return form.force(**form.filled("next", **ticked) | {"do": [], name: value})


class Moderator(Staged):
    def __init__(self, variant=SPORT, size=10, deal="cards", **settings):
        """With real cards, the roles are those of `tests.support.mafia.players`, in seat order."""
        self.user = account("gm")
        self.browser = Browser(self.user)
        new = Game(gm=self.user, kind_key=variant, title="Friday", language="en")
        new.settings = Settings(speeches="in_turn", **settings).of(variant)
        game = live.create(new, [{"name": name} for name in NAMES[:size]])
        if deal == "cards":
            roles = SPORT_ROLES if variant == SPORT else BAZPORS_ROLES[:size]
            live.rule(game, live.mark(game), {"do": "deal", "roles": roles}, "Cards", self.user)
        else:
            live.go_on(game, live.mark(game), self.user)
        self.slug, self.url = game.slug, f"/{variant}/{game.slug}/gm/table/"
        self.page = self.browser.get(self.url)

    @property
    def state(self):
        return store.load(self.game)

    @property
    def form(self):
        (found,) = (form for form in self.page.forms if ("do", "next") in form.buttons)
        return found

    @property
    def says(self):
        return " ".join(self.page.texts("p", "say"))

    @property
    def at(self):
        """The phase, the screen and its alternative, as the address names them."""
        return self.form.action.partition("?at=")[2]

    def next(self, **ticked):
        self.page = self.form.send("next", **ticked)
        return self

    def pick(self, value):
        self.page = press(self.form, "pick", value)
        return self

    def foul(self, seat, offence="gestures", **ticked):
        """Gives a foul with the buttons at the top."""
        self.page = press(self.form, "foul", seat, offence=offence, **ticked)
        return self

    def follow(self, part, **ticked):
        """A link, or the button that stands for one on a screen with ticks."""
        buttons = [(form, to) for form in self.page.forms for name, to in form.buttons if name == "go"]
        for form, address in buttons:
            if part in address:
                self.page = press(form, "go", address, **ticked)
                return self
        assert not ticked, "a link sends no ticks"
        self.page = self.browser.get(next(link for link in self.page.links if part in link))
        return self

    def reload(self):
        self.page = self.browser.get(self.page.url)
        return self

    @property
    def ticked(self):
        rows = (name for name in self.form.options if name != "offence")
        return {name: self.form.values[name] for name in rows if self.form.values[name]}

    def until(self, at):
        """Goes to a screen, entering nothing. Whole phases are skipped without their pages, for speed."""
        phase, game = at.partition(".")[0].replace("-", " "), self.game
        began = game.turns_published
        while not f"{Turn.current(game).phase.name} ".startswith(f"{phase} "):
            live.go_on(game, live.mark(game), self.user)
            game = self.game
        if game.turns_published != began:
            self.page = self.browser.get(self.url)
        for _screen in range(15):
            if self.at.startswith(at):
                return self
            self.next()
        raise AssertionError(f"never came to {at}")

    def hands(self, *voters):
        """For each candidate in turn."""
        for seats in voters:
            self.next(seats=list(seats))
        return self

    def rule(self, do, seat=None):
        self.page = self.follow("/rule/").page.form().send(do, **({"seat": seat} if seat else {}))
        return self

    @property
    def undo(self):
        """The form that steps back, as if that were its only button."""
        ((form, to),) = (
            (form, to) for form in self.page.forms for name, to in form.buttons if name == "undo"
        )
        return replace(form, values=form.values | {"undo": [to]}, buttons=[(None, None)])

    def back(self, **ticked):
        if found := re.search('class="button back"[^>]* (?:href|value)="([^"]*)"', self.page.html):
            return self.follow(found[1], **ticked)
        self.page = self.undo.send(**ticked)
        return self

    def check_record(self):
        """The game must verify, and come back from its export as the same game."""
        text = exporting.whole(self.game).text()
        assert verify(text.encode()).proved
        copy = importing.create(importing.check_file(text.encode()), account("heir"))
        assert exporting.whole(copy).text() == text
        return copy
