"""Prints the timings as Markdown."""

import statistics
from collections.abc import Iterable

from programs import SCENES, Figures

# A figure that no program prints gets no table.
FIGURES = ["record_ms", "submit_ms", "frame_ms", "draw_calls"]
COMPARED = {"record_ms": "recording", "frame_ms": "whole frame"}
ABSENT = "–"

# For one scene, each program's runs by its name.
Runs = dict[str, list[Figures]]


def median(runs: list[Figures], figure: str) -> float:
    return statistics.median(figures[figure] for figures in runs)


def best_peer(runs: Runs, peers: list[str], figure: str) -> str:
    return min((name for name in peers if name in runs), key=lambda name: median(runs[name], figure))


def rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.95 else f"{value:.3g}"


def print_table(heading: list[str], rows: Iterable[list[str]]) -> None:
    print()
    for row in [heading, ["---"] * len(heading), *rows]:
        print(f"| {' | '.join(row)} |")


def summary_cells(runs: Runs, ours: list[str], peers: list[str], figure: str) -> list[str]:
    best = best_peer(runs, peers, figure)
    theirs = median(runs[best], figure)
    # Figures are printed to a microsecond, so a smaller one counts as that.
    ratio = theirs / max(median(runs[ours[0]], figure), 0.001)
    own = [rounded(median(runs[name], figure)) if name in runs else ABSENT for name in ours]
    return [*own, f"{rounded(theirs)} ({best})", f"**{rounded(ratio)}**"]


def print_summary(results: dict[str, Runs], ours: list[str], peers: list[str]) -> None:
    """The ratios are those of the first of `ours`."""
    heading = ["scene"]
    for title in COMPARED.values():
        heading += [f"{title}, ms: {ours[0]}", *ours[1:], "best peer", "times as fast"]
    rows = [
        [f"`{scene}`: {SCENES[scene]}"]
        + [cell for figure in COMPARED for cell in summary_cells(runs, ours, peers, figure)]
        for scene, runs in results.items()
    ]
    print_table(heading, rows)


def print_details(results: dict[str, Runs], names: list[str], rounds: int) -> None:
    def cell(runs: list[Figures], figure: str) -> str:
        if not runs or figure not in runs[0]:
            return ABSENT
        return rounded(median(runs, figure)) + (" †" if len(runs) < rounds else "")

    for figure in FIGURES:
        rows = [[name, *(cell(runs.get(name, []), figure) for runs in results.values())] for name in names]
        rows = [row for row in rows if set(row[1:]) != {ABSENT}]
        if rows:
            print_table([f"`{figure}`", *(f"`{scene}`" for scene in results)], rows)
    print(f"\nRounds: {rounds}, of which each figure is the median.")
    if any(len(own) < rounds for runs in results.values() for own in runs.values()):
        print("† From fewer rounds, since it was far behind the best peer in both recording and the whole frame.")
