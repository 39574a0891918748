"""The pictures of docs/examples.md, with what is known to be in them. Values run from 0 to 1."""

from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.float64]
Mask = NDArray[np.bool_]
HEIGHT, WIDTH = 300, 400
Y, X = np.mgrid[:HEIGHT, :WIDTH]


def blurred(plane: Pixels, sigma: float) -> Pixels:
    """As if it tiled."""
    frequency = np.hypot.outer(np.fft.fftfreq(HEIGHT), np.fft.rfftfreq(WIDTH))
    return np.fft.irfft2(np.fft.rfft2(plane) * np.exp(-2 * (np.pi * sigma * frequency) ** 2))


def mottle(seed: int, *sizes: float) -> Pixels:
    """Noise of these sizes, with a standard deviation of 1."""
    random = np.random.default_rng(seed)
    total = sum(size**1.25 * blurred(random.normal(size=X.shape), size) for size in sizes)
    return np.asarray(total / np.std(total))


def photograph(name: str, box: tuple[int, int, int, int]) -> Pixels:
    with (files("skimage") / "data" / name).open("rb") as file:
        part = Image.open(file).resize((WIDTH, HEIGHT), Image.Resampling.LANCZOS, box)
    return np.asarray(np.atleast_3d(np.asarray(part)) / 255, np.float64)


class Landscape(NamedTuple):
    pixels: Pixels
    below_skyline: Pixels  # by how many rows


def landscape() -> Landscape:
    """Hazy hills under a bright sky."""
    clouds = 0.5 + 0.5 * np.tanh(mottle(1, 2, 4, 8, 16)[Y, X // 2])
    pixels = np.array([0.76, 0.83, 0.92]) + clouds[..., None] * [0.14, 0.08, 0.01]
    hills = {120: [0.33, 0.39, 0.46], 185: [0.23, 0.3, 0.29], 245: [0.15, 0.2, 0.12]}
    depths = [Y - top - 14 * mottle(top, 12, 30)[0] - mottle(top, 1, 3)[9] for top in hills]
    for (top, colour), depth in zip(hills.items(), depths, strict=True):
        ground = colour + 0.02 * mottle(top + 1, 0.6, 1, 2, 4, 8)[..., None]
        pixels += np.clip(depth, 0, 1)[..., None] * (ground - pixels)
    return Landscape(pixels, depths[0])


class Portrait(NamedTuple):
    pixels: Pixels
    pores: Pixels
    blotches: Pixels


def portrait() -> Portrait:
    """Eileen Collins, by NASA. The photograph is too small to show skin, so that is added."""
    face = photograph("astronaut.png", (157, 74, 293, 176))
    is_skin = (face[..., 1] > 0.6) & (np.hypot((X - 198) / 125, (Y - 130) / 175) < 1)
    skin = blurred(is_skin.astype(float), 3) ** 4
    pores, blotches = 0.012 * skin * mottle(1, 0.5), 0.02 * skin * mottle(2, 3)
    pixels = face + pores[..., None] + blotches[..., None] * [0.6, 1, 1]
    return Portrait(np.clip(pixels, 0, 1), pores, blotches)


class Frame(NamedTuple):
    pixels: Pixels
    hot: Mask
    to_fibre: Pixels  # the distance to the middle of the nearest


def microscope_frame() -> Frame:
    """Fibres on an uneven glow, with photon noise and 150 hot pixels."""
    random = np.random.default_rng(3)
    light = 0.06 + 0.4 * np.exp(-(np.hypot(X - 290, Y - 90) ** 2) / (2 * 130**2))
    distances = []
    for width in np.linspace(1.2, 3, 7):
        radius, angle = random.uniform(250, 700), random.uniform(0, 2 * np.pi)
        x, y = random.uniform(0.2, 0.8, 2) * [WIDTH, HEIGHT]
        to_centre = np.hypot(X - x - radius * np.cos(angle), Y - y - radius * np.sin(angle))
        distances.append(np.abs(to_centre - radius))
        light += 0.14 * np.exp(-((distances[-1] / width) ** 2) / 2)
    pixels = random.poisson(light * 8000) / 8000
    hot = np.zeros(X.shape, bool)
    hot.flat[random.choice(hot.size, 150, replace=False)] = True
    return Frame(np.where(hot, 1, pixels)[..., None], hot, np.min(distances, axis=0))


def gravel() -> Pixels:
    """From CC0Textures. Its stones are bright, and the gaps between them dark."""
    return photograph("gravel.png", (0, 0, WIDTH, HEIGHT)).repeat(3, axis=2)
