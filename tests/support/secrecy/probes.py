"""All that a reader can ask of the site, and its answers byte for byte."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache
from urllib.parse import urldefrag, urlencode, urljoin, urlsplit

import time_machine
from django.conf import settings
from django.core import mail
from django.http import HttpResponse
from django.urls import Resolver404, get_resolver, resolve, reverse
from django.utils import timezone

from gm.models import Channel, Game, Letter
from gm.notifications import notices
from gm.notifications.delivery import deliver_due
from gm.registry import KINDS
from tests.support.client import CSRF, Browser, Page
from tests.support.secrecy.staging import undone
from tests.support.statuses import REFUSALS, ROWS, address, routes

#: The CSRF token, a form's nonce, and the API token and rating's link that he makes for himself.
#: No salt is fresh, since every probe sends its own.
MASKED = re.compile(f'(name="(?:{CSRF}|form_key)" value="|dngm_|/rating/shared/)\\w+'.encode())
SALT = "theReadersOwnSalt"
#: The player's columns in `status_tables/`.
COLUMNS = {"GET": 3, "POST": 8}
#: A dead link's 410 is not among them, since the live link would let him in.
BARRED = set(REFUSALS) - {"410"}
#: The routes that let a player in and that his surveys do not reach, with the reason.
EXCUSED = {
    "join/<slug:token>/": "It is read as a visitor, in the test of outsiders.",
    "join/<slug:token>/rules/": "It is read as a visitor, in the test of outsiders.",
    "co-gm/<slug:token>/": "Whoever has the link may see every secret.",
    "set-up/<slug:token>/": "It exists only before there is any game.",
    "confirm/<str:token>/": "It shows an address of his own.",
    "new-password/<slug:uidb64>/<slug:token>/": "It shows no game.",
}


def _games():
    return list(Game.objects.values_list("turns_published"))


class Reader(Browser):
    """Whatever he does is undone, so that each probe finds the world as the last one did."""

    def ask(self, probe):
        """With any redirects that may bring a message. A crawl takes the others as links."""
        token = self.token()
        cookies = {name: morsel.value for name, morsel in self.client.cookies.items()}
        with undone():
            news = probe.method != "GET" and _games()
            if news:
                # His own mark may close the turn, and the rules let him learn that much.
                Game.objects.exclude(gm=None).update(close_early=False)
            responses = [probe.send(self.client, token)]
            # It made a game or played a turn. What follows from that is for the dice and the truth to say.
            if news and news != _games():
                responses = [HttpResponse(status=204)]
            follows = probe.method != "GET" or settings.SESSION_COOKIE_NAME in responses[0].cookies
            while follows and responses[-1].status_code == 302 and len(responses) < 5:
                responses.append(self.client.get(urljoin(probe.url, responses[-1].url)))
        self.client.cookies.clear()
        self.client.cookies.load(cookies)
        return responses


@dataclass(frozen=True)
class Probe:
    url: str
    method: str = "GET"
    data: object = field(default=None, hash=False)

    def __str__(self):
        return f"{self.method} {self.url} {self.data or ''}".strip()

    @property
    def route(self):
        match = _match(urlsplit(self.url).path)
        return match and match.route

    def send(self, client, token):
        if self.method == "GET":
            return client.get(self.url)
        body, kind = (
            (json.dumps(self.data), "application/json")
            if self.method == "PUT"
            else (urlencode(self.data, True), "application/x-www-form-urlencoded")
        )
        return client.generic(self.method, self.url, body, kind, headers={"X-CSRFToken": token})

    def answer(self, reader):
        return in_bytes(reader.ask(self))


class Letters:
    """Those that are due, and then those that the deadline's reminder brings."""

    def __str__(self):
        return "His letters"

    def answer(self, reader):
        mail.outbox.clear()
        with undone():
            # Nobody else's are sent, to save time.
            Channel.objects.exclude(user=reader.user).delete()
            Letter.objects.filter(channel=None).delete()
            for hours in (0.1, 40):
                with time_machine.travel(timezone.now() + timedelta(hours=hours), tick=False):
                    notices.sweep()
                    deliver_due()
        return "\n".join(f"{each.to} {each.subject}\n{each.body}" for each in mail.outbox).encode()


def in_bytes(responses):
    parts = (
        (b"%d" % each.status_code, each.serialize_headers(), str(each.cookies).encode(), each.content)
        for each in responses
    )
    return MASKED.sub(rb"\1", b"\n".join(part for response in parts for part in response))


