"""Why a file is refused: a `Problem` whose path is the place in the file."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from gm.contract.rules import Problem, Refused

Place = tuple[str | int, ...]

#: The code for a game that may well be sound, but is more than the page and the API take.
TOO_LARGE = "too_large"
#: The code for a part on which our own code failed. The file may be at fault, or else that code is.
UNUSABLE = "unusable"
#: What data of the wrong shape can cause. Any other exception is ours alone, and is not caught.
_DATA_ERRORS = (
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    OverflowError,
    AssertionError,
    StopIteration,
)
_CODES = {"missing": "missing", "extra_forbidden": "unknown_field"}


def fault(code: str, /, *place: str | int, **data: Any) -> Refused:
    return Refused(Problem(code, place, data))


def require(holds: object, code: str, /, *place: str | int, **data: Any) -> None:
    if not holds:
        raise fault(code, *place, **data)


@contextmanager
def at(*place: str | int) -> Iterator[None]:
    """Name this part of the file in any refusal that comes of using it. Places nest."""
    try:
        yield
    except Refused as refused:
        inner = refused.problems[0]
        raise fault(inner.code, *place, *inner.path, **inner.data) from refused.__cause__
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        if most := first.get("ctx", {}).get("max_length"):
            raise fault("too_much", *place, *first["loc"], most=most) from None
        raise fault(_CODES.get(first["type"], "wrong"), *place, *first["loc"], detail=first["msg"]) from None
    except _DATA_ERRORS as error:
        raise fault(UNUSABLE, *place, detail=f"{type(error).__name__}: {error}") from error


def spell(place: Place) -> str:
    """A place in the file, as in `turns[3].drafts[0].log`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:40]}" for step in place)
    return "".join(steps).removeprefix(".")
