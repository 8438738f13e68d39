"""What the GM's review of a turn, and his view of the true world, are built from."""

from collections.abc import Sequence
from typing import NamedTuple

from django import template
from django.utils.safestring import SafeString

from factions.misaimed import misaimed
from factions.rules import snapshot
from factions.rules.classes import ClassTable, Stats
from factions.rules.world import Character, Sponsor, World
from factions.web.gm import overview
from factions.web.gm.ruling import order_anchor
from factions.wording import alerts, changes, difference, log_rows, markup
from factions.wording.in_brief import Throw, having
from factions.wording.log_rows import Group
from gm.contract.rules import Json
from gm.models import Draft, Turn
from gm.web.pictures import MOST_FACES

register = template.Library()

register.filter("differences", difference.differences)
register.filter("rolls_kept", difference.rolls_kept)
register.filter("misaimed", misaimed)
register.simple_tag(order_anchor)


class Listing(NamedTuple):
    groups: list[Group]
    orders: int
    deadly: int
    lying: int
    #: Whether the first of an order's people gets a face, and whether its target does.
    doer_faces: bool
    target_faces: bool
    #: The places in the log of the orders that are aimed at nobody.
    astray: set[int]
    world: World


@register.filter
def listing(draft: Draft) -> Listing:
    world = snapshot.load(draft.snapshot)
    groups = log_rows.groups(draft.log, world)
    rows = [row for group in groups for row in group.rows]
    # Four rows weigh as much as a face.
    most = MOST_FACES - len(rows) // 4
    targets = {row.target for row in rows if row.target}
    doers = {code for row in rows for code in row.order.by[:1]}
    flagged = misaimed(draft)[0] if draft.turn.status == Turn.Status.REVIEW else []
    return Listing(
        groups,
        len(rows),
        deadly=sum(row.deadly for row in rows),
        lying=sum(row.lies for row in rows),
        doer_faces=len(targets | doers) <= most,
        target_faces=len(targets) <= most,
        astray={each.at for each in flagged},
        world=world,
    )


@register.filter
def frame(who: Character) -> str:
    return "dead" if who.fate else "captive" if who.holder else ""


@register.filter
def stats_of(table: ClassTable, class_: str) -> Stats | None:
    return table.get(class_)


@register.filter
def frame_in(code: str, world: World) -> tuple[str, str]:
    """The frame and the faction of whoever has a code, if anybody does."""
    who = world.characters.get(code) or world.bearer(code)
    return "small sponsor" if isinstance(who, Sponsor) else "small", who.faction if who else ""


@register.filter
def coins_left(events: Sequence[Json]) -> int | None:
    """As a report last gives them."""
    totals = having(events, "income", "coins_changed")
    return totals[-1]["total"] if totals else None


@register.filter
def thrown(throws: Sequence[Throw]) -> SafeString:
    return markup.as_dice(throws)


@register.filter("alerts")
def alerts_of(draft: Draft) -> alerts.Alerts:
    return alerts.alerts(_before(draft), snapshot.load(draft.snapshot), draft.log)


@register.filter
def what_changes(draft: Draft) -> Sequence[object]:
    return changes.changes(_before(draft), snapshot.load(draft.snapshot))


@register.filter
def true_factions(draft: Draft) -> list[Json]:
    return overview.true_factions(snapshot.load(draft.snapshot))


def _before(draft: Draft) -> World:
    previous = Draft.objects.filter(turn__game=draft.turn.game_id, turn__number=draft.turn.number - 1)
    before = previous.order_by("-number").values_list("snapshot", flat=True).first()
    return snapshot.load(before) if before else World()
