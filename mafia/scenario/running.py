"""Playing a scenario through the rules, phase by phase, as a host would."""

from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy

from dice import Dice
from gm.contract.rules import INTERRUPT, Json
from mafia.rules.bazpors.night import decider
from mafia.rules.bazpors.roles import ACTIONS, MAFIA_ACTIONS, OWNERS
from mafia.rules.game import Mafia, run
from mafia.rules.options import One
from mafia.rules.play import Sent
from mafia.rules.roles import SPORT, Role
from mafia.rules.sport.day import why_no_vote
from mafia.rules.sport.night import CHECKS
from mafia.rules.sport.points import may_be_best, scores
from mafia.rules.view import offered
from mafia.scenario.reading import Scenario

#: No die is rolled, since the file gives the deal.
_DICE = Dice("", (), 0)
_OWNERS: dict[str, Role] = {**OWNERS, **{role: role for role in CHECKS}}
#: Where a scenario's key is not the submission's.
_KEYS = {"nominate": "nominations"}
_AFTER_THE_VOTE = ("last_word", "night")


class ScenarioRun:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        # Nominations count as listed, whatever the speaking order.
        self.state = Mafia(scenario.variant).opening(scenario.settings | {"speeches": "together"})
        self.events: list[Json] = []
        self.rejected: list[str] = []
        #: Remarks for the account: what the file has and the game did not use.
        self.unused: list[str] = []
        names = {seat: {"name": ""} for seat in range(1, len(scenario.roles) + 1)}
        self._play(names, [{"do": "deal", "roles": scenario.roles}])
        self._play()
        for number, given in enumerate(deepcopy(scenario.rounds), 1):
            # The day and the night remove the keys that they use, which leaves those not reached.
            self._day(given)
            self._night(number, given)
            self.unused += (f"rounds[{number}].{key} is not reached" for key in given if given[key])
        if self.state.winner and scenario.best_player not in (None, *may_be_best(self.state)):
            self.rejected.append("best_player")

    def summary(self) -> Json:
        state, exits = self.state, defaultdict(list)
        for event in self._told("exit"):
            exits[when(event)].append(event["data"]["seat"])
        answers = {f"{when(e)} {e['data']['check']}": e["data"]["found"] for e in self._told("answer")}
        summary: Json = {
            "exits": {time: sorted(seats) for time, seats in exits.items()},
            "answers": answers,
            "rejected": list(dict.fromkeys(self.rejected)),
            "roles": [player.role for player in state.players.values()],
            "winner": state.winner or "none",
        }
        if state.winner and state.variant == SPORT:
            totals = (score.total for score in scores(state, self.scenario.best_player).values())
            summary["points"] = [int(total) if total == int(total) else total for total in totals]
        return summary

    def _told(self, code: str) -> list[Json]:
        return [event for event in self.events if event["code"] == code]

    def _play(self, sent: Sent | None = None, rulings: Sequence[Json] = ()) -> None:
        if self.state.winner:
            return
        play, _void = run(self.state, sent or {}, rulings, _DICE)
        self.state = play.state
        self.events += play.events
        for event in play.events:
            if event["code"] == "rejected":
                self._reject(when(event), event["data"]["key"])

    def _reject(self, time: str, key: str) -> None:
        name = "shots" if (key, self.state.variant) == ("shot", SPORT) else _KEYS.get(key, key)
        self.rejected.append(f"{time} {name}")

    def _day(self, given: Json) -> None:
        while not self.state.winner and self.state.step not in _AFTER_THE_VOTE:
            if self.state.step == "speeches":
                self._before_the_vote(given)
                if self.state.winner:
                    return
            sent = self._sent(given)
            ends_the_day = run(self.state, sent, [], _DICE)[0].state.step in _AFTER_THE_VOTE
            self._play(sent, _disqualify(given.pop("disqualified_after_vote", [])) if ends_the_day else [])
        if self.state.step == "last_word":
            self._play()

    def _before_the_vote(self, given: Json) -> None:
        fouls = [{"do": "foul", "seat": seat, "offence": "other"} for seat in given.pop("fouls", [])]
        self._play({}, [INTERRUPT, *fouls, *_disqualify(given.pop("disqualified", []))])
        for speaker, nominee in [] if why_no_vote(self.state) else given.pop("nominations", []):
            # Naming a nominee again is no fault, and leaves the speaker his nomination.
            if nominee not in self.state.candidates:
                self._play({speaker: {"nominate": nominee}}, [INTERRUPT])

    def _sent(self, given: Json) -> Sent:
        match self.state.step:
            case "vote" | "revote":
                return self._votes(given["votes"].pop(0) if given.get("votes") else given.pop("vote", {}))
            case "special_vote":
                return self._votes(given.pop("special_vote", {}))
            case "ballot":
                return {seat: {"remove_all": True} for seat in given.pop("remove_all", [])}
            case "accusations":
                accused = given.pop("accusations", {})
                accusers = {seat for seats in accused.values() for seat in seats}
                return {by: {"accuse": [seat for seat in accused if by in accused[seat]]} for by in accusers}
            case "choice" if given.pop("proceed", True) is False:
                return {self.state.seat_of("bazpors") or 0: {"proceed": False}}
        return {}

    def _votes(self, tally: dict[int, list[int]]) -> Sent:
        """A seat that is listed twice has spent its vote on the first candidate that it could vote for."""
        votes = {}
        for voter in {seat for voters in tally.values() for seat in voters}:
            named = [seat for seat in tally if voter in tally[seat]]
            option = offered(self.state, voter).get("vote")
            legal = [seat for seat in option.of if seat in named] if isinstance(option, One) else []
            votes[voter] = {"vote": [*legal, *named][0]}
            if len(legal) > 1:
                self.unused.append(
                    f"on day {self.state.day} seat {voter} votes twice; only {legal[0]} gets it"
                )
        return votes

    def _night(self, number: int, given: Json) -> None:
        if self.state.winner:
            return
        sent: dict[int, Json] = defaultdict(dict)
        for shooter, target in given.pop("shots", {}).items():
            sent[shooter]["shot"] = target
        for key in (key for key in (*ACTIONS, *CHECKS) if given.get(key)):
            value = given.pop(key)
            if seat := decider(self.state) if key in MAFIA_ACTIONS else self.state.seat_of(_OWNERS[key]):
                sent[seat][key] = value
            else:
                self._reject(f"night {number}", key)
        self._play(sent)
        self._last_word(number, given)

    def _last_word(self, night: int, given: Json) -> None:
        if self.state.winner:
            return
        best_move = given.pop("best_move", None)
        victim = self.state.speakers[0] if self.state.step == "victims_word" else 0
        option = offered(self.state, victim).get("best_move")
        legal = option and option.allows(best_move)
        # The best move is made in the morning, but a scenario lists it under the night.
        if best_move and not legal:
            self._reject(f"night {night}", "best_move")
        if victim:
            self._play({victim: {"best_move": best_move}} if legal else {})


def when(event: Json) -> str:
    return f"{'night' if event['night'] else 'day'} {event['day']}"


def _disqualify(seats: list[int]) -> list[Json]:
    return [{"do": "disqualify", "seat": seat} for seat in seats]
