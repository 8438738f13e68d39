"""Cutting a tree into trees that each fit a message. Markup comes after the cut, so none is broken."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

from gm.web.forum.tree import BLOCKS, Node

#: A longer word is cut, and a longer address is written out as text, so that any one atom fits a message.
_LONGEST = 100
_WORD = re.compile(rf"\S{{1,{_LONGEST}}} ?|\s")


class Seam(IntEnum):
    """What begins at a place. The higher it is, the better a cut there reads."""

    NOTHING = 0
    WORD = 1
    LISTED_LINE = 2
    LINE = 3
    SECTION = 4


@dataclass(frozen=True)
class Atom:
    #: The nodes around it, from the outermost. A break or a rule is the last of them, and has no text.
    path: tuple[Node, ...]
    text: str
    seam: Seam


def units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def split(tree: Node, fits: Callable[[Node], bool]) -> list[Node]:
    """Between sections, unless cutting between lines saves a message."""
    atoms = _Atoms(tree).found
    cutter = _Cutter(atoms, cache(lambda start, end: fits(_tree(atoms[start:end]))))
    spans = min((list(cutter.spans(best)) for best in (Seam.SECTION, Seam.LINE)), key=len)
    return [_tree(atoms[start:end]) for start, end in spans]


class _Atoms:
    def __init__(self, tree: Node) -> None:
        self.found: list[Atom] = []
        self.seam = Seam.SECTION
        #: A heading stays with what follows it.
        self.headed = False
        self._walk(tree, ())

    def _walk(self, node: Node, path: tuple[Node, ...]) -> None:
        for child in node.children:
            if isinstance(child, str):
                self._words(child, path)
            elif len(address := child.attrs.get("href") or "") > _LONGEST:
                self._walk(Node("", children=[*child.children, f" ({address})"]), path)
            else:
                self._element(child, (*path, child))

    def _element(self, node: Node, path: tuple[Node, ...]) -> None:
        if node.kind in BLOCKS:
            self.seam = max(self.seam, Seam.SECTION if node.kind == "heading" else Seam.LINE)
        if node.kind in ("br", "hr"):
            self._add(path, "")
        self._walk(node, path)
        if node.kind in (*BLOCKS, "br"):
            self.seam = max(self.seam, Seam.LINE)

    def _words(self, text: str, path: tuple[Node, ...]) -> None:
        listed = any(node.kind == "pre" for node in path)
        for word in _WORD.findall(text if listed else re.sub(r"[^\S\xa0]+", " ", text)):
            self._add(path, word)
            if word == "\n":
                self.seam = max(self.seam, Seam.LISTED_LINE)
            # A code of several words is in bold, and is kept whole.
            elif word.endswith(" ") and (not path or path[-1].kind in BLOCKS):
                self.seam = max(self.seam, Seam.WORD)

    def _add(self, path: tuple[Node, ...], text: str) -> None:
        if text.isspace():
            self.found.append(Atom(path, text, Seam.NOTHING))
            return
        self.found.append(Atom(path, text, Seam.NOTHING if self.headed else self.seam))
        self.seam, self.headed = Seam.NOTHING, any(node.kind == "heading" for node in path)


@dataclass(frozen=True)
class _Cutter:
    atoms: Sequence[Atom]
    #: Whether the atoms from one place up to another fit a message.
    fit: Callable[[int, int], bool]

    def spans(self, best: Seam) -> Iterator[tuple[int, int]]:
        start = 0
        while start < len(self.atoms):
            end = self._end(start, best)
            yield start, end
            start = end

    def _end(self, start: int, best: Seam) -> int:
        """A section, line or word is cut only if it would not fit a message of its own either."""
        furthest, last = self._furthest(start), len(self.atoms)
        for seam in range(best, Seam.NOTHING, -1) if furthest < last else ():
            before = self._first(range(furthest, start, -1), seam)
            after = self._first(range(furthest, last), seam) or last
            if before and self.fit(before, after):
                return before
        return furthest

    def _first(self, places: range, seam: int) -> int | None:
        return next((place for place in places if self.atoms[place].seam >= seam), None)

    def _furthest(self, start: int) -> int:
        # By doubling, so that the work depends on a message's length and not on the whole text's.
        reach, last = 256, len(self.atoms)
        while start + reach < last and self.fit(start, start + reach):
            reach *= 2
        ends = range(start + 2, min(start + reach, last) + 1)
        return start + 1 + bisect_left(ends, True, key=lambda end: not self.fit(start, end))


def _tree(atoms: Sequence[Atom]) -> Node:
    root, copies = Node("p"), dict[int, Node]()
    for atom in atoms:
        parent = root
        for node in atom.path:
            if id(node) not in copies:
                copies[id(node)] = Node(node.kind, node.attrs)
                parent.children.append(copies[id(node)])
            parent = copies[id(node)]
        parent.add_text(atom.text)
    return root
