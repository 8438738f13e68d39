"""What import-linter cannot say of the layout."""

import ast
from graphlib import TopologicalSorter

from tests.support.paths import ROOT


def imports(*packages):
    """By module, those that it imports anywhere, also for types alone."""
    paths = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for package in packages
        for path in (ROOT / package).rglob("*.py")
    }

    def of(path):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                named = (f"{node.module}.{each.name}" for each in node.names)
                yield from (name if name in paths else node.module for name in named)

    return {name: set(of(path)) for name, path in paths.items()}


def test_no_imports_run_in_a_circle():
    graph = imports("dice", "gm", "factions", "mafia")
    assert set(TopologicalSorter(graph).static_order()) >= graph.keys()


def test_tests_share_code_through_support_alone():
    used = {each for its in imports("tests", "benchmarks").values() for each in its}
    assert {
        each for each in used if each.startswith("tests.") and not each.startswith("tests.support")
    } == set()
    assert not any(each.startswith("benchmarks") for its in imports("tests").values() for each in its)
