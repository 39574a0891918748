"""High-pass, ridges and the median's threshold in every precision, against NumPy."""

import formulas
import numpy as np
from harness import SAMPLES, GimpTest, add_effect, needs_module, noise, read
from numpy.lib.stride_tricks import sliding_window_view


def in_squares(pixels, radius, *extremes):
    reach = radius * len(extremes)
    pixels = np.pad(pixels, [(reach, reach)] * 2 + [(0, 0)], "edge")
    for extreme in extremes:
        pixels = extreme(sliding_window_view(pixels, (2 * radius + 1,) * 2, (0, 1)), axis=(3, 4))
    return pixels


def ridge(luma, sigma):
    smooth = formulas.gaussian(np.pad(luma, [(1, 1), (1, 1), (0, 0)], "edge"), sigma)
    xx, yy = (formulas.correlate(smooth, *w) for w in (([1, -2, 1], [1]), ([1], [1, -2, 1])))
    xy = formulas.correlate(smooth, [-0.5, 0, 0.5], [-0.5, 0, 0.5])
    hessian = np.stack([np.concatenate(row, axis=2) for row in ((xx, xy), (xy, yy))], axis=3)
    return sigma**2 * np.maximum(0, -np.linalg.eigvalsh(hessian)[1:-1, 1:-1, :1])


def without_outliers(pixels, threshold, measure=lambda values: values):
    median = formulas.median(pixels, 1)
    return np.where(np.abs(measure(pixels) - measure(median)) > threshold, median, pixels)


class Backgrounds(GimpTest):
    def test_opening_and_closing(self):
        for sample in SAMPLES:
            with self.subTest(sample):
                layer = self.new_layer(0.1 + 0.9 * noise(30, 45, 3), sample)
                pixels = read(layer)
                dark = self.filter("high-pass", layer, background="dark", size=2.4, offset=0.0)
                self.assert_holds(dark, pixels - in_squares(pixels, 2, np.min, np.max), 1e-5)
                light = self.filter("high-pass", layer, background="light", size=3.0, mode="divide")
                self.assert_holds(light, pixels / in_squares(pixels, 3, np.max, np.min), 1e-5)

    def test_ridges_on_the_fine_grid_and_the_coarse(self):
        for sample in SAMPLES:
            with self.subTest(sample):
                layer = self.new_layer(noise(5, 6, 3).repeat(12, 0).repeat(12, 1), sample)
                luma = -read(layer) @ [[0.2126], [0.7152], [0.0722]]
                expected = np.max([ridge(luma, 5 * 2 ** (k / 2)) for k in range(3)], axis=0)
                result = self.filter("ridges", layer, sigma=5.0, scales=3, polarity="dark")
                self.assert_holds(result, (4 * expected).repeat(3, 2), 4e-3)

    def test_threshold_leaves_the_rest_bit_for_bit(self):
        for sample in SAMPLES:
            with self.subTest(sample):
                layer = self.new_layer(noise(30, 45, 3), sample, linear=True)
                result = self.filter("median", layer, radius=1, threshold=0.3)
                np.testing.assert_array_equal(read(result), without_outliers(read(layer), 0.3))

    @needs_module
    def test_live_threshold_compares_perceptual_values(self):
        for sample in ("u16", "float", "double"):
            for linear in (False, True):
                with self.subTest(sample, linear=linear):
                    layer = self.new_layer(noise(30, 45, 3), sample, linear)
                    measure = formulas.to_srgb if linear else np.asarray
                    expected = without_outliers(read(layer), 0.3, measure)
                    add_effect(layer, "tessera:median", merge=True, radius=1, threshold=0.3)
                    self.assert_holds(layer, expected, 1e-6)

    @needs_module
    def test_operations_in_chunks_equal_their_procedures(self):
        for name, settings in (
            ("high-pass", {"background": "dark", "size": 30.0, "border": "wrap"}),
            ("ridges", {"sigma": 4.0, "scales": 4, "gain": 30.0}),
        ):
            with self.subTest(name):
                layer = self.new_layer(noise(420, 530, 3))
                expected = read(self.filter(name, layer, **settings))
                add_effect(layer, f"tessera:{name}", merge=True, **settings)
                np.testing.assert_array_equal(read(layer), expected)
