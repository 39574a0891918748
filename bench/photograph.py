#!/usr/bin/env python3
"""photograph.py FILE: writes the benchmarks' picture as 2048 rows of 2048 RGB bytes.

It is NASA's public-domain portrait of Eileen Collins, from scikit-image, enlarged four times.
"""

import sys
from pathlib import Path

from PIL import Image
from skimage import data

enlarged = Image.fromarray(data.astronaut()).resize((2048, 2048), Image.Resampling.LANCZOS)
Path(sys.argv[1]).write_bytes(enlarged.tobytes())
