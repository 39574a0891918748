"""Reads what the benchmarks print."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

Row = dict[str, str]  # cells by their column's head
LIBRARIES = ("npp", "cufft", "cvcuda")  # how the names of NVIDIA's peers begin


@dataclass
class Run:
    benchmark: str
    size: tuple[int, int]
    machine: str  # empty if the log does not say
    setting: str  # what the benchmark's own heading adds to that
    rows: list[Row] = field(default_factory=list)


def fields(pattern: str, line: str) -> tuple[str, ...]:
    found = re.match(pattern, line)
    if not found:
        raise ValueError(f"this row is cut short, or its format is new: {line}")
    return found.groups("")


def lead(ratios: list[str]) -> str:
    """Over the fastest peer."""
    if not ratios:
        return ""
    least = min(float(ratio.rstrip("x")) for ratio in ratios)
    return f"{least:.{1 if least < 100 else 0}f}×"


def cpu_row(line: str) -> Row | None:
    if not line.startswith("| ") or line.startswith("| Work "):
        return None
    if "differs by" in line:
        raise ValueError(f"a peer did other work: {line}")
    cells = fields(r"\|" + r" *([^|]*?) *\|" * 8, line.replace(" ± ", "±").replace(" once", ""))
    work, own, memory, copy, opencv, over_opencv, vips, over_vips = cells
    return {
        "Work": work,
        "Tessera": own,
        "MB": memory,
        "Copy": copy,
        "OpenCV": opencv,
        "libvips": vips,
        "Lead": lead([ratio for ratio in (over_opencv, over_vips) if ratio]),
    }


def gpu_row(line: str) -> Row | None:
    if " ms +-" not in line:
        return None
    work, own, trip, memory, first = fields(
        r"(.+?) +([\d.]+) ms \+-.*\| trip +(\S+) ms, +(\d+) MB, first ([\d.]+)", line
    )
    peers = re.findall(r"; (\w+) ([\d.]+) \(([\d.]+)x", line)

    def fastest(prefix: str | tuple[str, ...]) -> str:
        return min((ms for name, ms, _ in peers if name.startswith(prefix)), key=float, default="")

    return {
        "Work": work,
        "Kernels": own,
        "Copy": fastest("copy"),
        "Plain": fastest("plain"),
        "NPP or cuFFT": fastest(("npp", "cufft")),
        "CV-CUDA": fastest("cvcuda"),
        "Lead": lead([ratio for name, _, ratio in peers if name.startswith(LIBRARIES)]),
        "With transfers": trip,
        "First": first,
        "MB": memory,
    }


def gimp_row(line: str) -> Row | None:
    if not line.endswith(" MB"):
        return None
    cells = fields(r"(.+?)" + r" +(?:-|([\d.]+[*x]?))" * 7 + r" +[a-z].* ([\d.]+) MB", line)
    work, auto, cpu, cuda, peer, copy, ratio, _, memory = cells
    return {
        "Work": work,
        "Tessera": auto,
        "MB": memory,
        "`cpu`": cpu,
        "`cuda`": cuda,
        "Copy": copy,
        "GIMP": peer.replace("*", "†"),
        "Lead": lead([ratio] if ratio else []),
    }


SIZE = r"(?P<width>\d+)x(?P<height>\d+)"
HEADINGS = {
    "cpu": rf"{SIZE}, (?P<setting>.+ threads)\. Median",
    "gpu": rf"(?P<setting>.+), {SIZE}: kernels alone",
    "gimp": rf"{SIZE}, (?P<setting>GIMP .+)",
}
READERS: dict[str, Callable[[str], Row | None]] = {"cpu": cpu_row, "gpu": gpu_row, "gimp": gimp_row}


def run_headed_by(line: str, machine: str) -> Run | None:
    for benchmark, heading in HEADINGS.items():
        if found := re.match(heading, line):
            size = int(found["width"]), int(found["height"])
            return Run(benchmark, size, machine, found["setting"])
    return None


def read_runs(log: str) -> list[Run]:
    """A log may hold several runs among other output, as that of tools/gpu-check does."""
    machine, runs, current = "", [], None
    for line in map(str.rstrip, log.splitlines()):
        if line.startswith("Machine: "):
            machine = line.removeprefix("Machine: ")
        elif line.startswith("== "):
            current = None
        elif begun := run_headed_by(line, machine):
            runs.append(current := begun)
        elif current and (row := READERS[current.benchmark](line)):
            current.rows.append(row)
    return [run for run in runs if run.rows]
