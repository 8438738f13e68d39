"""Rulings that come as JSON."""

from pydantic import ValidationError

from factions import store
from factions.rules import snapshot
from factions.rules.founding import Founding
from factions.rules.plan import Plan
from factions.rules.rulings.applying import RULING, AnyRuling, End, SetFaces, SetInitiative
from factions.rules.rulings.joining import Join
from factions.rules.rulings.own_names import ChangeList
from factions.rules.rulings.position import Position
from factions.rules.rulings.spelling import check_spelling
from gm.contract.rules import Json, Problem, Refused
from gm.models import Turn
from gm.registry import Api


def read(content: Json, turn: Turn) -> tuple[Json, Json | None]:
    try:
        ruling = RULING.validate_python(content)
    except ValidationError as error:
        # Pydantic begins each place with the ruling's kind.
        faults = ((each["loc"][1:] or ("do",), each["msg"]) for each in error.errors())
        raise Refused(*(Problem("malformed", path, {"detail": why}) for path, why in faults)) from None
    if isinstance(ruling, End):
        raise Refused(Problem("malformed", ("do",), {"detail": "Use the turn's route ending/"}))
    if isinstance(ruling, ChangeList):
        raise Refused(Problem("malformed", ("do",), {"detail": "Use the game's route lists/"}))
    if isinstance(ruling, Join):
        raise Refused(Problem("malformed", ("do",), {"detail": "Use the game's route newcomers/"}))
    if draft := turn.draft():
        check_spelling(content, snapshot.load(draft.snapshot, store.load(turn.game)))
    whole = ruling.model_dump(mode="json")
    if isinstance(ruling, SetFaces | SetInitiative | Position):
        return whole, {key: whole[key] for key in ("do", "key") if key in whole}
    return whole, None


API = Api("factions.api.urls", Plan | Founding, AnyRuling, read)
