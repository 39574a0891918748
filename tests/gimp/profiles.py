"""Wide-gamut and grey profiles, whose tone curve is not always sRGB's."""

import itertools
import struct

import formulas
import numpy as np
from formulas import from_srgb, on_colour, to_srgb
from gi.repository import Gimp
from harness import SAMPLES, GimpTest, noise, read

ADOBE = 563 / 256
# In an ICC profile's order: the power, then the scale, shift, slope and end of the straight part.
REC_709 = (1 / 0.45, 1 / 1.099, 0.099 / 1.099, 1 / 4.5, 0.081)


def power(exponent):
    return lambda v: np.sign(v) * np.abs(v) ** exponent


def from_rec_709(v):
    exponent, scale, shift, slope, end = REC_709
    return np.where(v < end, v * slope, (scale * np.abs(v) + shift) ** exponent)


def grey_profile(*curve):
    """The curve is a power alone, or as in REC_709."""
    icc = bytearray(Gimp.ColorProfile.new_d65_gray_srgb_trc().get_icc_profile())
    at = icc.index(b"para\0\0\0\0") + 8
    fixed = [round(number * 65536) for number in curve]
    struct.pack_into(f">Hxx{len(curve)}i", icc, at, 0 if len(curve) == 1 else 3, *fixed)
    return Gimp.ColorProfile.new_from_icc_profile(bytes(icc))


class Profiles(GimpTest):
    def test_wide_gamut(self):
        lights = {
            "linear": power(ADOBE),
            "perceptual": lambda v: to_srgb(power(ADOBE)(v)),
            "stored": lambda v: v,
        }
        for (light, decode), sample in itertools.product(lights.items(), SAMPLES):
            with self.subTest(light=light, sample=sample):
                profile = Gimp.ColorProfile.new_rgb_adobe()
                source = self.new_layer(noise(60, 140, 4), sample, profile=profile)
                result = self.filter("binomial", source, light=light)
                expected = formulas.mean(on_colour(decode, read(source)), [1, 2, 1])
                self.assert_holds(result, expected, 1e-5, decode)

    def test_wide_gamut_stored_as_linear_light(self):
        profile = Gimp.ColorProfile.new_rgb_adobe()
        source = self.new_layer(noise(60, 60, 3), "float", linear=True, profile=profile)
        expected = formulas.gradient(to_srgb(read(source)))
        self.assert_holds(self.filter("gradient", source), expected, 1e-5, to_srgb)

    def test_every_code_survives_a_power_curve(self):
        ramp = np.arange(2**16).reshape(256, 256, 1).repeat(3, axis=2) / (2**16 - 1)
        for sample in ("u8", "u16"):
            with self.subTest(sample=sample):
                source = self.new_layer(ramp, sample, profile=Gimp.ColorProfile.new_rgb_adobe())
                result = self.filter("convolve", source, light="linear")
                np.testing.assert_array_equal(read(result), read(source))

    def test_power_curve_clips_no_floats(self):
        pixels = np.array([-3, -1e-3, 0, 1e-9, 1, 70, np.nan]).reshape(1, -1, 1).repeat(3, axis=2)
        source = self.new_layer(pixels, "float", profile=Gimp.ColorProfile.new_rgb_adobe())
        result = self.filter("convolve", source, light="linear")
        np.testing.assert_allclose(read(result), read(source), rtol=2e-6)

    def test_grey(self):
        for curve, profile, decode, accuracy in (
            ("sRGB", Gimp.ColorProfile.new_d65_gray_srgb_trc(), from_srgb, 1e-5),
            ("linear", Gimp.ColorProfile.new_d65_gray_linear(), power(1), 1e-5),
            ("power", grey_profile(1.8), power(1.8), 1e-5),
            ("left to babl", grey_profile(*REC_709), from_rec_709, 1e-5),
        ):
            with self.subTest(curve=curve):
                source = self.new_layer(noise(60, 60, 1), "u16", profile=profile)
                result = self.filter("binomial", source, light="linear")
                expected = formulas.mean(decode(read(source)), [1, 2, 1])
                self.assert_holds(result, expected, accuracy, decode)

    def test_normal_map_of_grey_with_a_power_curve(self):
        source = self.new_layer(noise(50, 60, 1), "float", profile=grey_profile(1.8))
        for light, heights, decode in (
            ("stored", read(source), power(1)),
            ("linear", read(source) ** 1.8, from_srgb),
            ("perceptual", to_srgb(read(source) ** 1.8), power(1)),
        ):
            with self.subTest(light=light):
                result = self.filter("normal-map", source, route="plug-in", light=light)
                self.assert_holds(result, formulas.normal_map(heights, 4), 4e-5, decode)
