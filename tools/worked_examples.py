#!/usr/bin/env python3
"""Draws the pictures of docs/examples.md from its recipes: ./dev exec tools/worked_examples.py"""

import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import scenes
from PIL import Image

DOCS = Path(__file__).resolve().parents[1] / "docs"


def recipes_of(example: str) -> list[str]:
    """Those in the section that shows the picture of this name."""
    sections = (DOCS / "examples.md").read_text(encoding="utf-8").split("\n## ")
    (section,) = (each for each in sections if f"(examples/{example}.jpg)" in each)
    return re.findall(r"```\n(.*?)\n```", section, re.DOTALL)


def draw(example: str, pixels: scenes.Pixels, work: Path) -> None:
    """The source, and what each recipe makes of it."""
    kind = np.uint16 if pixels.shape[2] == 1 else np.uint8
    tiles = [work / f"{example}.png"]
    Image.fromarray(np.rint(pixels.squeeze() * np.iinfo(kind).max).astype(kind)).save(tiles[0])
    for index, recipe in enumerate(recipes_of(example)):
        subprocess.run(["tessera", "-o", work / str(index), recipe, tiles[0]], check=True)
        tiles.append(work / str(index) / tiles[0].name)
    layout = ["-tile", "x1", "-geometry", "+2+0", "-strip", "-quality", "80"]
    picture = DOCS / "examples" / f"{example}.jpg"
    subprocess.run(["magick", "montage", *tiles, *layout, picture], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        draw("landscape", scenes.landscape().pixels, Path(folder))
        draw("portrait", scenes.portrait().pixels, Path(folder))
        draw("microscope", scenes.microscope_frame().pixels, Path(folder))
        draw("texture", scenes.gravel(), Path(folder))
