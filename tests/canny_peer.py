"""Canny against scikit-image's, on photographs. Takes the path of the GEGL module."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from skimage import data, feature, io

SOBEL_DIVISOR = 4  # which scikit-image leaves out


def tessera_edges(photograph, sigma, low, high):
    with tempfile.TemporaryDirectory() as work:
        source, result = Path(work, "source.png"), Path(work, "result.png")
        modules = Path(work, "gegl-0.4", "plug-ins")
        modules.mkdir(parents=True)
        (modules / "tessera.so").symlink_to(Path(sys.argv[1]).resolve())
        io.imsave(source, photograph)
        settings = [f"sigma={sigma}", f"low={low}", f"high={high}"]
        subprocess.run(
            ["gegl", source, "-o", result, "--", "tessera:canny", *settings],
            env={**os.environ, "XDG_DATA_HOME": work},
            check=True,
        )
        return np.atleast_3d(io.imread(result))[..., 0] > 0


def check(name, sigma, low, high):
    photograph = getattr(data, name)()
    luma = photograph / 255
    if luma.ndim == 3:
        luma = luma @ [0.2126, 0.7152, 0.0722]
    inner = np.s_[2:-2, 2:-2]  # scikit-image finds no edges at the border
    ours = tessera_edges(photograph, sigma, low, high)[inner]
    thresholds = SOBEL_DIVISOR * low, SOBEL_DIVISOR * high
    theirs = feature.canny(luma, sigma, *thresholds, mode="nearest")[inner]
    agreement = (ours & theirs).sum() / (ours | theirs).sum()
    print(f"{name}: {agreement:.2%} of {theirs.sum()} edge pixels are the very same")
    assert agreement > 0.98


check("astronaut", 1.4, 0.04, 0.1)
check("camera", 3, 0.02, 0.06)
check("coffee", 1, 0.05, 0.2)
