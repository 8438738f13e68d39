"""Short ways to stage a game by post and to read its pages."""

from tests.support.client import words
from tests.support.mafia.party import Party


def at_the_vote(**options):
    party = Party(**options).deal().until("speeches")
    party.play({seat: {"speech": "", "nominate": seat + 3} for seat in (1, 2, 3)})
    return party


def saved(party):
    return {seat: (each.content, each.ready) for seat, each in party.turn.latest_submissions().items()}


SHERIFF, DON, BLACKS = 7, 10, (8, 9, 10)


def move(page):
    return page.form_with("revision")


def has_move(page):
    return any("revision" in form.values for form in page.forms)


def part(page, start, end):
    return words("<" + page.html.partition(start)[2].partition(end)[0].replace("</li>", " "))


def own(party, path=""):
    return party.gm.get(f"/{party.variant}/{party.slug}/gm/{path}")


def review(party, number=None):
    return party.gm.get(f"{party.url}turns/{party.turn.number if number is None else number}/")
