"""What must be so, by the rules, given all that a faction was told. Hearsay proves nothing."""

from collections.abc import Container, Iterator, Sequence

from factions.advice.statements import Statement
from gm.contract.matching import fold

#: What shows, once it is confirmed, that a character has or had the code that it is about.
_OF_A_CHARACTER = ("name", "faction", "class", "suspect", "met", "dead")


def deduced(statements: Sequence[Statement], suspects: Container[str]) -> list[Statement]:
    """What follows from the statements, given by turn. `suspects` are the folded codes that have a file."""
    answers = _answers(statements)
    found = [*_names_that_killed(statements, answers), *_deaths(statements, suspects)]
    return [*found, *_real_culprits([*statements, *found], answers)]


def _answers(statements: Sequence[Statement]) -> list[Statement]:
    """The statements that are true or else name what nobody has (9.3, 9.4).

    A lie of the GM's may name somebody real, and the same question then brings it again (9.6).
    """
    doubtful = {each.key for each in statements if (each.source, each.grade) == ("gm", "unconfirmed")}
    return [
        each
        for each in statements
        if each.grade == "confirmed" or (each.grade == "unconfirmed" and each.key not in doubtful)
    ]


def _names_that_killed(statements: Sequence[Statement], answers: Sequence[Statement]) -> Iterator[Statement]:
    killed = {fold(each.value): each for each in statements if each.what == "name_killed"}
    for answer in answers:
        if answer.what == "name" and (writing := killed.get(fold(answer.value))):
            if answer.grade != "confirmed":
                yield writing._replace(what="name", about=answer.about, value=answer.value)
            yield writing._replace(what="dead", about=answer.about, value="")


def _deaths(statements: Sequence[Statement], suspects: Container[str]) -> Iterator[Statement]:
    yield from (
        each._replace(what="dead")
        for each in statements
        if each.what == "murder" and each.grade != "hearsay" and fold(each.about) in suspects
    )
    # A faction that is out has nobody left (10.1).
    out = {each.about: each for each in statements if each.what == "dropped_out"}
    sides = {
        fold(each.about): each for each in statements if (each.what, each.grade) == ("faction", "confirmed")
    }
    for side in sides.values():
        if news := out.get(side.value):
            yield news._replace(what="dead", about=side.about)


def _real_culprits(statements: Sequence[Statement], answers: Sequence[Statement]) -> Iterator[Statement]:
    """An inquest's lie is a code that nobody has, so an answer whose code proves to exist was true."""
    real: dict[str, int] = {}
    for each in statements:
        if each.grade == "confirmed" and each.what in (*_OF_A_CHARACTER, "culprit"):
            code = fold(each.value if each.what == "culprit" else each.about)
            real[code] = min(each.turn, real.get(code, each.turn))
    settled = {each.key for each in answers if each.grade == "confirmed"}
    for answer in answers:
        if answer.source == "inquest" and answer.key not in settled and fold(answer.value) in real:
            settled.add(answer.key)
            turn = max(answer.turn, real[fold(answer.value)])
            yield answer._replace(turn=turn, source="deduction", grade="confirmed")
