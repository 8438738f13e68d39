"""Playing a record again from its opening, and comparing each turn with what the file holds."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from dice import Dice
from gm.archive import batches, schema
from gm.archive.budgets import Budget, BudgetedDice
from gm.archive.errors import at, fault, require
from gm.archive.references import once
from gm.archive.verify import rolls, submissions
from gm.archive.verify.comparing import Difference, edits, require_same
from gm.archive.verify.findings import Checked
from gm.contract.limits import MAX_FILE_DRAWS, MAX_FILE_SEATS
from gm.contract.rules import Json, Outcome, Refused, Rules, seats_joining

#: A draft holds each die in two characters at least, and it is drawn twice. The rest is for draws of names.
_DRAWS_A_CHARACTER = 2


class Replay:
    """Give it the turns in order. Each method raises Refused for the first thing that does not follow."""

    def __init__(self, game: schema.Game, rules: Rules[Any]) -> None:
        self.game, self.rules = game, rules
        with at("settings"):
            self.state = rules.opening(game.settings, game.language)
        #: The result of the last turn that was published.
        self.last: schema.Draft | None = None
        #: The settings of the last result, which may still be in review.
        self.settings: Json | None = None
        self.draws = Budget(MAX_FILE_DRAWS, "too_much")

    def check(self, turn: schema.Turn) -> Checked:
        if self.last and turn.status != "shelved":
            due = self.last.next_phase
            require_same("result", turn.phase.model_dump(), due.model_dump() if due else None, "phase")
        if turn.draft:
            self._check_inputs(turn, turn.draft)
        checked = Checked(turn, submissions.salts(self.game, turn), list(submissions.changes(turn)))
        dice = BudgetedDice(self.game.secret, (turn.salts or {}).values(), turn.number, self.draws)
        # The drafts that were set aside had the same dice.
        for place, draft in enumerate(turn.drafts):
            self.draws.most += _DRAWS_A_CHARACTER * len(draft.model_dump_json())
            with at("drafts", place):
                checked_rolls = rolls.check(self.rules, draft, dice)
        return self._play(replace(checked, rolls=checked_rolls), turn.draft, dice) if turn.draft else checked

    def check_seats(self) -> None:
        """The seats must be as the last published turn left them. NPCs are those that no player began."""
        if self.last is None:
            return
        standings = {each.seat: each for each in self.last.standings}
        ruled = (ruling.content for turn in self.game.published for ruling in turn.rulings)
        founded = self.game.turns[0].latest_submissions.keys() | seats_joining(ruled)
        for place, seat in enumerate(self.game.seats):
            if not seat.shelved:
                due = standings[seat.number].model_dump(exclude={"seat"}) | {
                    "npc": seat.number not in founded
                }
                require_same("result", seat.model_dump(include=set(due)), due, "seats", place)

    def later_settings(self) -> list[Difference]:
        now = self.rules.settings(self.rules.configured(self.state, self.game.settings))
        return [] if self.settings is None else list(edits(self.settings, now))

    def _sent(self, turn: schema.Turn) -> dict[int, schema.Submission]:
        """The orders of a seat that was made by a turn since taken back do not run."""
        seats = {each.seat for each in self.last.standings} if self.last else set(turn.latest_submissions)
        return {seat: each for seat, each in turn.latest_submissions.items() if seat in seats}

    def _check_inputs(self, turn: schema.Turn, draft: schema.Draft) -> None:
        with at("drafts", draft.number - 1):
            latest = {str(seat): each.revision for seat, each in self._sent(turn).items()}
            require_same("revision", draft.inputs["revisions"], latest, "inputs", "revisions")
            ruled = [each.content for each in turn.rulings]
            require_same("ruling", draft.inputs["rulings"], ruled, "inputs", "rulings")
            # A site's rules only get newer, and an older version would excuse a result that does not follow.
            before = max(each.rules_version for each in [*turn.drafts, self.last or draft])
            if draft.rules_version < before:
                raise fault("version", "rules_version", recorded=draft.rules_version, derived=before)

    def _play(self, checked: Checked, draft: schema.Draft, dice: Dice) -> Checked:
        turn, rules = checked.turn, self.rules
        with at("drafts", draft.number - 1):
            with at("snapshot"):
                batches.check_snapshot(rules, draft.snapshot)
            state = self._configured(draft)
        try:
            self._compare(turn, draft, state, dice)
        except Refused as refused:
            if draft.rules_version == rules.version:
                raise
            found = refused.problems[0]
            checked = replace(checked, differs=replace(found, path=("turns", turn.number, *found.path)))
        for place, report in enumerate(turn.reports):
            require_same("result", report.events, draft.reports[str(report.seat)], "reports", place, "events")
        before, self.settings = self.settings, rules.settings(state)
        if turn.status == "published":
            with at("drafts", draft.number - 1, "snapshot"):
                self.state, self.last = rules.after(state, draft.snapshot), draft
        changed = [] if before is None else list(edits(before, self.settings))
        return replace(checked, settings=changed)

    def _configured(self, draft: schema.Draft) -> Any:
        if "settings" in draft.inputs:
            with at("inputs", "settings"):
                return self.rules.configured(self.state, draft.inputs["settings"])
        # The oldest drafts have them only in their snapshot.
        with at("snapshot"):
            after = self.rules.after(self.state, draft.snapshot)
            return self.rules.configured(self.state, self.rules.settings(after))

    def _compare(self, turn: schema.Turn, draft: schema.Draft, state: Any, dice: Dice) -> None:
        contents = {seat: each.content for seat, each in self._sent(turn).items()}
        if not turn.number:
            with at("submissions"):
                self._check_set_up(state, contents)
        with at("drafts", draft.number - 1):
            outcome = self._resolve(state, contents, draft.inputs["rulings"], dice)
            rolls.check_pools(self.rules, draft.log, outcome.log)
            with at("snapshot"):
                recorded = draft.model_dump() | {"snapshot": self.rules.upgraded(draft.snapshot)}
            for part, derived in outcome.as_kept().items():
                require_same("result", recorded[part], derived, part)

    def _check_set_up(self, state: Any, contents: Mapping[int, Json]) -> None:
        """Resolving rejects an illegal order, but takes a set-up on trust.

        Each is judged under a plain name. Which names are allowed has changed between releases, and one
        that was taken before an upgrade stays, whatever version of the rules then starts the game.
        """
        require(len(contents) <= MAX_FILE_SEATS, "too_much", most=MAX_FILE_SEATS)
        once(content["name"].casefold() for content in contents.values())
        public: list[Json] = []
        for seat, content in contents.items():
            try:
                public.append(self.rules.accept(state, seat, content | {"name": str(seat)}, public).public)
            except Refused as refused:
                raise fault("illegal", seat=seat, why=refused.problems[0].code) from None

    def _resolve(self, state: Any, contents: Mapping[int, Json], rulings: list[Json], dice: Dice) -> Outcome:
        try:
            return self.rules.resolve(state, contents, rulings, dice)
        except Refused as refused:
            # The rules' own codes mean nothing to whoever words a file's faults.
            require(refused.problems[0].code == "too_much", "unreadable_ruling", "inputs", "rulings")
            raise
