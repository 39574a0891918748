"""The procedures' pixels against the formulas, in every kind of image."""

import itertools

import formulas
import numpy as np
from formulas import from_srgb, on_colour, to_srgb
from gi.repository import Gimp
from harness import SAMPLES, GimpTest, noise, read


def adobe_gamma(v):
    return np.maximum(v, 0) ** (563 / 256)


class Pixels(GimpTest):
    def test_gaussian_in_every_precision(self):
        for sample, linear, channels in itertools.product(SAMPLES, (False, True), (1, 4)):
            with self.subTest(sample=sample, linear=linear, channels=channels):
                source = self.new_layer(noise(70, 150, channels), sample, linear)
                before = read(source)
                result = self.filter_alike("gaussian", source, sigma_x=2.5, sigma_y=2.5)
                decode = (lambda v: v) if linear else from_srgb
                expected = formulas.gaussian(on_colour(decode, before), 2.5)
                self.assert_holds(result, expected, decode=decode)
                np.testing.assert_array_equal(read(source), before)

    def test_gradient_is_perceptual_whatever_is_stored(self):
        for linear, channels in itertools.product((False, True), (2, 3)):
            with self.subTest(linear=linear, channels=channels):
                source = self.new_layer(noise(140, 135, channels), "float", linear)
                decode = to_srgb if linear else (lambda v: v)
                expected = formulas.gradient(on_colour(decode, read(source)))
                self.assert_holds(self.filter_alike("gradient", source), expected, 1e-5, decode)

    def test_binomial_is_exact_on_integers(self):
        for sample, top in (("u8", 2**8 - 1), ("u16", 2**16 - 1), ("u32", 2**32 - 1)):
            for linear in (False, True):
                with self.subTest(sample=sample, linear=linear):
                    source = self.new_layer(noise(300, 270, 3), sample, linear)
                    sums = formulas.correlate(np.rint(read(source) * top), [1, 2, 1], [1, 2, 1])
                    result = read(self.filter_alike("binomial", source))
                    np.testing.assert_array_equal(np.rint(result * top), (sums + 8) // 16)

    def test_median_is_exact_in_every_precision(self):
        for sample in SAMPLES:
            with self.subTest(sample=sample):
                source = self.new_layer(noise(40, 50, 3), sample)
                result = self.filter_alike("median", source, radius=2)
                np.testing.assert_array_equal(read(result), formulas.median(read(source), 2))

    def test_borders_of_a_wide_blur(self):
        source = self.new_layer(noise(200, 300, 1), "float", linear=True)
        for border in formulas.PAD_MODES:
            with self.subTest(border=border):
                result = self.filter_alike(
                    "gaussian", source, sigma_x=30, sigma_y=30, border=border
                )
                self.assert_holds(result, formulas.gaussian(read(source), 30, border))

    def test_tiny_layers(self):
        for height, width in ((1, 1), (1, 9), (200, 1)):
            with self.subTest(height=height, width=width):
                source = self.new_layer(noise(height, width, 3), "half", linear=True)
                result = self.filter_alike("gaussian", source, sigma_x=20, sigma_y=20)
                self.assert_holds(result, formulas.gaussian(read(source), 20))

    def test_floats_are_not_clipped_and_nan_stays_near(self):
        pixels = noise(30, 30, 3) * 40 - 10
        pixels[5, 5] = np.nan
        source = self.new_layer(pixels, "float")
        expected = formulas.mean(read(source), [1, 2, 1])
        np.testing.assert_allclose(read(self.filter("binomial", source)), expected, atol=4e-4)

    def test_profiles_with_another_curve(self):
        lights = {
            "linear": adobe_gamma,
            "perceptual": lambda v: to_srgb(adobe_gamma(v)),
            "stored": lambda v: v,
        }
        for (light, decode), sample in itertools.product(lights.items(), ("u8", "u16", "float")):
            with self.subTest(light=light, sample=sample):
                profile = Gimp.ColorProfile.new_rgb_adobe()
                source = self.new_layer(noise(60, 140, 3), sample, profile=profile)
                result = self.filter_alike("binomial", source, light=light)
                expected = formulas.mean(decode(read(source)), [1, 2, 1])
                # babl approximates a power curve by a polynomial.
                self.assert_holds(result, expected, 1e-5 if light == "stored" else 5e-4, decode)

    def test_grey_profiles(self):
        for profile, decode in (
            (Gimp.ColorProfile.new_d65_gray_srgb_trc(), from_srgb),
            (Gimp.ColorProfile.new_d65_gray_linear(), lambda v: v),
        ):
            with self.subTest(profile=profile.get_label()):
                source = self.new_layer(noise(60, 60, 1), "u16", profile=profile)
                result = self.filter_alike("gaussian", source)
                self.assert_holds(result, formulas.gaussian(decode(read(source)), 2), decode=decode)

    def test_normal_map_of_grey(self):
        for sample, linear in (("u8", False), ("u16", True), ("half", False)):
            with self.subTest(sample=sample, linear=linear):
                source = self.new_layer(noise(50, 60, 1), sample, linear)
                result = self.filter("normal-map", source, route="plug-in")
                self.assert_holds(result, formulas.normal_map(read(source), 4), 4e-5)
