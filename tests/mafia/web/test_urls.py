"""Every URL of the Mafia games, as everybody, at every stage. The player has seat 1, and the rival 2."""

import re
from pathlib import Path

import pytest
from django.urls import get_resolver, resolve

from gm.games import lifecycle, live
from mafia.rules.roles import BAZPORS, SPORT
from tests.support import statuses as host
from tests.support.client import Browser
from tests.support.mafia.moderator import Moderator
from tests.support.mafia.party import Party, account

STAGES = {"l": "lobby", "n": "night 1", "e": "ended", "f": "finalised", "t": "at a live table"}
ROWS = [line.split() for line in Path(__file__).with_name("statuses.txt").read_text().splitlines()[2:]]
#: What an address gives at a stage for which it has no row.
NOBODY = ["404", "404", "404", "404", "in"] * 2
GAMES_OWN = list(dict.fromkeys(row[0] for row in ROWS if row[0].startswith("/G/")))


def address(variant, short, slug="slug"):
    return f"/{variant}{short.replace('/G/', f'/{slug}/')}"


def test_every_route_is_in_the_table():
    listed = {resolve(address(variant, row[0])).route for row in ROWS for variant in (SPORT, BAZPORS)}
    assert listed == set(filter(host.is_mafias, host.routes(get_resolver().url_patterns)))


def reach(stage, variant):
    if stage == "t":
        return Moderator(variant).game
    party = Party(variant)
    if stage != "l":
        party.deal().until("night")
    while stage in "ef" and not party.state.winner:
        party.rule("disqualify", party.state.mafia[-1])
    if stage == "f":
        lifecycle.finalise(party.game, party.referee)
    return party.game


@pytest.mark.parametrize("stage", STAGES, ids=STAGES.values())
def test_everybody_gets_the_listed_status_and_no_get_or_refused_post_writes(db, stage):
    game, wrong = reach(stage, SPORT), []
    people = [*(Browser(account(name)) for name in ("gm", "owl", "fox", "outsider")), Browser()]
    sent = {"turn": game.turns_published, "revision": 0, "reason": "Why", "do": "end", "seat": 1}
    sent["mark"] = ".".join(map(str, live.mark(game)))
    listed = {short: expected for short, stages, *expected in ROWS if stage in stages}
    for short, expected in (dict.fromkeys(GAMES_OWN, NOBODY) | listed).items():
        url = address(SPORT, short, game.slug)
        answers = [host.ask(person, url, data) for data in (None, sent) for person in people]
        if (got := [status for status, _wrote in answers]) != expected:
            wrong.append(f"{short} gives {' '.join(got)}")
        if any(
            wrote and (n < len(people) or status in host.REFUSALS)
            for n, (status, wrote) in enumerate(answers)
        ):
            wrong.append(f"{short} writes")
    for short in GAMES_OWN:
        if {host.ask(person, address(BAZPORS, short, game.slug), None)[0] for person in people[:2]} != {
            "404"
        }:
            wrong.append(f"{short} answers under the other game's name")
    assert wrong == []


@pytest.mark.parametrize("stage", "ntf", ids=STAGES.get)
def test_the_hosts_own_pages_answer_and_give_a_player_no_more_than_in_death_note(db, stage):
    game, wrong = reach(stage, BAZPORS), []
    gm, player = Browser(account("gm")), Browser(account("owl"))
    stamp = {"turn": game.turns_published, "revision": 0}
    like = "f" if stage == "f" else "p"
    for short, stages, *expected in host.ROWS:
        if short[0] in "GAMD" and like in stages:
            url = host.address(short, game.slug)
            asked = [host.ask(gm, url, data)[0] for data in (None, host.body(stamp, short))]
            got = host.ask(player, url, None)[0]
            # At a live table he is an outsider.
            hidden = expected[3 if stage == "t" else 1] == "404" or short[0] in "MD"
            # A Mafia game has more turns, and so more reports and receipts, than the table knows.
            if "500" in asked or (
                hidden and got != "404" and not re.search(r"seats/1/re|^A/rep|replay|dice", short)
            ):
                wrong.append(f"{short} gives {asked} and {got}")
    assert wrong == []
