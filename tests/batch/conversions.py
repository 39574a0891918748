"""What the tests of formats share: one run of the command, and what it said of each file."""

import os
import re

import numpy as np
import pictures
from command import CommandTest

UNCHANGED = "median radius=0"
EXACT, LOSSY = 1e-6, 0.03
# The formats for which the GIMP under test has no plug-in.
LACKING = os.environ.get("TESSERA_TEST_LACKING", "").split()


class ConversionTest(CommandTest):
    def convert(self, *arguments, recipe=UNCHANGED, folder="out", status=0):
        """What is said, by file: a warning or an error, and at most one."""
        run = self.tessera("-o", folder, recipe, *arguments, status=status)
        said = re.findall(r"^tessera: (?:\.[/\\])?(\S+): (.*)$", run.stderr, re.MULTILINE)
        self.assertEqual(len(said), len(dict(said)), run.stderr)
        return {name.replace("\\", "/"): words for name, words in said}

    def assert_picture(self, name, expected, tolerance=EXACT):
        with self.subTest(name):
            actual = pictures.read(name)
            if actual.shape[2] == expected.shape[2] + 2:
                expected = np.dstack([expected[..., :1]] * 2 + [expected])
            self.assert_close(actual, expected, tolerance)

    def assert_said(self, said, expected):
        """Of exactly those files, and with those words."""
        self.assertEqual(said.keys(), expected.keys(), said)
        for name, words in expected.items():
            with self.subTest(name):
                self.assertRegex(said[name], words)
