"""The benchmarks' photograph, as a layer in GIMP."""

import os

import numpy as np
from gi.repository import Gegl, Gimp
from numpy.typing import NDArray
from PIL import Image


def photograph(size: tuple[int, int]) -> NDArray[np.uint8]:
    enlarged = np.asarray(Image.open(os.environ["BENCH_PHOTOGRAPH"]).resize(size))
    noise = np.random.default_rng(1).integers(-7, 8, enlarged.shape, np.int16)
    return np.asarray(np.clip(enlarged + noise, 0, 255), np.uint8)


def layer_of(pixels: NDArray[np.uint8]) -> Gimp.Layer:
    height, width, _ = pixels.shape
    image = Gimp.Image.new(width, height, Gimp.ImageBaseType.RGB)
    kind, mode = Gimp.ImageType.RGB_IMAGE, Gimp.LayerMode.NORMAL
    layer = Gimp.Layer.new(image, "photograph", width, height, kind, 100, mode)
    image.insert_layer(layer, None, 0)
    buffer = layer.get_buffer()
    buffer.set(Gegl.Rectangle.new(0, 0, width, height), "R'G'B' u8", pixels.tobytes())
    buffer.flush()
    return layer
