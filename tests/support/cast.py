"""What the `cast` fixture gives: five people, one game, and short ways to move it on."""

from datetime import timedelta
from functools import cached_property

from django.apps import apps
from django.conf import settings
from django.utils import timezone

from factions import KEY, store
from factions.models import Captive, Character, Faction, Lead
from factions.rules.amendments import amendable
from factions.rules.world import Settings
from factions.web.gm.settings import default_settings
from gm.games import lifecycle, seating
from gm.models import Game, User
from gm.runtime.sweep import sweep
from gm.turns import closing, publishing, resolving, rulings
from gm.turns.submitting import Sending, submit
from tests.support.client import Browser, committing
from tests.support.factions.house_table import HOUSE_TABLE
from tests.support.staged import Staged

PASSWORD = "a long enough phrase"
SECRET = "the-secret-of-the-game"
SECT = {"name": "Apples", "kind": "sect", "roster": {"follower": 3, "analyst": 1}, "carrier": "follower"}
CLAN = {"name": "Docks", "kind": "mafia", "roster": {"bandit": 3, "analyst": 1}}
PEOPLE = ("gm", "player", "rival", "outsider", "anonymous")


def house_settings():
    """The GM's own, so that no test's count of dice or coins depends on the tuning of the defaults."""
    table = amendable(Settings(classes=HOUSE_TABLE))["classes"]
    informers = {
        "informers_from": 10,
        "informers_every": 2,
        "informers_each_rival": False,
        "informers_crowd": None,
    }
    return default_settings() | {"classes": table} | informers


def account(name):
    return User.objects.create_user(name, password=PASSWORD)


def everything():
    """Every row of every game and account."""
    ours = (apps.get_app_config(app) for app in ("gm", "factions", "mafia"))
    models = (model for app in ours for model in app.get_models())
    rows = {model.__name__: list(model.objects.order_by("pk").values()) for model in models}
    for user in rows["User"]:
        del user["last_login"]
    del rows["Heartbeat"]
    return rows


def twice(form, press=None, **typed):
    """Fails unless the first sending changes something, and the second nothing."""
    before = everything()
    first = form.send(press, **typed)
    once = everything()
    second = form.send(press, **typed)
    assert before != once == everything()
    assert (first.alerts, second.alerts, second.status) == (0, 0, 200)
    return second


def run_sweep():
    with committing():
        sweep()