def open_routes(kind, stage, method):
    """Those on which a player of that game is not refused at that stage, by the table of statuses.

    A route of a seat's own pages that the table lacks counts as open.
    """
    rows = (row for row in ROWS if stage in row[1] and row[COLUMNS[method]] not in BARRED)
    listed = {_match(address(row[0])).route for row in rows}
    ours = {route for route in listed if route.partition("/")[0] not in KINDS.keys() - {kind}}
    ours -= _api_routes(KINDS.keys() - {kind}) - _api_routes([kind])
    if not KINDS[kind].customs.describes_seats:
        ours = {route for route in ours if not route.endswith("/description/")}
    return ours | {route for route in _unlisted(kind) if route.startswith(f"{kind}/<slug:slug>/<int:seat>/")}


def _api_routes(kinds):
    return {
        f"api/v1/{route}" for key in kinds for route in routes(get_resolver(KINDS[key].api.urls).url_patterns)
    }


@cache
def _unlisted(kind):
    own = {route for route in routes(get_resolver().url_patterns) if route.startswith(f"{kind}/<slug:slug>/")}
    return sorted(own - {_match(address(row[0])).route for row in ROWS})


def guesses(table, rng, seat):
    """An address on every route of the site, for that seat and the turn in play or the one before."""
    found, game = {}, table.game
    # Of a route's rows, the last counts: one with a real page.
    for row in sorted(rng.sample(ROWS, len(ROWS)), key=lambda row: row[COLUMNS["GET"]] not in BARRED):
        match = _match(address(row[0]))
        back = match.url_name.endswith("report") or game.over or rng.random() < 0.3
        known = {
            "slug": table.slug,
            "seat": seat,
            "number": max(0, game.turns_published - back),
            "key": "all",
        }
        found[match.route] = match.view_name, {key: known.get(key, was) for key, was in match.kwargs.items()}
    probes = {route: Probe(reverse(name, kwargs=given)) for route, (name, given) in found.items()}
    parts = {"slug": table.slug, "seat": seat}
    for route in _unlisted(table.subject.key):
        probes[route] = Probe("/" + re.sub(r"<\w+:(\w+)>", lambda part: str(parts.get(part[1], 0)), route))
    return probes


@cache
def _match(path):
    with suppress(Resolver404):
        return resolve(path)


class Survey:
    """What one reader gets in one world."""

    def __init__(self, reader, rng, only=""):
        """`only` is a pattern for the probes that are to be sent."""
        self.reader, self.rng, self.only = reader, rng, re.compile(only)
        #: Each probe with its answer.
        self.answers = []
        #: The routes that have let him in, each with the method.
        self.reached = set()
        self.forms = {}

    def ask(self, probe):
        if not self.only.search(str(probe)):
            return None
        responses = self.reader.ask(probe)
        self.answers.append((probe, in_bytes(responses)))
        assert all(each.status_code < 500 for each in responses), probe
        if str(responses[0].status_code) not in ("403", *REFUSALS):
            self.reached.add((probe.route, probe.method))
        return responses[-1]

    def crawl(self, starts, sort_of):
        """From those, and on by the links in a random order, to one page of each sort but None."""
        waiting, seen = (
            [link for probe in starts for link in self._open(probe)],
            {None, *map(sort_of, starts)},
        )
        while waiting:
            probe = waiting.pop(self.rng.randrange(len(waiting)))
            if sort_of(probe) not in seen:
                seen.add(sort_of(probe))
                waiting += self._open(probe)

    def _open(self, probe):
        """Its links. One form of each shape is kept."""
        if (response := self.ask(probe)) is None:
            return []
        page = Page(self.reader, response)
        for form in page.forms:
            self.forms.setdefault((Probe(form.action).route, form.method, *sorted(form.values)), form)
        links = [*page.links, response.get("Location", "")]
        return [Probe(urldefrag(link).url) for link in links if link.startswith("/")]

    def fill(self, form, words):
        """With any of its buttons and choices, and with those words wherever one can type."""
        rng, data = self.rng, {name: values for name, values in form.values.items() if name != CSRF}
        for name in data:
            if name in form.options:
                data[name] = [rng.choice(form.options[name])]
            elif name in ("salt", "form_key"):
                data[name] = [SALT]
            elif data[name] == [""]:
                data[name] = [rng.choice(words)]
        button, value = rng.choice(form.buttons or [(None, None)])
        data |= {button: [value]} if button else {}
        if form.method == "get":
            return Probe(f"{form.action.partition('?')[0]}?{urlencode(data, True)}")
        return Probe(urldefrag(form.action).url, "POST", data)

    def read_letters(self, *chats):
        for letters in (Letters(), *chats):
            if self.only.search(str(letters)):
                self.answers.append((letters, letters.answer(self.reader)))


def mistyped(word, rng):
    """As matching forgives, or with a letter left out."""
    return rng.choice((word.upper().replace(" ", "-"), word.lower().replace(" ", ""), word[1:]))
