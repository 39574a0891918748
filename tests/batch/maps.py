"""A recipe's map is a file."""

from pathlib import Path

import numpy as np
from command import CommandTest, names_in, pixels_of, save
from PIL import Image


class Maps(CommandTest):
    def test_a_map_is_scaled_to_fit(self):
        save("a.png", 40, 120, 3)
        Image.fromarray(np.array([[65535] * 5 + [0] * 5], np.uint16)).save("deep map.png")
        self.tessera("-o", "out", "depth-of-field radius=6 map='deep map.png'", "a.png")
        source, result = (pixels_of(name).astype(int) for name in ("a.png", "out/a.png"))
        self.assert_close(result[:, :45], source[:, :45])
        self.assertLess(result[:, 75:].std(), source.std() / 4)

    def test_a_map_that_cannot_be_read_is_named(self):
        save("a.png")
        Path("text.png").write_text("not a picture")
        for recipe, status, words in [
            ("depth-of-field", 2, "needs map=FILE"),
            ("depth-of-field map=gone.png", 2, "the map 'gone.png'"),
            ("depth-of-field map=text.png", 1, "the map 'text.png'"),
        ]:
            self.assertIn(words, self.tessera("-o", ".out", recipe, "a.png", status=status).stderr)
        self.assertEqual(names_in(".out"), [])
