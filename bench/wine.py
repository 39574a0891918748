#!/usr/bin/env python3
"""wine.py LINUX-PROGRAM WINDOWS-PROGRAM [ARGUMENT...]: the CPU's rows, on both systems in turn.

A row whose times differ, either way, is run again on both, and each system's best time counts."""

import re
import statistics
import subprocess
import sys

MOST_REPEATS = 5
CLOSE = 1.1
ROW = re.compile(r"^\| (.+?) +\| +([\d.]+) (?:±|once)", re.MULTILINE)


def time_rows(program: list[str]) -> dict[str, float]:
    table = subprocess.check_output(program, encoding="utf-8")
    return {work: float(time) for work, time in ROW.findall(table)}


def main(linux: str, windows: str, *arguments: str) -> None:
    programs = [[linux, *arguments], ["wine", windows, *arguments]]
    tables = [time_rows(program) for program in programs]
    print("| Work | Linux | Wine | Ratio |\n|---|--:|--:|--:|")
    ratios = {}
    for work in tables[0]:
        times = [table[work] for table in tables]
        for _ in range(MOST_REPEATS):
            if max(times) <= CLOSE * min(times):
                break
            again = [time_rows([*program, work + "$"])[work] for program in programs]
            times = list(map(min, times, again))
        ratios[work] = times[1] / times[0]
        print(f"| {work} | {times[0]} | {times[1]} | {ratios[work]:.2f} |", flush=True)
    slowest = max(ratios, key=ratios.__getitem__)
    print(f"\nThe median of {len(ratios)} ratios is {statistics.median(ratios.values()):.2f}.")
    print(f"The highest is {ratios[slowest]:.2f}, for {slowest}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
