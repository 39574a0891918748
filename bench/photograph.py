#!/usr/bin/env python3
"""photograph.py FILE: writes the benchmarks' picture as a PPM of 2048 by 2048 pixels.

It is NASA's public-domain portrait of Eileen Collins, from scikit-image, enlarged four times.
"""

import sys
from importlib.resources import files

from PIL import Image

with (files("skimage") / "data" / "astronaut.png").open("rb") as file:
    Image.open(file).resize((2048, 2048), Image.Resampling.LANCZOS).save(sys.argv[1], "PPM")
