"""Orders that were legal when they were saved and will not run, of which Publish warns the GM."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from factions import store
from factions.rules import snapshot
from factions.rules.game import DeathNote, recheck
from factions.rules.world import World
from factions.wording.orders import in_full
from factions.wording.refusals import word_outcome
from gm.contract.rules import Json
from gm.models import Draft, Submission, Turn


def void_orders(draft: Draft) -> list[str]:
    """The void orders of a draft's turn, and of the next if the draft's turn was taken back."""
    turn = draft.turn
    told = (
        event for event in draft.log if event["code"] == "order" and event["data"]["status"] == "rejected"
    )
    found = [_word(each["to"], turn.number, each["data"]["order"], each["data"]["why"]) for each in told]
    if turn.number and turn.submissions.filter(source=Submission.Source.PRUNED).exists():
        found += _left_out(turn, store.present(turn.game))
    if turn.taken_back and draft.next_phase:
        for following in turn.game.turns.filter(number=turn.number + 1):
            world = DeathNote().configured(snapshot.load(draft.snapshot), turn.game.settings)
            found += _left_out(following, world)
    return found


def _left_out(turn: Turn, world: World) -> Iterator[str]:
    names = {faction.seat: faction.name for faction in world.factions.values()}
    for seat, saved in sorted(turn.latest_submissions().items()):
        sent = saved.origin()
        # A bot thinks again, and orders that the GM dropped are nobody's.
        if seat not in names or sent.dropped or sent.source == Submission.Source.BOT:
            continue
        for order, refusal in recheck(world, seat, sent.content).orders:
            if refusal and (turn.status == Turn.Status.SHELVED or order not in saved.content["orders"]):
                yield _word(names[seat], turn.number, order, {"code": refusal.why, "data": refusal.data})


def _word(faction: str, turn: int, order: Json, why: Json) -> str:
    text = _("The order “%(order)s” of %(faction)s for turn %(turn)s will not run. %(why)s")
    return text % {
        "order": in_full(order),
        "faction": faction,
        "turn": turn,
        "why": word_outcome("rejected", why),
    }
