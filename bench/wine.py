#!/usr/bin/env python3
"""wine.py LINUX-PROGRAM WINDOWS-PROGRAM [ARGUMENT...]: the CPU's rows, on both systems in turn."""

import re
import statistics
import subprocess
import sys

ROUNDS = 1
ROW = re.compile(r"^\| (.+?) +\| +([\d.]+) ±", re.MULTILINE)


def main(linux: str, windows: str, *arguments: str) -> None:
    best: dict[str, list[float]] = {}
    for _ in range(ROUNDS):
        for column, program in enumerate([[linux], ["wine", windows]]):
            table = subprocess.check_output([*program, *arguments], encoding="utf-8")
            for work, time in ROW.findall(table):
                times = best.setdefault(work, [float("inf")] * 2)
                times[column] = min(times[column], float(time))
    print("| Work | Linux | Wine | Ratio |\n|---|--:|--:|--:|")
    ratios = {work: times[1] / times[0] for work, times in best.items()}
    for work, times in best.items():
        print(f"| {work} | {times[0]} | {times[1]} | {ratios[work]:.2f} |")
    slowest = max(ratios, key=ratios.__getitem__)
    print(f"\nThe median of {len(ratios)} ratios is {statistics.median(ratios.values()):.2f}.")
    print(f"The highest is {ratios[slowest]:.2f}, for {slowest}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
