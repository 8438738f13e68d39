"""A game eight turns in and a new one, with a visit to every page of each."""

from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.test import Client
from django.utils import timezone

from factions import KEY, demo, store
from factions.models import Captive, Character, Faction
from factions.rules.classes import pool
from factions.rules.plan import ORDERS
from factions.web.gm.settings import default_settings
from gm.accounts import registration
from gm.games import bot_seats, lifecycle, seating
from gm.models import Game, User
from tests.support.browser.steps import each, go, submit
from tests.support.browser.stops import (
    amendments,
    archive,
    by_message,
    fairness,
    forum,
    moving_in,
    notices,
    owner,
    people,
    practice,
    programs,
    recruiting,
    replay,
    sandbox,
    sign_up,
    trial,
)

TURNS = 8
REASONS = {"en": "Rolled on the forum", "ru": "Бросок сделан на форуме", "fa": "تاس در انجمن ریخته شد"}
#: Each leaves the game as it found it: running, with its turn open.
ON_THE_WAY = (
    by_message,
    notices,
    people,
    archive,
    forum,
    moving_in,
    sandbox,
    sign_up,
    owner,
    programs,
    amendments,
    recruiting,
    trial,
)
#: These find it finalised.
AT_THE_END = (replay, fairness, practice)
STOPS = (*ON_THE_WAY, *AT_THE_END)


