"""Any folder of valid PNGs, such as PngSuite, named in full by TESSERA_TEST_PNGS."""

import os

from command import PYTHON_FU, CommandTest


class PngFolder(CommandTest):
    def test_every_file_matches_the_formula(self):
        self.tessera(
            "-o", "out", "gaussian sigma=1.5 light=stored", os.environ["TESSERA_TEST_PNGS"]
        )
        run = self.in_gimp(PYTHON_FU, "import png_comparison; png_comparison.run()")
        self.assertRegex(run.stdout, r"[1-9]\d* files compared")
        print(run.stdout)
