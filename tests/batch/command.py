"""Runs the command and GIMP, each test in an empty folder."""

import os
import subprocess
import unittest
from pathlib import Path

import formulas
import numpy as np
from PIL import Image

HOME = Path.cwd()
SCRIPT_FU, PYTHON_FU = "plug-in-script-fu-eval", "python-fu-eval"


def noise(*shape, dtype=np.uint8):
    return np.random.default_rng(1).integers(0, np.iinfo(dtype).max, shape, dtype)


def save(name, *shape, **options):
    Image.fromarray(noise(*shape or (12, 16, 3))).save(name, **options)


def pixels_of(path):
    with Image.open(path) as picture:
        return np.atleast_3d(np.asarray(picture.convert("RGB") if picture.mode == "P" else picture))


def binomial(pixels):
    return formulas.mean(np.atleast_3d(pixels).astype(float), [1, 2, 1])


def names_in(folder):
    return sorted(os.listdir(folder))


class CommandTest(unittest.TestCase):
    def setUp(self):
        (HOME / self.id()).mkdir()
        os.chdir(HOME / self.id())

    def run_program(self, arguments, status=0, **options):
        run = subprocess.run(
            arguments, capture_output=True, text=True, errors="replace", check=False, **options
        )
        self.assertEqual(run.returncode, status, run.stdout + run.stderr)
        return run

    def tessera(self, *arguments, **options):
        return self.run_program(["tessera", *arguments], **options)

    def in_gimp(self, interpreter, program, **options):
        quickly = ["--no-data", "--no-fonts", "--quit"]
        batch = ["--batch-interpreter", interpreter, "--batch", program]
        return self.run_program(["gimp-console", *quickly, *batch], **options)

    def assert_close(self, actual, expected, tolerance=0.5):
        self.assertEqual(actual.shape, expected.shape)
        self.assertLessEqual(np.abs(actual - expected).max(), tolerance)

    def assert_binomial(self, output, source):
        self.assert_close(pixels_of(output), binomial(pixels_of(source)))
