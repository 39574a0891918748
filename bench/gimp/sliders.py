#!/usr/bin/env python3
"""Makes a table of the medians of what sliders.scm timed."""

import sys
from collections import defaultdict
from statistics import median


def main() -> None:
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for line in sys.stdin:
        label, microseconds = line.split("\t")
        slider, backend = label.split("|")
        times[slider][backend].append(int(microseconds) / 1000)
    backends = list(next(iter(times.values()), {}))
    print(f"| Slider, at 1920×1080 | {' | '.join(f'`{name}`' for name in backends)} |")
    print("|---|" + "--:|" * len(backends))
    for slider, row in times.items():
        print(f"| {slider} | {' | '.join(f'{median(row[name]):.0f}' for name in backends)} |")


if __name__ == "__main__":
    main()
