"""What users' XCF files depend on. Add to these tables and those files, but never change them."""

import contextlib
from pathlib import Path

import numpy as np
from effects import APPROXIMATE_SETTINGS, SAMPLE_SETTINGS
from gi.repository import Gegl, Gimp, Gio, GObject
from harness import GimpTest, add_effect, add_layer, call, noise, read

# In the order of their numbers.
CHOICES = {
    "border": "clamp mirror wrap zero",
    "light": "linear perceptual stored",
    "backend": "auto cpu cuda",
    "shape": "square circle",
    "operator": "sobel scharr prewitt smooth5",
    "component": "magnitude x y direction",
    "channels": "each luma",
    "quality": "best fast",
    "blur": "gaussian disc motion",
    "background": "gaussian median dark light",
    "mode": "subtract divide",
    "polarity": "bright dark",
}
# With their defaults; every operation also has backend=auto, and by default border=clamp.
PROPERTIES = {
    "binomial": "radius=1 light=perceptual",
    "gaussian": "sigma-x=2.0 sigma-y=2.0 light=linear",
    "box": "radius-x=2 radius-y=2 step-x=1 step-y=1 light=linear",
    "median": "radius=2 percentile=50.0 shape=square threshold=0.0",
    "bilateral": "sigma-space=3.0 sigma-range=0.1 light=perceptual",
    "guided": "radius=8 epsilon=0.01 light=perceptual amount=1.0 texture=0.0",
    "lens": "radius=10.0 blades=0 angle=0.0 highlights=0.0 light=linear",
    "motion": "length=20.0 angle=0.0 light=linear",
    "gradient": "operator=sobel component=magnitude channels=each gain=1.0 offset=0.5"
    " light=perceptual",
    "laplacian": "sigma=0.0 channels=each gain=1.0 offset=0.5 light=perceptual",
    "canny": "sigma=1.4 low=0.04 high=0.1 light=perceptual",
    "normal-map": "operator=sobel strength=4.0 flip-y=False light=perceptual sigma=0.0"
    " invert=False",
    "convolve": "kernel=1 divisor=0.0 offset=0.0 light=perceptual",
    "sharpen": "sigma=2.0 amount=0.5 threshold=0.0 light=perceptual channels=each",
    "clarity": "amount=0.5 range=0.15 light=perceptual",
    "high-pass": "background=gaussian size=20.0 mode=subtract offset=0.5 light=perceptual",
    "ridges": "sigma=2.0 scales=1 polarity=bright gain=4.0 light=perceptual",
    "denoise": "quality=best noise=0.0 luma=1.0 chroma=1.0 border=mirror light=perceptual",
    "deblur": "blur=gaussian size=1.0 angle=0.0 noise=0.0 border=mirror light=linear",
}
# A wide bilateral filter is approximated, in a way that may improve.
SETTINGS = SAMPLE_SETTINGS | {"bilateral": {"sigma_space": 2.5, "sigma_range": 0.25}}
FIXTURES = {"effects.xcf": SETTINGS, "approximate-effects.xcf": APPROXIMATE_SETTINGS}


def fixture(name):
    return Gio.File.new_for_path(str(Path(__file__).with_name(name)))


def write_fixture(file):
    """How each was made: a layer with each effect, under the pixels that it gave then."""
    image = Gimp.Image.new(32, 24, Gimp.ImageBaseType.RGB)
    for name, settings in FIXTURES[file].items():
        layer = add_layer(image, noise(24, 32, 3))
        layer.set_name(name)
        call(name, layer, **settings).index(1).set_name(f"{name} result")
        add_effect(layer, f"tessera:{name}", **settings)
    Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, image, fixture(file), None)


def keys_by_number(spec):
    enum, keys = type(spec.get_default_value()), []
    with contextlib.suppress(ValueError):
        while True:
            keys.append(enum(len(keys)).value_nick)
    return keys


class Compatibility(GimpTest):
    def test_operations_keep_their_properties_and_numbers(self):
        names = {name for name in Gegl.list_operations() if name.startswith("tessera:")}
        self.assertEqual(names, {f"tessera:{name}" for name in PROPERTIES})
        for name, properties in PROPERTIES.items():
            with self.subTest(name):
                self.assertIsNone(Gegl.Operation.get_key(f"tessera:{name}", "op-version"))
                found = set()
                for spec in Gegl.Operation.list_properties(f"tessera:{name}"):
                    default = spec.get_default_value()
                    if spec.value_type.is_a(GObject.TYPE_ENUM):
                        self.assertEqual(keys_by_number(spec), CHOICES[spec.name].split())
                        default = default.value_nick
                    found.add(f"{spec.name}={default}")
                border = [] if "border=" in properties else ["border=clamp"]
                self.assertEqual(found, {*properties.split(), *border, "backend=auto"})

    def test_private_operations_are_listed_nowhere(self):
        """GIMP's menus, search, GEGL Operation tool and filter browser all go by one rule."""
        private = [name for name in Gegl.list_operations() if name.startswith("tessera-")]
        self.assertEqual({Gegl.Operation.get_key(n, "categories") for n in private}, {"hidden"})
        if hasattr(Gimp.DrawableFilter, "operation_get_available"):  # since 3.2
            listed = {n for n in Gimp.DrawableFilter.operation_get_available() if "tessera" in n}
            self.assertEqual(listed, {f"tessera:{name}" for name in PROPERTIES})

    def reopened(self, file):
        """Each layer of a fixture, whose effect must have its settings."""
        image = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, fixture(file))
        for name, settings in FIXTURES[file].items():
            layer = image.get_layer_by_name(name)
            (effect,) = layer.get_filters()
            self.assertEqual(effect.get_operation_name(), f"tessera:{name}")
            for key, value in settings.items():
                self.assertEqual(effect.get_config().get_property(key.replace("_", "-")), value)
            yield name, layer

    def test_old_file_reopens_with_the_same_settings_and_pixels(self):
        for name, layer in self.reopened("effects.xcf"):
            with self.subTest(name):
                layer.merge_filters()
                then = read(layer.get_image().get_layer_by_name(f"{name} result"))
                self.assertLess(np.abs(read(layer) - then).max(), 1.5 / 255)

    def test_approximate_effects_reopen_with_the_same_settings(self):
        self.assertEqual(len(list(self.reopened("approximate-effects.xcf"))), 4)
