#!/usr/bin/env python3
"""How well denoise and deblur restore pictures, beside their peers: mean PSNR, and time.

A folder holds clean pictures, which are spoilt here, or pairs NAME_real and NAME_mean from a camera.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import Any

import gi
import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.ndimage import correlate

gi.require_version("Gegl", "0.4")
from gi.repository import Gegl  # noqa: E402

Picture = NDArray[Any]  # RGB, in bytes or floats
Method = Callable[[Picture], Picture]
OWN_PICTURES = "astronaut", "coffee", "chelsea"
SUFFIXES = ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".ppm"
CUT = 8  # from each side of a blurred picture, so that its border holds light from outside


@dataclass
class Task:
    name: str
    spoilt: list[Picture]
    truths: list[Picture]
    methods: dict[str, list[Method]]  # each with the settings that it may choose from


def as_floats(picture: Picture) -> Picture:
    return (picture / 255 if picture.dtype == np.uint8 else picture).astype(np.float32)


def as_bytes(picture: Picture) -> Picture:
    return np.round(np.clip(as_floats(picture), 0, 1) * 255).astype(np.uint8)


def psnr(picture: Picture, truth: Picture) -> float:
    error = np.mean((np.clip(as_floats(picture), 0, 1) - as_floats(truth)) ** 2)
    return float(-10 * np.log10(max(float(error), 1e-10)))


def operate(operation: str, picture: Picture, **properties: float | str) -> Picture:
    pixels = "R'G'B' u8" if picture.dtype == np.uint8 else "R'G'B' float"
    rect = Gegl.Rectangle.new(0, 0, picture.shape[1], picture.shape[0])
    source, result = (Gegl.Buffer.new(pixels, 0, 0, rect.width, rect.height) for _ in range(2))
    source.set(rect, pixels, picture.tobytes())
    graph = Gegl.Node()
    first, node, last = map(
        graph.create_child, ["gegl:buffer-source", operation, "gegl:write-buffer"]
    )
    first.set_property("buffer", source)
    last.set_property("buffer", result)
    for key, value in properties.items():
        if isinstance(value, str):
            choices = type(node.get_property(key))
            value = next(choices(n) for n in range(8) if choices(n).value_nick == value)
        node.set_property(key, value)
    first.link(node)
    node.link(last)
    last.blit_buffer(None, rect, 0, Gegl.AbyssPolicy.NONE)
    stored = result.get(rect, 1.0, pixels, Gegl.AbyssPolicy.NONE)
    return np.frombuffer(stored, picture.dtype).reshape(picture.shape)


def non_local_means(picture: Picture, strength: float) -> Picture:
    bgr = as_bytes(picture)[..., ::-1].copy()
    result: Picture = import_module("cv2").fastNlMeansDenoisingColored(
        bgr, None, strength, strength
    )
    return result[..., ::-1]


def denoisers(noise: float = 0, light: str = "perceptual") -> dict[str, list[Method]]:
    call = partial(operate, "tessera:denoise", noise=noise, light=light)
    return {quality: [partial(call, quality=quality)] for quality in ("best", "fast")}


def peers(sigmas: list[float]) -> dict[str, list[Method]]:
    return {
        "gegl:denoise-dct": [partial(operate, "gegl:denoise-dct", sigma=s) for s in sigmas],
        "OpenCV": [partial(non_local_means, strength=s / 2) for s in sigmas],
    }


def with_noise(pictures: list[Picture], sigma: float) -> list[Picture]:
    random = np.random.default_rng(1)
    return [as_floats(as_floats(p) + random.normal(0, sigma / 255, p.shape)) for p in pictures]


def blur_weights(blur: str, size: float) -> NDArray[np.float64]:
    x = np.arange(-CUT, CUT + 1)
    if blur == "gaussian":
        weights = np.exp(-np.add.outer(x**2, x**2) / (2 * size**2))
    elif blur == "disc":
        weights = np.clip(size + 0.5 - np.hypot.outer(x, x), 0, 1)
    else:
        along = (np.arange(1000) + 0.5) / 1000 * size - size / 2
        weights = np.maximum(1 - abs(np.subtract.outer(along, x)), 0).sum(0, keepdims=True)
    return np.asarray(weights / weights.sum())


def deblur_task(clean: list[Picture], blur: str, size: float, guesses: list[float]) -> Task:
    weights, inner = blur_weights(blur, size)[..., None], np.s_[CUT:-CUT, CUT:-CUT]
    blurred = with_noise([correlate(as_floats(p), weights)[inner] for p in clean], 1)
    call = partial(operate, "tessera:deblur", blur=blur, light="stored")
    methods: dict[str, list[Method]] = {
        f"size {size * guess:.3g}": [partial(call, size=size * guess)] for guess in guesses
    }
    return Task(f"{blur} {size}", [*map(as_bytes, blurred)], [p[inner] for p in clean], methods)


def tasks_of_clean(clean: list[Picture]) -> Iterator[Task]:
    for sigma in 15, 25, 50:
        noisy = with_noise(clean, sigma)
        methods = denoisers(sigma / 255, "stored") | peers([sigma * f for f in (0.6, 0.8, 1, 1.25)])
        yield Task(f"noise {sigma}, given", noisy, clean, methods)
        yield Task(f"noise {sigma}, measured", noisy, clean, denoisers(0, "stored"))
    yield Task("clean", clean, clean, denoisers())
    yield deblur_task(clean, "gaussian", 1.6, [1, 0.85, 1.15])
    yield deblur_task(clean, "disc", 4, [1])
    yield deblur_task(clean, "motion", 15, [1])


def read(path: Path) -> Picture:
    return np.asarray(Image.open(path).convert("RGB"))


def tasks_of(folder: Path | None) -> Iterator[Task]:
    if folder is None:
        own = Path(str(files("skimage")), "data")
        return tasks_of_clean([read(own / f"{name}.png") for name in OWN_PICTURES])
    paths = sorted(p for p in folder.iterdir() if p.suffix.lower() in SUFFIXES)
    if not paths:
        raise SystemExit(f"quality.py: {folder} has no pictures")
    if shots := [p for p in paths if p.stem.endswith("_real")]:
        truths = [read(p.with_stem(p.stem.removesuffix("real") + "mean")) for p in shots]
        methods = denoisers() | peers([6, 9, 13, 19])
        return iter([Task("camera", [*map(read, shots)], truths, methods)])
    return tasks_of_clean([*map(read, paths)])


def score(task: Task, settings: list[Method]) -> tuple[float, float]:
    """Mean PSNR and processor seconds for a megapixel, with the setting that suits some crops."""
    pairs = list(zip(task.spoilt, task.truths, strict=True))
    crops = [(spoilt[:128, :128], truth[:128, :128]) for spoilt, truth in pairs]
    method = settings[0]
    if len(settings) > 1:
        method = max(settings, key=lambda m: sum(psnr(m(spoilt), truth) for spoilt, truth in crops))
    began = time.process_time()
    results = [method(spoilt) for spoilt in task.spoilt]
    seconds = (time.process_time() - began) / sum(result[..., 0].size / 1e6 for result in results)
    return float(np.mean([*map(psnr, results, task.truths)])), seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="by default, some of scikit-image's")
    parser.add_argument("--only", default="", help="the tasks with this in their name")
    parser.add_argument("--no-peers", action="store_true")
    options = parser.parse_args()
    Gegl.config().props.application_license = "GPL3"  # or GEGL hides the operations
    Gegl.init(None)
    print(f"{'Task':20} {'Method':18} {'Before':>6} {'dB':>6} {'CPU s/MP':>9}")
    for task in tasks_of(options.folder):
        before = np.mean([*map(psnr, task.spoilt, task.truths)])
        for name, settings in task.methods.items():
            if options.only in task.name and not (options.no_peers and name in peers([])):
                after, seconds = score(task, settings)
                print(
                    f"{task.name:20} {name:18} {before:6.2f} {after:6.2f} {seconds:9.2f}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
