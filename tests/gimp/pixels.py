"""The procedures' pixels against the formulas, in every kind of image."""

import itertools

import formulas
import numpy as np
from effects import SAMPLE_SETTINGS
from formulas import from_srgb, on_colour, to_srgb
from harness import SAMPLES, GimpTest, noise, read


class Pixels(GimpTest):
    def test_gaussian_in_every_precision(self):
        for sample, linear, channels in itertools.product(SAMPLES, (False, True), (1, 4)):
            with self.subTest(sample=sample, linear=linear, channels=channels):
                source = self.new_layer(noise(70, 150, channels), sample, linear)
                before = read(source)
                result = self.filter("gaussian", source, sigma_x=2.5, sigma_y=2.5)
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
                self.assert_holds(self.filter("gradient", source), expected, 1e-5, decode)

    def test_binomial_is_exact_on_integers(self):
        for sample, top in (("u8", 2**8 - 1), ("u16", 2**16 - 1), ("u32", 2**32 - 1)):
            for linear in (False, True):
                with self.subTest(sample=sample, linear=linear):
                    source = self.new_layer(noise(300, 270, 3), sample, linear)
                    sums = formulas.correlate(np.rint(read(source) * top), [1, 2, 1], [1, 2, 1])
                    result = read(self.filter("binomial", source))
                    np.testing.assert_array_equal(np.rint(result * top), (sums + 8) // 16)

    def test_median_is_exact_in_every_precision(self):
        for sample in SAMPLES:
            with self.subTest(sample=sample):
                source = self.new_layer(noise(40, 50, 3), sample)
                result = self.filter("median", source, radius=2)
                np.testing.assert_array_equal(read(result), formulas.median(read(source), 2))

    def test_every_filter_agrees_with_float_in_a_rarer_precision(self):
        pixels = noise(30, 40, 4).astype(np.float16).astype(float)
        kinds = itertools.cycle(itertools.product(("half", "u32", "double"), (False, True)))
        for (name, settings), (sample, linear) in zip(SAMPLE_SETTINGS.items(), kinds, strict=False):
            with self.subTest(name=name, sample=sample, linear=linear):
                usual, rare = (self.new_layer(pixels, kind, linear) for kind in ("float", sample))
                expected = read(self.filter(name, usual, **settings))
                clipped = np.clip(expected, 0, 1) if sample == "u32" else expected
                self.assert_holds(self.filter(name, rare, **settings), clipped, 1e-6)

    def test_borders_of_a_wide_blur(self):
        source = self.new_layer(noise(200, 300, 1), "float", linear=True)
        for border in formulas.PAD_MODES:
            with self.subTest(border=border):
                result = self.filter("gaussian", source, sigma_x=30, sigma_y=30, border=border)
                self.assert_holds(result, formulas.gaussian(read(source), 30, border))

    def test_tiny_layers(self):
        for height, width in ((1, 1), (1, 9), (200, 1)):
            with self.subTest(height=height, width=width):
                source = self.new_layer(noise(height, width, 3), "half", linear=True)
                result = self.filter("gaussian", source, sigma_x=20, sigma_y=20)
                self.assert_holds(result, formulas.gaussian(read(source), 20))

    def test_widest_windows_leave_one_pixel_as_it_is(self):
        source = self.new_layer(noise(1, 1, 3), "u16")
        for name, settings in {
            "gaussian": {"sigma_x": 1500, "sigma_y": 1500},
            "box": {"radius_x": 1000, "radius_y": 1000, "step_x": 1000, "border": "mirror"},
            "median": {"radius": 500, "border": "wrap"},
            "guided": {"radius": 500},
            "bilateral": {"sigma_space": 200},
            "sharpen": {"sigma": 200, "amount": 10},
        }.items():
            with self.subTest(name):
                result = self.filter(name, source, **settings)
                np.testing.assert_array_equal(read(result), read(source))

    def test_floats_are_not_clipped_and_nan_stays_near(self):
        pixels = noise(30, 30, 3) * 40 - 10
        pixels[5, 5] = np.nan
        source = self.new_layer(pixels, "float")
        expected = formulas.mean(read(source), [1, 2, 1])
        np.testing.assert_allclose(read(self.filter("binomial", source)), expected, atol=4e-4)

    def test_denormals_infinities_and_huge_values(self):
        for sample, huge, tiny in (
            ("half", 6e4, 1e-7),
            ("float", 1e37, 1e-42),
            ("double", 1e37, 1e-320),
        ):
            with self.subTest(sample=sample):
                pixels = noise(30, 30, 3) - 0.5
                pixels[:10] *= 8 * tiny
                pixels[15, 5], pixels[15, 15], pixels[15, 25] = np.inf, -np.inf, huge
                source = self.new_layer(pixels, sample, linear=True)
                result = self.filter("median", source, radius=1)
                np.testing.assert_array_equal(read(result), formulas.median(read(source), 1))
                result = self.filter("binomial", source)
                expected = formulas.mean(read(source), [1, 2, 1])
                rounding = SAMPLES[sample][1]
                np.testing.assert_allclose(read(result), expected, rtol=1e-5 + rounding, atol=1e-5)

    def test_normal_map_of_grey(self):
        for sample, linear in (("u8", False), ("u16", True), ("half", False)):
            with self.subTest(sample=sample, linear=linear):
                source = self.new_layer(noise(50, 60, 1), sample, linear)
                result = self.filter("normal-map", source, route="plug-in")
                self.assert_holds(result, formulas.normal_map(read(source), 4), 4e-5)