class Tour:
    """Made before the browser starts, since Django refuses queries under Playwright's event loop."""

    def __init__(self, language):
        self.set_up = registration.new_set_up_link().removeprefix(settings.BASE_URL)
        gm = User.objects.create_user("GM")
        game = demo.make(gm, language, TURNS)
        game.turns.filter(status="open").update(deadline=timezone.now() + timedelta(days=2))
        sect, _clan, squad = game.seats.exclude(user=None)
        _take_captive(game, sect, squad)
        _take_captive(game, squad, sect)
        new = Game(
            gm=gm, kind_key=KEY, title=f"{game.title} 2", language=language, settings=default_settings()
        )
        new = lifecycle.create(new, 4)
        bot_seats.set_bot(new, 4, True, gm)
        seating.join(new.seats.get(number=1), sect.user)
        self.invitation = new.seats.get(number=2).invitation.link.removeprefix(settings.BASE_URL)
        self.game, self.new = game.get_absolute_url(), new.get_absolute_url()
        self.sect, self.squad = sect.get_absolute_url(), squad.get_absolute_url()
        self.founding = new.seats.get(number=1).get_absolute_url()
        self.reason = REASONS[language]
        world = store.load(game)
        self.suspect = world.free(squad.title)[0].code
        guards = {code for post in world.factions[sect.title].kept for code in post["by"]}
        idle = [member for member in world.free(sect.title) if member.code not in guards][:2]
        self.attackers = [member.code for member in idle]
        self.force = pool(world.settings.classes, (member.class_ for member in idle), "force")
        self.unresolved = practice.prepare(squad.user, language)
        self.prepared = {stop: stop.prepare(game) for stop in ON_THE_WAY}
        self.sessions = {"gm": session_of(gm), "sect": session_of(sect.user), "squad": session_of(squad.user)}

    def pages(self, gm, sect, squad, visitor) -> Iterator[tuple[str, object]]:
        """Each page's name, with the browser that has it open."""
        yield from self._getting_in(gm, sect, visitor)
        yield from self._desk(sect, squad)
        yield from self._orders(sect)
        for stop, prepared in self.prepared.items():
            yield from stop.pages(self, prepared, gm, sect, squad, visitor)
        yield from self._refereeing(gm, sect)
        for stop in AT_THE_END:
            yield from stop.pages(self, gm, sect, squad, visitor)

    def _getting_in(self, gm, sect, visitor):
        yield from each(visitor, "", sign_in="/sign-in/", set_up=self.set_up, invitation=self.invitation)
        yield from each(visitor, "", spent_link="/join/spent/", not_found="/nowhere/")
        yield from each(
            sect, "", home="/", password="/password/", time_zone="/time-zone/", found=self.founding
        )
        sect.locator("[name=name]").fill("<b>Ночные</b>")
        sect.locator("[value=mafia]").check()
        sect.locator("[name=bandit]").fill("6")
        yield "found_refused", submit(sect)
        sect.locator("[name=bandit]").fill("4")
        yield "waiting", submit(sect)
        yield from each(gm, "", gm_home="/", new_game=f"/new/{KEY}/", lobby=self.new)

    def _desk(self, sect, squad):
        yield from each(sect, self.sect, sheet="", ledger="ledger/", labels="labels/", dossier="dossier/")
        yield from each(sect, self.sect, hearsay="dossier/hearsay/", note="dossier/note/")
        yield from each(squad, self.squad, cases="dossier/", files="dossier/?text=")
        yield from each(sect, self.sect, send_lead="dossier/send/?what=name&about=Owl&value=Ivan")
        yield from each(
            squad, self.squad, board="dossier/board/", search="dossier/?show=suspects&grade=confirmed"
        )
        yield from each(
            sect, f"{self.game}seats/1/", threads="talk/", thread="talk/all/", report="reports/6/"
        )
        yield from each(sect, f"{self.game}seats/1/", turn_sheet="turn-sheet/?markup=markdown")
        yield from each(sect, f"{self.game}seats/1/", description="description/")
        yield from each(sect, self.game, rulebook="rules/")

    def _orders(self, sect):
        yield from each(sect, self.sect, orders_empty="orders/", standing="standing/", request="request/")
        sect.locator("textarea").fill("**Please** look at order 1.")
        submit(sect)
        go(sect, f"{self.sect}orders/").locator("a.mug, a.way").first.click()
        sect.wait_for_url("**/orders/?*")
        yield "orders_of_one", sect
        yield from each(sect, f"{self.sect}orders/", **{f"order_{do}": f"{do}/" for do in ORDERS})
        go(sect, f"{self.sect}orders/attack/?target={self.suspect}")
        yield "order_refused", submit(sect)
        sect.locator("[data-rank] details").evaluate_all("(all) => all.forEach((each) => (each.open = true))")
        for code in self.attackers:
            sect.locator(f"[name=by][value='{code}']").check()
        sect.locator(".risks thead b", has_text=f"{self.force} ").first.wait_for()
        yield "order_filled", sect
        submit(sect)
        sect.locator("[value=repeat]").click()
        yield "orders", sect
        yield from each(sect, f"{self.game}seats/1/", receipt=f"receipts/{TURNS + 1}/")

    def _refereeing(self, gm, sect):
        yield from each(gm, self.game, gm_desk="", settings="settings/", end="end/")
        yield from each(gm, self.game, gm_threads="talk/", gm_thread="talk/1-2/")
        go(sect, f"{self.sect}orders/")
        sect.locator("[value=ready]").click()
        yield "orders_closed", sect
        yield from each(gm, self.game, review=f"turns/{TURNS + 1}/")
        yield from self._ruling(gm)
        go(gm, f"{self.game}end/")
        gm.locator("[name=winners]").first.check()
        gm.locator("[name=reason]").fill("…")
        submit(gm)
        yield "gm_over", submit(gm)
        submit(gm)
        yield from each(sect, self.sect, over="")

    def _ruling(self, gm):
        """One form of each layout."""
        links = gm.locator("a[href*='/gm/turns/']").evaluate_all("(all) => all.map((each) => each.href)")
        for kind in ("order/?at", "rename", "crime", "lead", "faces"):
            yield (
                f"ruling_{kind.partition('/')[0]}",
                go(gm, next(link for link in links if f"/{kind}" in link)),
            )
        faces = gm.locator("[name=faces]")
        faces.fill(" ".join(str(2 + place % 4) for place, _face in enumerate(faces.input_value().split())))
        gm.locator("[name=reason]").fill(self.reason)
        yield "review_ruled", submit(gm)
        yield from each(
            gm, f"{self.game}turns/", reopen=f"{TURNS + 1}/reopen/", take_back=f"{TURNS}/take-back/"
        )


def _take_captive(game, holder, home):
    """So that the pages have captives to show, whatever the dice did."""
    living = Character.objects.filter(game=game, faction__seat=home.number, fate="", notebooks=None)
    taken = living.filter(captivity=None).order_by("class_key", "pk").last()
    Captive.objects.create(
        character=taken, holder=Faction.objects.get(game=game, seat=holder.number), home=taken.faction
    )


def session_of(user):
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client.cookies[settings.SESSION_COOKIE_NAME].value
