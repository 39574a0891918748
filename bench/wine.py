#!/usr/bin/env python3
"""wine.py LINUX-PROGRAM WINDOWS-PROGRAM [ARGUMENT...]: the CPU's rows, on both systems in turn.

The machine's speed drifts between the two tables. So a row whose times differ, either way, is run
again on both systems back to back, and the pair with the median ratio counts."""

import statistics
import subprocess
import sys

from runs import read_runs

PAIRS = 3
CLOSE = 1.1


def time_rows(program: list[str]) -> dict[str, float]:
    (run,) = read_runs(subprocess.check_output(program, encoding="utf-8"))
    return {row["Work"]: float(row["Tessera"].partition("±")[0]) for row in run.rows}


def main(linux: str, windows: str, *arguments: str) -> None:
    programs = [[linux, *arguments], ["wine", windows, *arguments]]
    tables = [time_rows(program) for program in programs]
    print("| Work | Linux | Wine | Ratio |\n|---|--:|--:|--:|")
    ratios = {}
    for work in tables[0]:
        times = [table[work] for table in tables]
        if max(times) > CLOSE * min(times):
            pairs = [
                [time_rows([*each, work + "$"])[work] for each in programs] for _ in range(PAIRS)
            ]
            times = sorted(pairs, key=lambda pair: pair[1] / pair[0])[PAIRS // 2]
        ratios[work] = times[1] / times[0]
        print(f"| {work} | {times[0]} | {times[1]} | {ratios[work]:.2f} |", flush=True)
    slowest = max(ratios, key=ratios.__getitem__)
    print(f"\nThe median of {len(ratios)} ratios is {statistics.median(ratios.values()):.2f}.")
    print(f"The highest is {ratios[slowest]:.2f}, for {slowest}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
