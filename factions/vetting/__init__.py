"""Whether a game that came in a file can be played and shown. Each part goes through the code that uses it.

Results are not compared with what the rules give: a published turn is never recomputed.
"""

from dataclasses import replace

from dice import Dice
from factions.rules.founding import Founding
from factions.rules.game import DeathNote
from factions.rules.plan import Plan
from factions.rules.world import World
from factions.vetting import showing, telling, worlds
from gm.archive import schema
from gm.archive.faults import at, require
from gm.archive.rationing import RationedDice
from gm.archive.references import among
from gm.limits import MAX_FILE_DRAWS

_RULES = DeathNote()


def vet(game: schema.Game) -> None:
    with at("settings"):
        world = _RULES.opening(game.settings, game.language)
        worlds.check_settings(world.settings)
    worlds.check_room(game, world.settings.language)
    settings, dice = world.settings, RationedDice(game.secret, (), 0, MAX_FILE_DRAWS)
    for turn in game.turns:
        with at("turns", turn.number):
            _check_submissions(turn)
            results = [_result(turn, place, world) for place in range(len(turn.drafts))]
            showing.reports(turn)
            if turn.status != "shelved":
                _try_out(turn, replace(world, settings=settings), dice)
            if turn.status == "published":
                world = results[-1]
            elif turn.draft:
                with at("drafts", turn.draft.number - 1):
                    showing.desks_to_come(game, turn.draft, results[-1])
    showing.desks(game, replace(world, settings=settings))
    # With the draft in review, which can be published as it is.
    telling.check((each.draft.snapshot, each.draft.log) for each in game.turns if each.draft)


def _check_submissions(turn: schema.Turn) -> None:
    for place, sent in enumerate(turn.submissions):
        with at("submissions", place, "content"):
            spelled = (Plan if turn.number else Founding).model_validate(sent.content).model_dump(mode="json")
            # Pages read it as it is stored, with every default spelled out.
            require(spelled == sent.content, "incomplete")
        public = {} if turn.number else {"name": spelled["name"], "kind": spelled["kind"]}
        require(sent.public == public, "mismatch", "submissions", place, "public", other="content")


def _result(turn: schema.Turn, place: int, before: World) -> World:
    draft = turn.drafts[place]
    with at("drafts", place):
        with at("inputs", "settings"):
            worlds.check_settings(_RULES.opening(draft.inputs.get("settings", {}), "en").settings)
        with at("snapshot"):
            # A shelved turn, and an earlier draft of one that was shelved, came after another world.
            follows = draft is turn.draft
            world = worlds.load(draft.snapshot, before if follows else None)
        require(world.turn == turn.number + 1, "out_of_order", "snapshot", "turn", expected=turn.number + 1)
        seats = {(faction.seat, faction.name) for faction in world.factions.values()}
        require(
            seats == {(s.seat, s.title) for s in draft.standings}, "mismatch", "standings", other="snapshot"
        )
        showing.draft(draft, before if follows else World(), world)
    return world


def _try_out(turn: schema.Turn, world: World, dice: Dice) -> None:
    """Any turn may be taken back and resolved again, so the rules must be able to read its inputs."""
    sent = {seat: each.content for seat, each in turn.latest_submissions.items()}
    if turn.number:
        # The orders of a seat that was made by a turn since taken back do not run.
        seats = {faction.seat for faction in world.factions.values()}
        among(seats, turn.phase.actors, "phase")
        sent = {seat: content for seat, content in sent.items() if seat in seats}
    with at("submissions"):
        outcome = _RULES.resolve(world, sent, [], dice)
    if turn.rulings:
        with at("rulings"):
            outcome = _RULES.resolve(world, sent, [ruling.content for ruling in turn.rulings], dice)
    showing.outcome(outcome)
