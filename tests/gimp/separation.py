"""Frequency separation: GIMP's own composite of Low and High is the source."""

import itertools

import formulas
import numpy as np
from gi.repository import Gimp
from harness import GimpTest, bounds_of, noise, read

LIMITS = {"u8": 1 / 255, "u16": 2 / 65535, "float": 1e-5}


def harsh_picture(channels):
    """Lone white on black and black on white are the extremes for High."""
    pixels = noise(90, 140, channels)
    colours = pixels[..., : 1 if channels < 3 else 3]
    colours[:40, :40], colours[20, 20] = 0, 1
    colours[:40, 40:80], colours[20, 60] = 1, 0
    return pixels


class Separation(GimpTest):
    def recomposed(self, source, **settings):
        self.group = self.filter("split", source, **settings)
        source.set_visible(False)
        return self.composite(source.get_image())

    def test_composite_equals_the_source(self):
        kinds = itertools.product(LIMITS, (False, True), ((3, "gaussian"), (1, "median")))
        for sample, linear, (channels, method) in kinds:
            with self.subTest(sample=sample, linear=linear, method=method):
                source = self.new_layer(harsh_picture(channels), sample, linear)
                seen = self.recomposed(source, method=method, size=4)
                self.assert_close(seen[..., :-1], read(source), LIMITS[sample] * 1.0001)
                np.testing.assert_array_equal(seen[..., -1], 1)

    def test_floats_far_above_one(self):
        lifts = ((0, 2), (0, 20), (-300, 1e3), (1e4, 1), (1e5, 1e5))
        kinds = itertools.product(lifts, (False, True), ((3, "gaussian"), (1, "median")))
        for (offset, scale), linear, (channels, method) in kinds:
            with self.subTest(offset=offset, scale=scale, linear=linear, method=method):
                source = self.new_layer(offset + scale * harsh_picture(channels), "float", linear)
                seen, wanted = self.recomposed(source, method=method, size=4), read(source)
                high, low = map(read, self.group.get_children())
                size = np.abs(wanted).max()
                self.assert_close(low + 2 * high - 1, wanted, 1e-6 * size)
                # Higher up the sRGB curve, GIMP's own conversions of grey err by several per cent.
                if linear or size <= 2:
                    self.assert_close(seen[..., :-1], wanted, LIMITS["float"] * size)

    def test_high_rounds_halves_up(self):
        for (sample, top), channels in itertools.product((("u8", 255), ("u16", 65535)), (1, 3)):
            with self.subTest(sample=sample, channels=channels):
                source = self.new_layer(harsh_picture(channels), sample)
                layers = [*self.filter("split", source, method="median").get_children(), source]
                high, low, codes = (np.rint(read(layer) * top) for layer in layers)
                np.testing.assert_array_equal(high, (top + 1 + codes - low) // 2)

    def test_composite_under_a_profile(self):
        for sample in LIMITS:
            with self.subTest(sample=sample):
                profile = Gimp.ColorProfile.new_rgb_adobe()
                source = self.new_layer(harsh_picture(3), sample, profile=profile)
                self.recomposed(source)
                high, low = map(read, self.group.get_children())
                self.assert_close(low + 2 * high - 1, read(source), LIMITS[sample] * 1.0001)
                # GIMP's trip through this curve and back alters even a lone layer by as much.
                self.assert_close(self.composite(source.get_image())[..., :3], read(source), 6e-3)

    def test_low_is_the_smoothed_source_under_high(self):
        source = self.new_layer(noise(60, 60, 3), "u16")
        group = self.filter("split", source, size=3)
        high, low = group.get_children()
        self.assertEqual(source.get_image().get_layers(), [group, source])
        names = [layer.get_name() for layer in (group, high, low)]
        self.assertEqual(names, ["Source (Split Gaussian 3)", "High", "Low"])
        self.assert_holds(low, formulas.gaussian(read(source), 3))
        low = self.filter("split", source, size=3, method="median").get_children()[1]
        np.testing.assert_array_equal(read(low), formulas.median(read(source), 3))

    def test_translucent_source_with_a_selection(self):
        source = self.new_layer(harsh_picture(4), "float")
        source.get_image().select_ellipse(Gimp.ChannelOps.REPLACE, 15, 10, 100, 70)
        expected = read(source)
        expected[..., -1:] *= read(source.get_image().get_selection())
        seen = self.recomposed(source)
        self.assertEqual(bounds_of(self.group), (15, 10, 100, 70))
        self.assert_close(formulas.premultiplied(seen), formulas.premultiplied(expected), 1e-5)
