"""Whether a game that came in a file can be played and shown. Each part goes through the code that uses it.

Results are not compared with what the rules give: a published turn is never recomputed.
"""

from factions.archive import dry_run, pages, worlds
from factions.archive.private import Private
from factions.rules.founding import Founding
from factions.rules.game import DeathNote
from factions.rules.plan import Plan
from factions.rules.world import World
from gm.archive import schema
from gm.archive.errors import at, require
from gm.archive.references import among

_RULES = DeathNote()


def check_import(game: schema.Game) -> None:
    """Refuse a game that cannot be played or shown. The slow checks come last, and may say "too_large"."""
    with at("settings"):
        opening = world = _RULES.opening(game.settings, game.language)
        worlds.check_stored(game.settings)
    for turn in game.turns:
        with at("turns", turn.number):
            _check_submissions(turn)
            if turn.number and turn.status != "shelved":
                among({faction.seat for faction in world.factions.values()}, turn.phase.actors, "phase")
            for draft in turn.drafts:
                # A shelved turn, and an earlier draft of one that was shelved, came after another world.
                result = _result(turn, draft, world if draft is turn.draft else None)
            pages.reports(turn)
            if turn.status == "published":
                world = result
    for place, seat in enumerate(game.seats):
        with at("seats", place, "private"):
            Private.of(seat)
    dry_run.run(game, opening)


def _check_submissions(turn: schema.Turn) -> None:
    for place, sent in enumerate(turn.submissions):
        with at("submissions", place, "content"):
            spelled = (Plan if turn.number else Founding).model_validate(sent.content).model_dump(mode="json")
            # Pages read a submission as it is stored, with every default spelled out.
            require(spelled == sent.content, "incomplete")
        public = {} if turn.number else {"name": spelled["name"], "kind": spelled["kind"]}
        require(sent.public == public, "mismatch", "submissions", place, "public", other="content")


def _result(turn: schema.Turn, draft: schema.Draft, before: World | None) -> World:
    with at("drafts", draft.number - 1):
        with at("inputs", "settings"):
            worlds.check_stored(draft.inputs.get("settings", {}))
        with at("snapshot"):
            world = worlds.load(draft.snapshot, before)
        require(world.turn == turn.number + 1, "out_of_order", "snapshot", "turn", expected=turn.number + 1)
        seats = {(faction.seat, faction.name) for faction in world.factions.values()}
        require(
            seats == {(s.seat, s.title) for s in draft.standings}, "mismatch", "standings", other="snapshot"
        )
        pages.draft(draft)
    return world
