"""The property: two worlds that differ only in what a reader cannot know give him the same bytes."""

import re
from contextlib import contextmanager
from difflib import unified_diff
from random import Random

from tests.support.secrecy.chatting import chats
from tests.support.secrecy.mutations import FIRST, LAST
from tests.support.secrecy.probes import Probe, Reader, Survey, guesses, mistyped, open_routes
from tests.support.secrecy.staging import undone

#: Of the addresses that he may not open, and of what he can type, so many are tried in a brief survey.
FEW = 4


def shows_a_game(route):
    return "<slug:slug>" in route or route in ("", "notices/")


def _by_route(probe):
    return f"/{probe.route}" if probe.route is not None and shows_a_game(probe.route) else None


def _by_address(probe):
    """But for the values in its query, of which a dossier offers hundreds."""
    return re.sub("=[^&]*", "", probe.url)


class Trial:
    def __init__(self, table, seed, names=None):
        """With `names`, only of those mutations."""
        self.table, self.seed = table, seed
        known = [
            each
            for each in (*FIRST, *table.subject.mutations(table), *LAST)
            if not names or each.name in names
        ]
        self.mutations = [each for each in known if each.applies(table)]
        self.idle = {each.name for each in known if each not in self.mutations}

    @contextmanager
    def world(self, mutations=()):
        """The game with those changes to its truth, for a while."""
        table = self.table
        with undone():
            for mutation in mutations:
                before = mutation.truth(table)
                mutation.change(table, Random(f"{self.seed} {mutation.name}"))
                assert mutation.truth(table) != before, f"Nothing changed in {mutation.name}."
            if table.publishing:
                table.publish()
            yield

    def survey(self, reader, stage, thorough, only="", typing=False):
        """A player's, of the world with every mutation.

        A brief one leaves out pages that show no game and, without `typing`, most of what he can type.
        """
        table, rng = self.table, Random(self.seed)
        survey, worlds = Survey(reader, rng, only), [table.subject.words(table)]
        with self.world(self.mutations):
            worlds.append(table.subject.words(table))
            own, rivals = (guesses(table, rng, n) for n in (table.number, rng.choice(table.rivals()).number))
            allowed, sort_of = (
                open_routes(table.subject.key, stage, "GET"),
                _by_address if thorough else _by_route,
            )
            survey.crawl([own[route] for route in sorted(allowed) if sort_of(own[route])], sort_of)
            barred = [probe for route, probe in own.items() if route not in allowed]
            barred += [probe for route, probe in rivals.items() if probe != own[route]]
            # In CI, with seed 0, it is left to `test_urls.py` to try every barred address.
            for probes, every in (
                (barred, self.seed),
                (self._typing(survey, worlds, rng), thorough or typing),
            ):
                for probe in probes if every else rng.sample(probes, min(FEW, len(probes))):
                    survey.ask(probe)
            for probe in table.subject.essentials(table, rng):
                survey.ask(probe)
            # Those that answer a POST although no form leads to them.
            for route in sorted(open_routes(table.subject.key, stage, "POST") if thorough else ()):
                if (route, "POST") not in survey.reached:
                    survey.ask(Probe(own[route].url, "POST", {}))
            survey.read_letters(*chats(table, worlds, thorough))
        return survey

    def visit(self):
        """A visitor's survey of the game's public page."""
        survey, page = Survey(Reader(None), Random(self.seed)), f"/play/{self.table.slug}/"
        with self.world(self.mutations):
            for path in ("", "?page=2", "rules/", "apply/"):
                assert survey.ask(Probe(page + path)).status_code == 200
        return survey

    def _typing(self, survey, worlds, rng):
        """What he types is true in one of the two worlds, or nearly."""
        words = [word for world in worlds for some in world.values() for word in some]
        words += [mistyped(word, rng) for word in words]
        filled = [survey.fill(form, words) for form in survey.forms.values()]
        return [*filled, *self.table.subject.probes(self.table, worlds, rng)]

    def differences(self, surveys, mutations=()):
        """Each probe that gets another answer in that world than it got in its survey."""
        with self.world(mutations):
            return [
                (survey.reader, probe, was, now)
                for survey in surveys
                for probe, was in survey.answers
                if (now := probe.answer(survey.reader)) != was
            ]

    def leaked(self, reader, probe):
        """The kinds of truth that are enough, each by itself, to change the answer."""

        def answer(*mutations):
            with self.world(mutations):
                return probe.answer(reader)

        true = answer()
        return [mutation.name for mutation in self.mutations if answer(mutation) != true]

    def check(self, surveys):
        """The surveys are of the world with every mutation."""
        if found := self.differences(surveys):
            reader, probe, *answers = found[0]
            lines = unified_diff(*(each.decode().splitlines() for each in answers), n=1, lineterm="")
            told = ", ".join(self.leaked(reader, probe)) or "several secrets together"
            raise AssertionError(
                f"{len(found)} answers differ. {probe} tells {reader.user} of {told}:\n"
                + "\n".join(line[:300] for line in list(lines)[:40])
            )