class Cast(Staged):
    kind = KEY

    def __init__(self, prefix="", users=None):
        """With `users`, it takes up the game that they already have."""
        users = users or [account(prefix + name) for name in PEOPLE[:3]]
        self.gm, self.player, self.rival = map(Browser, users)
        self.anonymous = Browser()
        self.slug = (self.gm.user.games_run.first() or self._new_game()).slug
        self.url = f"/games/{self.slug}/"
        self.overview = f"/{self.kind}/{self.slug}/gm/"
        self.api = f"/api/v1{self.url}"

    def settings(self):
        return house_settings()

    def _new_game(self):
        new = Game(
            gm=self.gm.user, kind_key=self.kind, title="Rain", language="en", turn_hours=48, secret=SECRET
        )
        new.settings = self.settings()
        game = lifecycle.create(new, 3)
        for number, person in ((1, self.player), (2, self.rival)):
            seating.join(game.seats.get(number=number), person.user)
        return game

    @cached_property
    def outsider(self):
        """He runs a game of his own, in which the rival plays seat 1: neither may count for ours."""
        user = account("outsider")
        other = Game(gm=user, kind_key=KEY, title="Elsewhere", language="en", settings=default_settings())
        seating.join(lifecycle.create(other, 2).seats.get(number=1), self.rival.user)
        return Browser(user)

    @property
    def world(self):
        return store.load(self.game)

    def desk(self, seat=1):
        return f"/{self.kind}/{self.slug}/{seat}/"

    def invitation(self, seat=3):
        return self.seat(seat).invitation.link.removeprefix(settings.BASE_URL)

    def codes(self, class_, faction="Apples"):
        return [each.code for each in self.world.members(faction) if each.class_ == class_]

    @property
    def notebook(self):
        (notebook,) = self.world.notebooks.values()
        return notebook

    def saved(self, seat=1):
        return self.turn.submission_of(self.seat(seat))

    def form(self, do):
        return self.player.get(f"{self.desk()}orders/{do}/").form()

    def orders_form(self):
        return self.player.get(f"{self.desk()}orders/").form()

    def page(self, path=""):
        """One of the player's own."""
        return self.player.get(self.desk() + path)

    def talk(self, key="", seat=1):
        """The address of a thread, or of the list of them, from a seat; with None, the GM's."""
        return self.url + (f"seats/{seat}/" if seat else "") + (f"talk/{key}/" if key else "talk/")

    def tell(self, what, about, value="", confirmed=True, source="informer", turn=1, lie=False):
        """Give the player a lead."""
        told = {"what": what, "about": about, "value": value, "confirmed": confirmed, "lie": lie}
        faction = Faction.objects.get(game=self.game, name="Apples")
        return Lead.objects.create(faction=faction, turn=turn, source=source, **told)

    def change(self, **fields):
        Game.objects.filter(slug=self.slug).update(**fields)

    def send(self, seat, content, ready=False):
        seat, turn, saved = self.seat(seat), self.turn, self.saved(seat)
        revision = saved.revision if saved else 0
        salt = f"seat{seat.number}turn{turn.number}revision{revision}"
        with committing():
            return submit(
                seat, seat.user or self.gm.user, Sending(turn.number, revision, content, ready, salt)
            )

    def order(self, seat, *orders, ready=False):
        return self.send(seat, {"orders": list(orders)}, ready)

    def found(self):
        self.send(1, SECT, ready=True)
        self.send(2, CLAN, ready=True)

    def begin(self):
        self.found()
        lifecycle.start(self.game, self.gm.user)
        resolving.advance(self.turn.pk)
        self.publish()

    def close(self):
        with committing():
            closing.close_now(self.game, self.turn.number, self.gm.user)

    def publish(self):
        turn = self.turn
        publishing.publish(self.game, turn.number, turn.draft().number, self.gm.user)

    def play(self):
        self.close()
        self.publish()

    def end(self, winners=()):
        with committing():
            rulings.end(self.game, self.turn.number, winners, "Time is up", self.gm.user)

    def finalise(self):
        lifecycle.finalise(self.game, self.gm.user)

    def pass_deadline(self):
        self.game.turns.filter(status="open").update(deadline=timezone.now() - timedelta(seconds=1))

    def review(self):
        return self.gm.get(f"{self.url}turns/{self.turn.number}/")

    def ruling_form(self, kind):
        """`kind` may end in a query."""
        name, _mark, query = kind.partition("?")
        address = f"{self.overview}turns/{self.turn.number}/{self.turn.draft().number}/{name}/"
        return self.gm.get(address + (f"?{query}" if query else "")).form_with("reason")

    def rule(self, kind, **typed):
        page = self.ruling_form(kind).send(reason="A reason", **typed)
        assert page.response.resolver_match.url_name == "turn", page.text
        return page

    def at(self, code):
        """The query that names the first such event of the draft."""
        return f"at={[event['code'] for event in self.turn.draft().log].index(code)}"

    def take_back(self):
        return self.gm.get(f"{self.url}turns/{self.game.turns_published - 1}/take-back/").form().send()

    def reopen(self):
        return self.gm.get(f"{self.url}turns/{self.turn.number}/reopen/").form().send()

    def log(self, person=None):
        return (person or self.player).get(f"{self.url}log/").text

    def discard_notebook(self):
        """Once this turn is published, an NPC sect has seat 3."""
        self.order(1, {"do": "discard", "by": [self.notebook.carrier], "notebook": self.notebook.id})

    def capture(self, code, holder="Apples"):
        taken = Character.objects.get(game=self.game, code=code)
        holder = Faction.objects.get(game=self.game, name=holder)
        Captive.objects.create(character=taken, holder=holder, home=taken.faction)
