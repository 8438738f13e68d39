"""The codes, names or ids that a scenario brings in, matched the way orders match them (2.2)."""

from collections.abc import Iterator

from gm.contract.matching import fold
from gm.files.nodes import Node


class Register:
    def __init__(self, noun: str) -> None:
        self._noun = noun
        self._first: dict[str, Node] = {}

    def __iter__(self) -> Iterator[str]:
        return (node.label() for node in self._first.values())

    def add(self, node: Node) -> str:
        label = node.label()
        if first := self._first.get(fold(label)):
            raise node.fault(f'the {self._noun} "{label}" is already used at {first.place}')
        self._first[fold(label)] = node
        return label

    def find(self, node: Node) -> str | None:
        """The spelling under which the node's label was added, if it was."""
        first = self._first.get(fold(node.label()))
        return first.label() if first else None

    def find_or_add(self, node: Node) -> str:
        return self.find(node) or self.add(node)

    def known(self, node: Node) -> str:
        if label := self.find(node):
            return label
        raise node.fault(f'there is no {self._noun} "{node.label()}"')
