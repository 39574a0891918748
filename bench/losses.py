#!/usr/bin/env python3
"""Passes a benchmark's output on, and ends it with the rows in which a peer is ahead."""

import sys

from runs import read_runs


def main() -> None:
    log = ""
    for line in sys.stdin:
        print(line, end="", flush=True)
        log += line
    try:
        rows = [row for run in read_runs(log) for row in run.rows if row["Lead"]]
    except ValueError as error:
        sys.exit(f"losses: {error}")
    losses = [row for row in rows if float(row["Lead"].rstrip("×")) < 1]
    print(f"\nA peer is ahead in {len(losses)} of {len(rows)} rows.")
    for row in losses:
        print(f"  {row['Work']}: {row['Lead']}")


if __name__ == "__main__":
    main()
