"""Images from arrays, calls to Tessera, and arrays from layers."""

import itertools
import os
import shlex
import unittest
from pathlib import Path

import formulas
import numpy as np
from gi.repository import Babl, Gegl, Gimp

Gegl.init(None)

ROUTE = os.environ.get("TESSERA_TEST_ROUTE")
LOG = Path(os.environ.get("TESSERA_LOG", os.devnull))
RESULTS = Path(os.environ.get("TESSERA_TEST_RESULTS", os.devnull))
needs_module = unittest.skipIf(ROUTE != "operation", "needs the GEGL module")

# babl's name of each sample type: NumPy's, and how far rounding may move a value up to 1.
SAMPLES = {
    "u8": (np.uint8, 0.5 / 255),
    "u16": (np.uint16, 0.5 / 65535),
    "u32": (np.uint32, 1e-7),
    "half": (np.float16, 2**-11),
    "float": (np.float32, 1e-7),
    "double": (np.float64, 1e-7),
}
LAYER_TYPES = {
    1: Gimp.ImageType.GRAY_IMAGE,
    2: Gimp.ImageType.GRAYA_IMAGE,
    3: Gimp.ImageType.RGB_IMAGE,
    4: Gimp.ImageType.RGBA_IMAGE,
}


def noise(height, width, channels, seed=1):
    pixels = np.random.default_rng(seed).random((height, width, channels))
    if formulas.has_alpha(pixels):
        pixels[..., -1] = np.clip(pixels[..., -1] * 2 - 0.3, 0, 1)
    return pixels


def sample_of(drawable):
    return Babl.format_get_encoding(drawable.get_format()).split()[-1]


def extent_of(drawable):
    return Gegl.Rectangle.new(0, 0, drawable.get_width(), drawable.get_height())


def bounds_of(drawable):
    return (*drawable.get_offsets()[1:], drawable.get_width(), drawable.get_height())


def read(drawable):
    """The stored numbers, scaled to run from 0 to 1."""
    dtype = SAMPLES[sample_of(drawable)][0]
    data = drawable.get_buffer().get(extent_of(drawable), 1, None, Gegl.AbyssPolicy.NONE)
    numbers = np.frombuffer(data, dtype).reshape(drawable.get_height(), drawable.get_width(), -1)
    return numbers.astype(float) / (np.iinfo(dtype).max if np.issubdtype(dtype, np.integer) else 1)


def write(drawable, pixels):
    dtype = SAMPLES[sample_of(drawable)][0]
    if np.issubdtype(dtype, np.integer):
        pixels = np.rint(pixels * np.iinfo(dtype).max)
    buffer = drawable.get_buffer()
    # Python can name a format only without its profile, so the numbers go in as bare bytes.
    name = Babl.get_name(drawable.get_format())
    buffer.set(extent_of(drawable), name, pixels.astype(dtype).tobytes())
    buffer.flush()
    drawable.update(0, 0, -1, -1)


def add_layer(image, pixels, parent=None, offsets=(0, 0)):
    height, width, channels = pixels.shape
    kind = LAYER_TYPES[channels]
    layer = Gimp.Layer.new(image, "Source", width, height, kind, 100, Gimp.LayerMode.NORMAL)
    image.insert_layer(layer, parent, 0)
    layer.set_offsets(*offsets)
    write(layer, pixels)
    return layer


def configure(config, settings):
    for key, value in settings.items():
        config.set_property(key.replace("_", "-"), value)


def add_effect(drawable, operation, merge=False, **settings):
    effect = Gimp.DrawableFilter.new(drawable, operation, "")
    configure(effect.get_config(), settings)
    (drawable.merge_filter if merge else drawable.append_filter)(effect)
    return effect


def call(name, drawable, *others, **settings):
    """The procedure's return values, its status first."""
    procedure = Gimp.get_pdb().lookup_procedure(f"tessera-{name}")
    config = procedure.create_config()
    config.set_property("image", drawable.get_image())
    config.set_core_object_array("drawables", [drawable, *others])
    configure(config, settings)
    return procedure.run(config)


