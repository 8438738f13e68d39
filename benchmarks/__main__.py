"""Prints a table against the targets, and then the figures as one line of JSON."""

import json
import sys
from argparse import ArgumentParser

from benchmarks import burst
from benchmarks.figure import Figure
from benchmarks.site import site

#: At most so many of that other figure, or of its own unit.
TARGETS: dict[str, tuple[float, str] | None] = {
    "bare_page_ms": None,
    "turn_ms": (20, "bare_page_ms"),
    "turn_queries": (25, ""),
    "turn_10x_ms": (10, "turn_ms"),
    "order_us": None,
    "read_ms": (500, ""),
    "rss_mb": (200, ""),
    "slowest_page_ms": (15, "bare_page_ms"),
    "first_visit_ms": None,
    "save_order_ms": (9, "bare_page_ms"),
    "burst_s": (0.5 * burst.GAMES / 1000, "turn_ms"),
}


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("keys", nargs="*", help=f"measure only these, of: {' '.join(TARGETS)}")
    wanted = set(parser.parse_args().keys or TARGETS)
    if unknown := wanted - TARGETS.keys():
        parser.error(f"there is no such figure: {' '.join(sorted(unknown))}")
    for key, target in reversed(TARGETS.items()):
        if key in wanted and target and target[1]:
            wanted.add(target[1])
    figures = _measure([key for key in TARGETS if key in wanted])
    values = {key: round(figure.value, 2) for key, figure in figures.items()}
    for key, figure in figures.items():
        print(f"{key:16}{values[key]:8g}  {_verdict(key, figures):52}{figure.note}".rstrip())
    print(json.dumps(values))


def _measure(keys: list[str]) -> dict[str, Figure]:
    figures = {}
    if "burst_s" in keys:
        print("Measuring burst_s", file=sys.stderr)
        figures["burst_s"] = Figure(burst.measure())
    if rest := sorted(set(keys) - figures.keys(), key=lambda key: (key == "bare_page_ms", keys.index(key))):
        with site():
            from benchmarks.measures import Bench

            bench = Bench()
            for key in rest:
                print(f"Measuring {key}", file=sys.stderr)
                figures[key] = bench.measure(key)
    return {key: figures[key] for key in keys}


def _verdict(key: str, figures: dict[str, Figure]) -> str:
    if (target := TARGETS[key]) is None:
        return ""
    most, unit = target
    sizes = {name: each.value for name, each in figures.items()} | {"bare_page_ms": figures[key].bare}
    size = sizes.get(unit, 1)
    ratio = figures[key].value / size
    measured = f"{ratio:.3g} x {unit} of {size:.3g}, " if unit else ""
    return f"{'met' if ratio <= most else 'MISSED':8}{measured}at most {most}"


if __name__ == "__main__":
    main()
