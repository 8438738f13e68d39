"""The rules as the host sees them: `gm.contract.rules.Rules` over JSON and seat numbers."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from dice import Dice
from factions.rules import recorded, report, snapshot, turn
from factions.rules.amendments import in_force
from factions.rules.founding import Founding, check_line_up
from factions.rules.overrides import WrongFaces
from factions.rules.plan import AnyOrder, Plan, check_orders, receiver_of, receiver_or_standing, silent_plan
from factions.rules.recoding import new_codes, recoded
from factions.rules.refusals import Refusal, Why
from factions.rules.rulings.applying import RULING, AnyRuling, TurnRulings
from factions.rules.view import View, view_of
from factions.rules.world import Settings, World, completed
from gm.contract.matching import fold
from gm.contract.rules import Accepted, Json, Outcome, Phase, Problem, Refused, Roll, Standing

SETTINGS = TypeAdapter(Settings)
VIEW = TypeAdapter(View)


class DeathNote:
    version = 2

    def opening(self, settings: Json, language: str) -> World:
        return World(SETTINGS.validate_python(completed(settings) | {"language": language}))

    def view(self, state: World, seat: int) -> Json:
        if state.turn == 0:
            return {"turn": 0, "settings": SETTINGS.dump_python(state.settings, mode="json")}
        view: Json = VIEW.dump_python(view_from(state, seat), mode="json")
        for member in view["roster"]:
            member["class"] = member.pop("class_")
        return view

    def accept(self, state: World, seat: int, content: Json, others: Sequence[Json]) -> Accepted:
        with _as_problems():
            if state.turn == 0:
                return _accept_founding(state.settings, Founding.model_validate(content), others)
            return _accept_plan(view_from(state, seat, with_leads=False), Plan.model_validate(content))

    def check_start(self, submitted: Sequence[Json]) -> None:
        with _as_problems():
            check_line_up([public["kind"] for public in submitted])

    def resolve(
        self, state: World, submissions: Mapping[int, Json], rulings: Sequence[Json], dice: Dice
    ) -> Outcome:
        turn_rulings = TurnRulings(list(map(read_ruling, rulings)))
        result = play_out(state, submissions, turn_rulings, dice)
        void = {place: _problem(refusal) for place, refusal in sorted(turn_rulings.void.items())}
        return replace(_outcome(result), void=void)

    def silence(self, state: World, seat: int) -> Json:
        return silence(view_from(state, seat))

    def salvage(self, state: World, seat: int, content: Json) -> Json:
        orders, receiver = recheck(state, seat, content)
        return content | {"orders": [order for order, refusal in orders if not refusal], "receiver": receiver}

    def check_settings(self, state: World, settings: Json) -> None:
        """Raise Refused unless a running game can change to these. A value that stays as it is passes."""
        limit = self.configured(state, settings).settings.turn_limit
        if limit and limit != state.settings.turn_limit and limit < state.turn:
            raise Refused(_problem(Refusal(Why.LIMIT_PASSED, "turn_limit", turn=state.turn)))

    def after(self, state: World, data: Json) -> World:
        return snapshot.load(data, state)

    def upgraded(self, data: Json) -> Json:
        return snapshot.upgraded(data)

    def settings(self, state: World) -> Json:
        settings: Json = SETTINGS.dump_python(state.settings, mode="json", exclude={"language"})
        return settings

    def configured(self, state: World, settings: Json) -> World:
        first = self.opening(settings, state.settings.language).settings
        return replace(state, settings=in_force(first, settings, state.turn))

    def rolls(self, log: Sequence[Json]) -> list[Roll]:
        return list(recorded.rolls(log))

    def rolls_set(self, ruling: Json) -> list[Roll]:
        return list(recorded.rolls_set(ruling))


def read_ruling(content: Json) -> AnyRuling:
    with _as_problems():
        return RULING.validate_python(content)


def play_out(
    world: World, submissions: Mapping[int, Json], turn_rulings: TurnRulings, dice: Dice
) -> turn.Result:
    """A turn with its rulings. It is played again without any faces that do not fit their roll."""
    overrides = turn_rulings.overrides(world)
    if world.turn == 0:
        foundings = {seat: Founding.model_validate(content) for seat, content in submissions.items()}
        return turn.start(world, foundings, dice, turn_rulings)
    names = {faction.seat: faction.name for faction in world.factions.values()}
    plans = {names[seat]: Plan.model_validate(content) for seat, content in submissions.items()}
    while True:
        try:
            return turn.resolve(world, plans, dice, overrides, turn_rulings)
        except WrongFaces as wrong:
            turn_rulings.refuse_faces(wrong.key, wrong.rolled)
            overrides = turn_rulings.overrides(world)


class Rechecked(NamedTuple):
    #: Each order under today's codes, and why it is no longer legal, if it is not.
    orders: list[tuple[Json, Refusal | None]]
    receiver: str


def recheck(world: World, seat: int, content: Json) -> Rechecked:
    """Check again a plan that was accepted before the last turn was corrected."""
    view = view_from(world, seat, with_leads=False)
    codes, named = new_codes(world, view.name), content["receiver"]
    orders = [recoded(order, codes) for order in content["orders"]]
    plan = Plan.model_validate({"orders": orders, "receiver": codes.get(fold(named), named)})
    receiver = receiver_or_standing(view, plan)
    refusals = (checked.refusal for checked in check_orders(view, plan.orders, receiver))
    return Rechecked(list(zip(orders, refusals, strict=True)), receiver or "")


def view_from(world: World, seat: int, with_leads: bool = True) -> View:
    name = next(faction.name for faction in world.factions.values() if faction.seat == seat)
    return view_of(world, name, with_leads)


def silence(view: View) -> Json:
    standing = {"defence": view.defence, "receiver": view.receiver or ""}
    plan, stopped = silent_plan(view), [order for order, _refusal in outlawed(view)]
    legal = tuple(order for order in plan.orders if order not in stopped)
    return Plan(orders=legal).model_dump(mode="json") | standing


def outlawed(view: View) -> list[tuple[AnyOrder, Refusal]]:
    """The standing orders that were legal as the last turn ended, and that an amendment now rules out."""
    orders = silent_plan(view).orders
    if not any(order.standing for order in orders):
        return []
    checks = zip(orders, check_orders(view, orders, view.receiver), strict=True)
    return [(order, checked.refusal) for order, checked in checks if order.standing and checked.refusal]


def check_founding(settings: Settings, content: Json, names_taken: Sequence[str]) -> Json:
    """A founding as it is stored, or Refused."""
    with _as_problems():
        others = [{"name": name} for name in names_taken]
        return _accept_founding(settings, Founding.model_validate(content), others).content


def _accept_founding(settings: Settings, founding: Founding, others: Sequence[Json]) -> Accepted:
    founding.check(settings, (public["name"] for public in others))
    return Accepted(founding.model_dump(mode="json"), {"name": founding.name, "kind": founding.kind})


def _accept_plan(view: View, plan: Plan) -> Accepted:
    receiver = receiver_of(view, plan)
    checks = check_orders(view, plan.orders, receiver)
    if refusals := [(place, each.refusal) for place, each in enumerate(checks) if each.refusal]:
        raise Refused(*(_problem(refusal, "orders", place) for place, refusal in refusals))
    # Spelled out in full, so that the receipt shows everything that will run.
    orders = [each.order.model_dump(mode="json") | {"by": list(each.group)} for each in checks]
    return Accepted({"orders": orders, "defence": plan.defence or view.defence, "receiver": receiver or ""})


def _problem(refusal: Refusal, *path: str | int) -> Problem:
    return Problem(refusal.why.value, (*path, refusal.field), refusal.data)


@contextmanager
def _as_problems() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refused(_problem(refusal)) from None
    except ValidationError as error:
        problems = (
            Problem("malformed", _path(each["loc"]), {"detail": each["msg"]}) for each in error.errors()
        )
        raise Refused(*problems) from None


def _path(location: tuple[str | int, ...]) -> tuple[str | int, ...]:
    # Pydantic puts an order's kind between its place and its field.
    return (*location[:2], *location[3:]) if location[:1] == ("orders",) else location


def _outcome(result: turn.Result) -> Outcome:
    factions = result.world.factions.values()
    winners = result.ending.winners if result.ending else ()
    playing = result.world.playing()
    # A faction that is out still gets the news. No turn waits for an NPC sect (8.8).
    phase = Phase("orders", [f.seat for f in playing], waits_for=[f.seat for f in playing if not f.npc])
    return Outcome(
        snapshot=snapshot.dump(result.world),
        log=report.log(result.events),
        reports={faction.seat: report.report(result.events, faction.name) for faction in factions},
        standings=[Standing(f.seat, f.name, f.out, f.name in winners) for f in factions],
        next_phase=None if result.ending else phase,
    )
