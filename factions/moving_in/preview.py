"""From sheets to a starting position, which is then tried by the rules. Nothing is saved."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from dice import Dice
from factions.limits import MAX_STEPS
from factions.moving_in.entrants import Entrant, read_entrants
from factions.moving_in.records import Record, records_of
from factions.moving_in.steps import Placed, Steps
from factions.moving_in.tables import Table, tables_in
from factions.moving_in.words import LAYOUTS
from factions.rules import snapshot
from factions.rules.founding import check_line_up, found_for_player
from factions.rules.overrides import NO_OVERRIDES
from factions.rules.play import Play
from factions.rules.quotas import check_growth
from factions.rules.refusals import Refusal, Why
from factions.rules.rulings.adding import AddCharacters
from factions.rules.rulings.evidence import AddLead
from factions.rules.rulings.position import Position
from factions.rules.rulings.set_up import keep_only_the_result
from factions.rules.rulings.spelling import misspelt
from factions.rules.truth import is_true
from factions.rules.world import World
from factions.wording.refusals import word_problem, word_refusal
from gm.contract.matching import fold, texts_in
from gm.contract.rules import Refused
from gm.files.rows import Sheet
from gm.wording.findings import Findings, Place


@dataclass
class Preview:
    findings: Findings
    entrants: list[Entrant] = field(default_factory=list)
    #: These two are of the sound rows alone, and are missing if there was nothing to try.
    position: Position | None = None
    world: World | None = None


def preview(sheets: Sequence[Sheet], opening: World) -> Preview:
    findings = Findings()
    tables = [table for sheet in sheets for table in tables_in(sheet, findings)]
    entrants = read_entrants(_records(tables, "factions", (), findings), opening.settings, findings)
    if not entrants:
        text = _("There is no table of factions. It needs a header with the columns %(columns)s.")
        findings.fault(
            Place(), text % {"columns": LAYOUTS["factions"].columns.names(("name", "kind", "coins"))}
        )
        return Preview(findings)
    names, reader = tuple(each.name for each in entrants), Steps(entrants, opening.settings.classes, findings)
    steps = reader.read({key: _records(tables, key, names, findings) for key in LAYOUTS if key != "factions"})
    if len(steps) > MAX_STEPS:
        text = _("The tables give %(count)s things to move in, and the limit is %(most)s.")
        findings.fault(Place(), text % {"count": len(steps), "most": MAX_STEPS})
        return Preview(findings, entrants)
    position = Position(factions=names, steps=tuple(each.step for each in steps))
    world, causes = _try(position, steps, entrants, opening)
    _blame(steps, causes, reader.unread, findings)
    _check_whole(world, opening, entrants, findings)
    _note_left_out(world, steps, causes, findings)
    return Preview(findings, entrants, position, world)


def _records(tables: list[Table], key: str, factions: Collection[str], findings: Findings) -> list[Record]:
    return [each for table in tables if table.key == key for each in records_of(table, factions, findings)]


def _try(
    position: Position, steps: list[Placed], entrants: list[Entrant], opening: World
) -> tuple[World, dict[int, str]]:
    """The world, and what is wrong with steps, by their places. These are not the game's dice."""
    play = Play(opening, NO_OVERRIDES, Dice("preview", (), 0))
    for seat, entrant in enumerate(entrants, 1):
        found_for_player(play, seat, entrant.founding(opening.settings))
    refused = position.build(play)
    causes = dict(_misjudged(play.world, steps))
    causes |= {int(problem.path[1]): word_problem(problem) for problem in misspelt(position, opening)}
    causes |= {place: _word(refusal) for place, refusal in refused.items()}
    keep_only_the_result(play)
    return play.world, causes


def _word(refusal: Refusal) -> str:
    if refusal.why == Why.NOT_THERE and refusal.field == "victim":
        return _("The table of sponsors has no %(code)s.") % refusal.data
    if refusal.why == Why.NOT_THERE:
        return _("The table of characters has no %(code)s.") % refusal.data
    if refusal.why == Why.CONFIRMED_LIE:
        return _("This lead is marked as confirmed, but by the other tables it is false.")
    return word_refusal(refusal)


def _misjudged(world: World, steps: list[Placed]) -> Iterator[tuple[int, str]]:
    """The rules judge a lead themselves, so a mark that differs shows a slip in some row."""
    for place, (_row, lead, _rank, true) in enumerate(steps):
        if isinstance(lead, AddLead) and true is not None:
            if true and not is_true(world, lead.faction, lead.what, lead.about, lead.value):
                yield place, _("This lead is marked as true, but by the other tables it is false.")
            elif not true and is_true(world, lead.faction, lead.what, lead.about, lead.value):
                yield place, _("This lead is marked as false, but by the other tables it is true.")


def _blame(steps: list[Placed], causes: dict[int, str], unread: set[str], findings: Findings) -> None:
    """Each row gets its first cause, unless it names somebody whose own row is bad."""
    blamed, missing = set(), unread - {""}
    for place, cause in sorted(causes.items()):
        row, step = steps[place].place, steps[place].step
        if row not in blamed and missing.isdisjoint(map(fold, texts_in(step.model_dump()))):
            findings.fault(row, cause)
        blamed.add(row)


def _check_whole(world: World, opening: World, entrants: list[Entrant], findings: Findings) -> None:
    # Bad rows are left out of the world, which may then fail these checks for that reason alone.
    if findings.faults:
        return
    for entrant in entrants:
        if not world.free(entrant.name):
            findings.fault(entrant.place, word_refusal(Refusal(Why.NOBODY_FREE, faction=entrant.name)))
    try:
        check_line_up([each.kind for each in entrants])
        check_growth(snapshot.dump(opening), snapshot.dump(world))
    except Refusal as refusal:
        findings.fault(Place(), word_refusal(refusal))
    except Refused as refused:
        findings.fault(Place(), word_problem(refused.problems[0]))


def _note_left_out(world: World, steps: list[Placed], causes: Collection[int], findings: Findings) -> None:
    for place, (row, step, _rank, _true) in enumerate(steps):
        if isinstance(step, AddCharacters) and step.code not in world.characters and place not in causes:
            findings.note_among(
                row, _("Rows of the dead who are left out, since no crime or lead names them:")
            )
