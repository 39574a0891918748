"""The half of png_folder.py that runs inside GIMP: each output against what GIMP loaded."""

import os
import unittest
from pathlib import Path

import formulas
import harness
from gi.repository import Gimp, Gio


def load(path):
    image = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path(str(path)))
    if image.get_base_type() == Gimp.ImageBaseType.INDEXED:
        image.convert_rgb()
    return image.get_layers()[0]


def profile_of(layer):
    return layer.get_image().get_effective_color_profile()


class Comparison(harness.GimpTest):
    def runTest(self):
        paths = sorted(Path(os.environ["TESSERA_TEST_PNGS"]).glob("*.png", case_sensitive=False))
        for path in paths:
            with self.subTest(path.name):
                source, output = load(path), load(Path("out", path.name))
                self.assertEqual(harness.sample_of(output), harness.sample_of(source))
                self.assertTrue(profile_of(output).is_equal(profile_of(source)))
                self.assert_holds(output, formulas.gaussian(harness.read(source), 1.5))
        print(len(paths), "files compared", flush=True)


def run():
    if not unittest.TextTestRunner().run(Comparison()).wasSuccessful():
        raise AssertionError("outputs differ")
