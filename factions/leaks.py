from collections.abc import Mapping, Sequence

from gm.models import Draft


def leaks(draft: Draft, texts: Mapping[int, Sequence[str]]) -> dict[int, list[list[str]]]:
    raise NotImplementedError
