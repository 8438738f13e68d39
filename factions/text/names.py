"""All that a faction can name in an order."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from factions.advice.dossier import Dossier
from factions.rules.view import View
from factions.text.index import Index, Named, Role, Spelling
from factions.text.lexing import words_of
from gm.contract.matching import fold


@dataclass(frozen=True)
class Leads:
    """The codes and names that a faction has heard of."""

    victims: Sequence[str] = ()
    suspects: Sequence[str] = ()
    names: Sequence[str] = ()
    sponsors: Sequence[str] = ()

    @classmethod
    def of(cls, dossier: Dossier) -> "Leads":
        names = [claim.value for claim in dossier.claims if claim.what == "name"]
        # A name that was heard without a code is filed under itself.
        suspects = {file.title for file in dossier.files("suspect")}.difference(names)
        sponsors = [claim.value for claim in dossier.claims if claim.what == "sponsor"]
        return cls([file.title for file in dossier.files("crime")], sorted(suspects), names, sponsors)


class Names:
    def __init__(self, view: View, leads: Leads, labels: Mapping[str, str] | None = None) -> None:
        """`labels` are the player's own, by code."""
        self.view, self._labels = view, labels or {}
        self.members = {member.code: member for member in view.roster}
        self._named: dict[str, Named] = {}
        self._add(_known(view, leads))
        self._heard = set(self._named.values())
        # These are seldom meant, so that a part of one is more likely some other word.
        self._add([("name", (member.name for member in view.roster)), ("sponsor", view.sponsors)])
        self._named.setdefault(fold(view.name), Named(view.name))

    def _add(self, known: Iterable[tuple[Role, Iterable[str]]]) -> None:
        for role, texts in known:
            for text in filter(None, texts):
                self._named.setdefault(fold(text), Named(text)).roles.add(role)

    def exactly(self, typed: str) -> Named | None:
        return self._named.get(fold(typed))

    def having(self, role: Role) -> list[Named]:
        return [named for named in self._named.values() if role in named.roles and named in self._heard]

    def is_free(self, named: Named) -> bool:
        return "member" in named.roles and self.members[named.text].status == "free"

    @cached_property
    def index(self) -> Index:
        spelled = [Spelling(each, words_of(each.text), each in self._heard) for each in self._named.values()]
        labelled = ((self.exactly(code), label) for code, label in self._labels.items())
        spelled += (Spelling(each, words_of(label), True) for each, label in labelled if each)
        return Index(self.view.settings.classes, spelled)


def _known(view: View, leads: Leads) -> Iterable[tuple[Role, Iterable[str]]]:
    return (
        ("member", (member.code for member in view.roster)),
        ("captive", (captive.code for captive in view.captives)),
        ("faction", view.rivals),
        ("notebook", (notebook.id for notebook in view.notebooks)),
        ("suspect", leads.suspects),
        ("victim", leads.victims),
        ("sponsor", leads.sponsors),
        ("name", leads.names),
    )
