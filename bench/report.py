#!/usr/bin/env python3
"""Rewrites those tables of docs/performance*.md that the logs have figures for, and the chart."""

import argparse
import math
import re
import sys
from pathlib import Path

import chart
from runs import Row, Run, read_runs

PAGES = ("performance.md", "performance-kernels.md")
USUAL_SIZE = (6000, 4000)
SCALED_COLUMNS = ("Tessera", "GIMP", "Kernels", "With transfers", "MB")


def table_name(run: Run) -> str:
    name = run.benchmark
    if name == "gimp" and "," in run.setting:  # a card follows GIMP's version
        name += " with a GPU"
    if run.size != USUAL_SIZE:
        return f"{name} at other sizes"
    if name == "cpu" and not any(row["Lead"] for row in run.rows):
        return "cpu without peers"
    return name


def rows_at_other_sizes(runs: list[Run]) -> list[Row]:
    rows = {
        (row["Work"], run.size): {"Work": row["Work"], "MP": f"{math.prod(run.size) / 1e6:.3g}"}
        | {head: row[head] for head in SCALED_COLUMNS if head in row}
        for run in runs
        for row in run.rows
        if not row["Work"].startswith("first call")
    }
    return sorted(rows.values(), key=lambda row: (row["Work"], float(row["MP"])))


def markdown(rows: list[Row]) -> str:
    heads = [head for head in rows[0] if any(row[head] for row in rows)]
    body = [[row[head] for head in heads] for row in rows]
    lines = [f"| {' | '.join(cells)} |\n" for cells in [heads, *body]]
    return lines[0] + "|---|" + "--:|" * (len(heads) - 1) + "\n" + "".join(lines[1:])


def table(runs: list[Run]) -> tuple[str, list[Row]]:
    """The hardware and the rows. Of the same work at the same size, the last run counts."""
    last = runs[-1]
    if not last.machine:
        raise ValueError(f'the {last.benchmark} log lacks the "Machine: " line of bench/machine')
    if any((run.machine, run.setting) != (last.machine, last.setting) for run in runs):
        raise ValueError(f"the runs for the table of {table_name(last)} differ in their hardware")
    rows = last.rows if last.size == USUAL_SIZE else rows_at_other_sizes(runs)
    return f"{last.machine}; {last.setting}", rows


def replace_table(pages: dict[Path, str], name: str, runs: list[Run]) -> str:
    """Returns what it did."""
    for path, page in pages.items():
        if old := re.search(rf"<!-- table of {name} -->\n(.*?)<!-- end -->", page, re.DOTALL):
            hardware, rows = table(runs)
            new = f"{hardware}.\n\n{markdown(rows)}"
            pages[path] = page[: old.start(1)] + new + page[old.end(1) :]
            old_rows = re.findall(r"^\| (?!Work )", old[1], re.MULTILINE)
            return f"{len(rows)} rows in place of {len(old_rows)}"
    return "left out, as no page has such a table"


def runs_in(log: Path) -> list[Run]:
    runs = read_runs(log.read_text(encoding="utf-8", errors="replace"))
    if not runs:
        raise ValueError(f"{log} holds no benchmark's figures")
    return runs


def refresh(docs: Path, runs: list[Run]) -> None:
    pages = {docs / name: (docs / name).read_text(encoding="utf-8") for name in PAGES}
    for name in dict.fromkeys(map(table_name, runs)):
        its_runs = [run for run in runs if table_name(run) == name]
        print(f"{name}: {replace_table(pages, name, its_runs)}")
    pages[docs / "performance.svg"] = chart.draw("".join(pages.values()))
    for path, text in pages.items():
        path.write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="*", type=Path, help="output of ./dev bench or gpu-check")
    parser.add_argument("--docs", type=Path, default=Path(__file__).resolve().parents[1] / "docs")
    options = parser.parse_args()
    try:
        refresh(options.docs, [run for log in options.logs for run in runs_in(log)])
    except (OSError, ValueError) as error:
        sys.exit(f"report: {error}")


if __name__ == "__main__":
    main()
