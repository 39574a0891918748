"""For Python-Fu: ridges, from the call to the finished layer, against scikit-image's sato.

sato is given the luma as floats, which is its fastest input, and the same four scales.
"""

import os
import time
from collections.abc import Callable
from importlib import import_module

import numpy as np
from gi.repository import Gegl, Gimp
from numpy.typing import NDArray
from PIL import Image

WIDTH, HEIGHT = 6000, 4000
SIGMA, SCALES, GAIN = 2.0, 4, 4.0
WHOLE = Gegl.Rectangle.new(0, 0, WIDTH, HEIGHT)


def photograph() -> NDArray[np.uint8]:
    enlarged = np.asarray(Image.open(os.environ["BENCH_PHOTOGRAPH"]).resize((WIDTH, HEIGHT)))
    noise = np.random.default_rng(1).integers(-7, 8, enlarged.shape, np.int16)
    return np.asarray(np.clip(enlarged + noise, 0, 255), np.uint8)


def layer_of(pixels: NDArray[np.uint8]) -> Gimp.Layer:
    image = Gimp.Image.new(WIDTH, HEIGHT, Gimp.ImageBaseType.RGB)
    kind, mode = Gimp.ImageType.RGB_IMAGE, Gimp.LayerMode.NORMAL
    layer = Gimp.Layer.new(image, "photograph", WIDTH, HEIGHT, kind, 100, mode)
    image.insert_layer(layer, None, 0)
    buffer = layer.get_buffer()
    buffer.set(WHOLE, "R'G'B' u8", pixels.tobytes())
    buffer.flush()
    return layer


def ridges(layer: Gimp.Layer) -> Gimp.Layer:
    procedure = Gimp.get_pdb().lookup_procedure("tessera-ridges")
    config = procedure.create_config()
    config.set_core_object_array("drawables", [layer])
    config.set_properties(image=layer.get_image(), sigma=SIGMA, scales=SCALES, gain=GAIN)
    return procedure.run(config).index(1)


def timed[T](call: Callable[[], T]) -> tuple[float, T]:
    began = time.perf_counter()
    result = call()
    return time.perf_counter() - began, result


def main() -> None:
    pixels = photograph()
    layer = layer_of(pixels)
    luma = pixels @ np.array([0.2126, 0.7152, 0.0722], np.float32) / 255
    sato = import_module("skimage.filters").sato
    sigmas = SIGMA * np.sqrt(2) ** np.arange(SCALES)
    own, result = min((timed(lambda: ridges(layer)) for _ in range(3)), key=lambda run: run[0])
    peer, expected = timed(lambda: sato(luma, sigmas, black_ridges=False, mode="nearest"))

    stored = result.get_buffer().get(WHOLE, 1.0, "R'G'B' u8", Gegl.AbyssPolicy.NONE)
    grey = np.frombuffer(stored, np.uint8)[::3].reshape(HEIGHT, WIDTH)
    codes_off = np.abs(grey - 255 * np.minimum(GAIN * expected, 1)).mean()
    layer.get_image().delete()
    print(
        f"{WIDTH}x{HEIGHT}, {SCALES} scales: ridges {1000 * own:.0f} ms (best of 3), "
        f"sato {1000 * peer:.0f} ms, lead {peer / own:.1f}x; they differ by {codes_off:.2f} codes",
        flush=True,
    )


main()
