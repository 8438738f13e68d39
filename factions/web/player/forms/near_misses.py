"""A form that asks before it takes a code or a name which is nearly one that the faction knows."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from typing import Any, NamedTuple

from django import forms

from factions.advice.near_misses import MOST_OFFERED, Known, Sort
from factions.advice.targets import Target
from gm.contract.matching import fold

_MEANT, _AS_TYPED = "meant_", "as_typed_"


class NearMiss(NamedTuple):
    field: str
    typed: str
    offers: list[str]


class AskingForm(forms.Form):
    """The answer comes as the button that was pressed: `meant_FIELD` or `as_typed_FIELD`."""

    def __init__(self, data: Mapping[str, Any] | None, **options: Any) -> None:
        super().__init__(None if data is None else _with_answers(data), **options)
        self.near_misses: list[NearMiss] = []

    @property
    def answered(self) -> dict[str, str]:
        """These go with the form each time that it comes back, so that nothing is asked twice."""
        return {
            name: self.data[name] for name in (_AS_TYPED + each for each in self.fields) if name in self.data
        }

    def asks(
        self, known: Known, sorts: Mapping[str, Sort], likely: Callable[[], Iterable[Target]] = tuple
    ) -> bool:
        """Whether a valid form must come back with a question. The `likely` targets are offered first."""
        for name, sort in sorts.items():
            typed = self.cleaned_data[name]
            settled = (self.data.get(_AS_TYPED + name, ""), self.initial.get(name, ""))
            if fold(typed) not in map(fold, settled) and (offers := known.offers(sort, typed)):
                first = {fold(target.text) for target in likely()}
                offers.sort(key=lambda each: fold(each) not in first)
                self.near_misses.append(NearMiss(name, typed, offers[:MOST_OFFERED]))
        return bool(self.near_misses)


def _with_answers(data: Mapping[str, Any]) -> Any:
    answered: Any = copy(data)
    for key in data:
        if key.startswith(_MEANT):
            name = key.removeprefix(_MEANT)
            answered[name] = answered[_AS_TYPED + name] = data[key]
    return answered
