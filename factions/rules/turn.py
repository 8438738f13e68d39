"""The one door into the rules: a world, orders, rulings and dice go in; a new world and events come out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from dice import Dice
from factions.rules.captives import question, unguarded_escape
from factions.rules.ending import Ending, end_turn, settle
from factions.rules.events import Event, Listed, Status, Step
from factions.rules.founding import Founding, found_for_player
from factions.rules.money import sponsors_pay
from factions.rules.order import Act
from factions.rules.overrides import NO_OVERRIDES, Overrides
from factions.rules.plan import Checked, Plan, order_keys, receiver_or_standing, silent_plan
from factions.rules.play import Play
from factions.rules.refusals import Refusal, Why
from factions.rules.rulings.applying import TurnRulings
from factions.rules.rulings.orders import Slot, check_slots
from factions.rules.rulings.set_up import keep_only_the_result
from factions.rules.standing import keep, stop_pointless
from factions.rules.view import view_of
from factions.rules.world import World


@dataclass(frozen=True)
class Result:
    world: World
    events: list[Event]
    ending: Ending | None = None


class Entry(NamedTuple):
    listed: Listed
    slot: Slot
    checked: Checked


def start(
    world: World, foundings: Mapping[int, Founding], dice: Dice, rulings: TurnRulings | None = None
) -> Result:
    """Turn 0: each seat's faction gets its roster, sponsors and notebook."""
    play, rulings = Play(world, NO_OVERRIDES, dice), rulings or TurnRulings()
    rulings.edit(play, "first")
    for seat, founding in sorted(foundings.items()):
        found_for_player(play, seat, founding)
    play.step = "ruling"
    rulings.edit(play, "before_gathering")
    rulings.edit(play, "after_pay")
    settle(play)
    keep_only_the_result(play)
    return _finish(play, rulings, None)


def resolve(
    world: World,
    plans: Mapping[str, Plan],
    dice: Dice,
    overrides: Overrides = NO_OVERRIDES,
    rulings: TurnRulings | None = None,
) -> Result:
    """Play a turn. A faction that is missing from `plans` has sent nothing."""
    play, rulings = Play(world, overrides, dice), rulings or TurnRulings()
    rulings.edit(play, "first")
    lists = {
        each.name: _take_plan(play, each.name, plans.get(each.name), rulings) for each in world.playing()
    }
    entries = [entry for name in _initiative(play, list(lists)) for entry in lists[name]]

    def orders(play: Play) -> None:
        for entry in entries:
            if entry.checked.order.step == play.step:
                _run_order(play, entry)

    steps: Sequence[tuple[Step, Callable[[Play], None]]] = (  # 2.4
        ("pass", orders),  # (a)
        ("guard", orders),  # (b)
        ("act", orders),  # (c)
        ("escape", unguarded_escape),  # (d)
        ("question", question),  # (e)
        ("ruling", partial(rulings.edit, moment="before_gathering")),
        ("gather", orders),  # (f)
        ("pay", sponsors_pay),  # (g)
        ("ruling", partial(rulings.edit, moment="after_pay")),
    )
    for play.step, run in steps:
        run(play)
    play.step = "end"  # (h)
    return _finish(play, rulings, end_turn(play))


def _finish(play: Play, rulings: TurnRulings, ending: Ending | None) -> Result:
    rulings.edit(play, "last")
    if not ending:
        # After the rulings, since a lead that the GM withholds must not stop an order.
        stop_pointless(play)
    for sort, made in play.invent.stopgaps.items():
        play.note("list_ran_out", sort=sort, made=made)
    rulings.close(play)
    play.world.turn += 1
    return Result(play.world, play.events, ending)


def _take_plan(play: Play, name: str, plan: Plan | None, rulings: TurnRulings) -> list[Entry]:
    view = view_of(play.world, name, with_leads=False)
    if plan is None:
        plan = silent_plan(view)
        standing = {"standing": True} if any(order.standing for order in plan.orders) else {}
        play.tell(name, "guards_kept", orders=len(plan.orders), **standing)
    receiver = receiver_or_standing(view, plan)
    play.change_faction(name, defence=plan.defence or view.defence, receiver=receiver)
    slots = rulings.overrule(view, list(map(Slot, plan.orders, order_keys(name, plan.orders))), receiver)
    checks = list(zip(slots, check_slots(view, slots, receiver), strict=True))
    keep(play, name, checks)
    return [Entry(Listed(name, place), slot, checked) for place, (slot, checked) in enumerate(checks)]


def _initiative(play: Play, names: list[str]) -> Sequence[str]:
    rolls: dict[str, list[int]] = {name: [] for name in names}
    order = play.overrides.initiative or _rank(play.dice, names, rolls)
    play.note("initiative", factions=[{"faction": name, "faces": rolls[name]} for name in order])
    return order


def _rank(dice: Dice, names: list[str], rolls: dict[str, list[int]]) -> list[str]:
    """Factions by initiative, highest first; those who tie roll again among themselves (2.3)."""
    by_face: dict[int, list[str]] = {}
    for name in names:
        (face,) = dice.roll((name, "initiative", len(rolls[name])), 1)
        rolls[name].append(face)
        by_face.setdefault(face, []).append(name)
    ties = (by_face[face] for face in sorted(by_face, reverse=True))
    return [name for tied in ties for name in (tied if len(tied) == 1 else _rank(dice, tied, rolls))]


def _run_order(play: Play, entry: Entry) -> None:
    play.during = entry.listed
    status: Status = "rejected"
    refusal = entry.checked.refusal
    if refusal is None:
        refusal = _attempt(play, entry)
        status = "cancelled" if refusal else "done"
    order = entry.checked.order
    why = {"code": refusal.why.value, "data": refusal.data} if refusal else None
    told = {"order": order.model_dump(mode="json"), "rule": order.rule, "status": status, "why": why}
    ruled = {"ruled": entry.slot.ruled} if entry.slot.ruled else {}
    play.tell(entry.listed.faction, "order", **told, **ruled)
    play.during = None


def _attempt(play: Play, entry: Entry) -> Refusal | None:
    """Carry the order out with whoever is left of its group (2.5), or say why not."""
    if entry.slot.ruled == "cancelled":
        return Refusal(Why.BY_THE_GM)
    order, named = entry.checked.order, entry.checked.group
    group = play.still_free(named)
    try:
        if lost := sorted(set(named) - {member.code for member in group}):
            if not (order.despite_losses and group):
                dead = [code for code in lost if not play.world.characters[code].alive]
                raise Refusal(Why.LOSSES, dead=dead, captive=[code for code in lost if code not in dead])
            order.check_group([member.class_ for member in group], play.world.settings.classes)
        order.carry_out(Act(play, entry.listed.faction, group, entry.slot.key))
    except Refusal as refusal:
        return refusal
    return None