def take_log():
    """The runs since the last call, as dictionaries."""
    lines = LOG.read_text().splitlines() if LOG.exists() else []
    LOG.write_text("")
    return [dict(field.split("=", 1) for field in shlex.split(line)) for line in lines]


def is_converted(source):
    """By babl, on the way. Each process picks conversions by timing them, and last bits differ."""
    image, sample = source.get_image(), sample_of(source)
    is_plain = type(source) is Gimp.Layer and not source.get_filters()
    is_native = sample == "float" or (sample in ("u8", "u16") and not image.get_color_profile())
    return not (is_plain and is_native and Gimp.Selection.is_empty(image))


class GimpTest(unittest.TestCase):
    def setUp(self):
        self.result_numbers = itertools.count()

    def tearDown(self):
        for image in Gimp.get_images():
            image.delete()

    def new_layer(self, pixels, sample="u8", linear=False, profile=None):
        """The only layer of a new image."""
        height, width, channels = pixels.shape
        precision = f"{sample.upper()}_{'LINEAR' if linear else 'NON_LINEAR'}"
        image = Gimp.Image.new_with_precision(
            width,
            height,
            Gimp.ImageBaseType.GRAY if channels < 3 else Gimp.ImageBaseType.RGB,
            getattr(Gimp.Precision, precision),
        )
        if profile:
            self.assertTrue(image.set_color_profile(profile))
        return add_layer(image, pixels)

    def composite(self, image):
        """What the user sees, with alpha."""
        layer = Gimp.Layer.new_from_visible(image, image, "Visible")
        pixels = read(layer)
        layer.delete()
        return pixels

    def succeed(self, name, *drawables, **settings):
        """What the procedure returns. Its lines of the log are left in `runs`."""
        take_log()
        values = call(name, *drawables, **settings)
        self.assertEqual(
            values.index(0), Gimp.PDBStatusType.SUCCESS, Gimp.get_pdb().get_last_error()
        )
        self.runs = take_log()
        return values.index(1)

    def assert_refused(self, words, name, *drawables, **settings):
        """And nothing may change."""
        image = drawables[0].get_image()
        image.clean_all()
        before = image.get_layers(), Gimp.get_images()
        take_log()
        status = call(name, *drawables, **settings).index(0)
        self.assertIn(words, Gimp.get_pdb().get_last_error())
        self.assertEqual(status, Gimp.PDBStatusType.EXECUTION_ERROR)
        self.runs = take_log()
        self.assertEqual((image.get_layers(), Gimp.get_images()), before)
        self.assertFalse(image.is_dirty())

    def filter(self, name, *drawables, route=ROUTE, **settings):
        """The new layer, which must come by the expected route, and be the same by the other."""
        result = self.succeed(name, *drawables, **settings)
        self.assertEqual({run["route"] for run in self.runs}, {route})
        for layer in result.get_children() if result.is_group() else [result]:
            self.compare_routes(layer, exactly=not is_converted(drawables[0]))
        return result

    def compare_routes(self, layer, exactly):
        """The first route's run keeps each result, for the second's to check."""
        kept = RESULTS / f"{self.id()}-{next(self.result_numbers)}.npy"
        if ROUTE == "operation":
            np.save(kept, read(layer))
        else:
            slack = 0 if exactly else 2 * SAMPLES[sample_of(layer)][1] + 1e-6
            np.testing.assert_allclose(read(layer), np.load(kept), rtol=0, atol=slack)

    def assert_close(self, actual, expected, tolerance):
        self.assertEqual(actual.shape, expected.shape)
        self.assertLessEqual(np.abs(actual - expected).max(), tolerance)

    def assert_holds(self, layer, expected, accuracy=2.5e-4, decode=lambda v: v):
        """Compares working values times alpha, allowing for the rounding of the stored ones."""
        stored = read(layer)
        self.assertEqual(stored.shape, expected.shape)
        step = SAMPLES[sample_of(layer)][1] * np.maximum(1, np.abs(stored))
        least, most = (formulas.on_colour(decode, stored + s) for s in (-step, step))
        error = np.maximum(least - expected, expected - most)
        if formulas.has_alpha(stored):
            error = formulas.on_colour(lambda c: c * stored[..., -1:], error)
        self.assertLessEqual(error.max(), accuracy)
