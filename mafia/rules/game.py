"""The one door into the rules: `gm.contract.rules.Rules` for both games."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

from dice import Dice
from gm.contract.rules import Accepted, Json, Outcome, Phase, Problem, Refused, Roll, Standing
from mafia.rules import dealing, rulings
from mafia.rules.play import Play, Sent
from mafia.rules.roles import Variant
from mafia.rules.settings import KEYS, Settings
from mafia.rules.state import DEAL, State
from mafia.rules.step import SpokenStep, without_place
from mafia.rules.steps import actors, skip_empty_steps, step_of
from mafia.rules.validation import split_legal
from mafia.rules.view import offered, view_from, with_posts


@dataclass
class Mafia:
    variant: Variant
    version: int = 1

    def opening(self, settings: Json, language: str = "") -> State:
        if foreign := sorted(settings.keys() - set(KEYS[self.variant])):
            raise Refused(Problem("unknown_field", (foreign[0],)))
        return State(variant=self.variant, settings=Settings.model_validate(settings))

    def view(self, state: State, seat: int) -> Json:
        plain: Json = json.loads(json.dumps(asdict(view_from(state, seat))))
        return plain

    def accept(self, state: State, seat: int, content: Json, others: Sequence[Json]) -> Accepted:
        if state.step == DEAL:
            name = dealing.accept_name(content, others)
            return Accepted(name, name)
        if seat not in actors(state):
            raise Refused(Problem("no_part"))
        state = with_posts(state, others)
        legal, problems = split_legal(offered(state, seat), without_place(content))
        if problems:
            taken = state.step == "speeches" and content.get("nominate") in state.candidates
            again = Problem("nominated", ("nominate",))
            raise Refused(*(again if taken and each.path == again.path else each for each in problems))
        if not isinstance(step_of(state), SpokenStep):
            return Accepted(legal)
        post = legal | {"place": 1 + max((other.get("place", 0) for other in others), default=0)}
        return Accepted(post, post)

    def check_start(self, submitted: Sequence[Json]) -> None:
        dealing.check_seats(self.variant, len(submitted))

    def resolve(
        self, state: State, submissions: Mapping[int, Json], rulings: Sequence[Json], dice: Dice
    ) -> Outcome:
        play, void = run(state, submissions, rulings, dice)
        after = play.state
        return Outcome(
            snapshot=after.model_dump(mode="json"),
            log=play.events,
            reports={seat: play.report(seat) for seat in after.players},
            standings=[
                Standing(seat, f"{seat}. {player.name}", bool(player.exit), player.team == after.winner)
                for seat, player in after.players.items()
            ],
            next_phase=phase_of(after),
            void=void,
        )

    def silence(self, state: State, seat: int) -> Json:
        return {}

    def salvage(self, state: State, seat: int, content: Json) -> Json:
        legal, _problems = split_legal(offered(state, seat), without_place(content))
        posted = "place" in content and seat in actors(state) and isinstance(step_of(state), SpokenStep)
        return legal | {"place": content["place"]} if posted else legal

    def after(self, state: State, snapshot: Json, /) -> State:
        return State.model_validate(snapshot)

    def upgraded(self, snapshot: Json, /) -> Json:
        return snapshot

    def settings(self, state: State) -> Json:
        return state.settings.of(self.variant)

    def configured(self, state: State, settings: Json) -> State:
        """The settings cannot change once the cards are dealt."""
        return state if state.players else self.opening(settings)

    def check_settings(self, state: State, settings: Json) -> None:
        """Nothing to check: no Mafia setting names a time that could have passed."""

    def rolls(self, log: Sequence[Json]) -> list[Roll]:
        rolled = (event["data"] for event in log if event["code"] == "roll")
        return [Roll(("deal", each["seat"]), tuple(each["faces"])) for each in rolled]

    def rolls_set(self, ruling: Json) -> list[Roll]:
        return []


def run(state: State, sent: Sent, ruled: Sequence[Json], dice: Dice) -> tuple[Play, dict[int, Problem]]:
    """Plays one phase and then its rulings. Also returns why any ruling had no effect, by its index."""
    play, pending = Play(state), dict(enumerate(map(rulings.read, ruled)))
    if state.step == DEAL:
        _deal(play, sent, pending, dice)
    else:
        step_of(state).run(play, sent, rulings.interrupts(list(pending.values())))
        skip_empty_steps(play)
    reasons = {place: rulings.carry_out(play, ruling) for place, ruling in pending.items()}
    return play, {place: Problem(why) for place, why in reasons.items() if why}


def _deal(play: Play, sent: Sent, pending: dict[int, rulings.Ruling], dice: Dice) -> None:
    """Takes the ruling that deals by hand, if there is a sound one, out of `pending`."""
    seats, names = sorted(sent), {seat: content["name"] for seat, content in sent.items()}
    for place, ruling in pending.items():
        roles = ruling.roles if isinstance(ruling, rulings.Deal) else []
        if sorted(roles) == sorted(play.state.cards(len(seats))):
            del pending[place]
            play.announce("dealt_by_hand")
            return dealing.deal(play, names, dict(zip(seats, roles, strict=True)))
    return dealing.deal(play, names, dealing.roll_for_roles(play, seats, dice))


def phase_of(state: State) -> Phase | None:
    """The open phase, named by its step, its day and, where speakers take turns, its speaker."""
    if state.winner:
        return None
    step, acting = step_of(state), actors(state)
    speaker = acting if isinstance(step, SpokenStep) and state.in_turn else []
    name = " ".join(map(str, [state.step, state.day, *speaker]))
    return Phase(name, acting, acting, public_marks=not step.secret)
