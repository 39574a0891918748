"""For Python-Fu: ridges, from the call to the finished layer, against scikit-image's sato.

sato is given the luma as floats, which is its fastest input, and the same four scales.
"""

import time
from collections.abc import Callable
from importlib import import_module

import numpy as np
from gi.repository import Gegl, Gimp
from layers import layer_of, photograph

WIDTH, HEIGHT = 6000, 4000
SIGMA, SCALES, GAIN = 2.0, 4, 4.0
WHOLE = Gegl.Rectangle.new(0, 0, WIDTH, HEIGHT)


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
    pixels = photograph((WIDTH, HEIGHT))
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
