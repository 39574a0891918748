"""denoise and deblur on photographs, by the quality benchmark. Takes the path of the GEGL module."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from skimage import data, io

# A fifth of a decibel under what is reached.
LEAST_PSNR = {
    "noise 15, given best": 34.8,
    "noise 15, measured fast": 34.0,
    "noise 50, given fast": 28.0,
    "noise 50, measured best": 29.0,
    "clean best": 43.9,
    "gaussian 1.6 size 1.6": 30.6,
    "gaussian 1.6 size 1.84": 28.3,
    "disc 4 size 4": 30.8,
    "motion 15 size 15": 30.8,
}

with tempfile.TemporaryDirectory() as work:
    modules = Path(work, "gegl-0.4", "plug-ins")
    modules.mkdir(parents=True)
    (modules / "tessera.so").symlink_to(Path(sys.argv[1]).resolve())
    io.imsave(Path(work, "astronaut.png"), data.astronaut()[20:276, 100:356])
    io.imsave(Path(work, "coffee.png"), data.coffee()[60:316, 200:456])
    table = subprocess.check_output(
        [sys.executable, Path(__file__).parents[1] / "bench/quality.py", "--no-peers", work],
        env={**os.environ, "XDG_DATA_HOME": work},
        text=True,
    )
print(table)
rows = [line.split() for line in table.splitlines()[1:]]
reached = {" ".join(row[:-3]): float(row[-2]) for row in rows}
missed = {task: reached[task] for task, least in LEAST_PSNR.items() if not reached[task] >= least}
assert not missed, missed
