"""What the command answers without GIMP."""

import os
import shutil
from pathlib import Path

from command import CommandTest, names_in, save


class Refusals(CommandTest):
    def without_gimp(self, *arguments, status=0):
        return self.run_program([shutil.which("tessera"), *arguments], status, env={"PATH": "."})

    def test_mistakes_are_refused_before_any_work(self):
        save("a.png")
        save("a.jpg")
        os.mkdir("empty")
        for reason, *arguments in [
            ("'gausian'; the filters are gaussian, binomial", "gausian", "a.png"),
            ("the arguments are sigma, sigma-x, sigma-y", "gaussian size=1", "a.png"),
            ("it takes clamp, mirror, wrap, zero", "box border=warp", "a.png"),
            ("'pgn'; the formats are", "--format", "pgn", "box", "a.png"),
            ("a.jpg and ./a.png would both become", "--format", "tif", "box", "a.jpg", "."),
            ("a.png would replace itself", "-o", ".", "box", "a.png"),
            ("needs the format xcf", "split", "a.png"),
            ("cannot write to the folder 'a.jpg/out'", "-o", "a.jpg/out", "box", "a.png"),
            ("no pictures", "box", "empty"),
            ("'gausian'; the filters are", "--explain", "gausian"),
            ("at least one file", "box"),
            ("--quality cannot be '0'; it takes", "--quality=0", "box", "a.png"),
            ("whole numbers 1 to 100", "--quality", "101", "box", "a.png"),
            ("--quality cannot be '9.5'", "--quality=9.5", "box", "a.png"),
            ("lossless output has no quality", "--quality=90", "--lossless", "box", "a.png"),
            ("--jobs cannot be '-1'", "--jobs=-1", "box", "a.png"),
            ("--jobs cannot be ''", "--jobs=", "box", "a.png"),
            ("cannot write to the folder", "--dry-run", "-o", "a.jpg/x/y", "box", "a.png"),
            ("--fast", "--fast", "box", "a.png"),
        ]:
            with self.subTest(reason):
                self.assertIn(reason, self.without_gimp(*arguments, status=2).stderr)
                self.assertEqual(names_in("."), ["a.jpg", "a.png", "empty"])

    def test_a_finished_batch_needs_no_gimp(self):
        save("a.png")
        os.mkdir("tessera-out")
        Path("tessera-out/a.png").write_text("mine")
        self.assertIn("1 already there", self.without_gimp("box", "a.png").stderr)
        self.assertIn("install GIMP 3", self.without_gimp("--force", "box", ".", status=1).stderr)
        self.assertEqual(Path("tessera-out/a.png").read_text(), "mine")

    def test_information(self):
        self.assertRegex(self.without_gimp("--version").stdout, r"^tessera \d+\.\d+\.\d+\n$")
        self.assertIn("--format=EXT", self.without_gimp("--help").stdout)
        self.assertRegex(self.without_gimp("--list").stdout, r"sigma-x=2 +0 to 1500; sigma sets")
        self.assertIn("console: not found", self.without_gimp("--doctor", status=1).stdout)
