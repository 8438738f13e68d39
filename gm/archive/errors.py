"""Why a file is refused: a `Problem` whose path is the place in the file."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from gm.contract.rules import Problem, Refused

Place = tuple[str | int, ...]

#: The code for a game that may well be sound, but is more than the page and the API take.
TOO_LARGE = "too_large"
_CODES = {"missing": "missing", "extra_forbidden": "unknown_field"}


def fault(code: str, /, *place: str | int, **data: Any) -> Refused:
    return Refused(Problem(code, place, data))


def require(holds: object, code: str, /, *place: str | int, **data: Any) -> None:
    if not holds:
        raise fault(code, *place, **data)


@contextmanager
def at(*place: str | int) -> Iterator[None]:
    """Blame this part of the file for whatever goes wrong in using it. Places nest."""
    try:
        yield
    except Refused as refused:
        inner = refused.problems[0]
        raise fault(inner.code, *place, *inner.path, **inner.data) from None
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        if most := first.get("ctx", {}).get("max_length"):
            raise fault("too_much", *place, *first["loc"], most=most) from None
        raise fault(_CODES.get(first["type"], "wrong"), *place, *first["loc"], detail=first["msg"]) from None
    except KeyError as error:
        raise fault("absent", *place, value=error.args[0]) from error
    except Exception as error:
        raise fault("wrong", *place, detail=str(error) or type(error).__name__) from error


def spell(place: Place) -> str:
    """As in `turns[3].drafts[0].log`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:40]}" for step in place)
    return "".join(steps).removeprefix(".")
