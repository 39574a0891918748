"""The recipes of docs/examples.md do what that page says, and so does the preset for scans."""

import sys
from pathlib import Path

import numpy as np
from harness import GimpTest, needs_module, read

sys.path.append(str(Path(__file__).resolve().parents[2] / "tools"))
import scenes  # noqa: E402
from worked_examples import recipes_of  # noqa: E402


def share_of(pattern, plane):
    """How much of the pattern is in the plane."""
    return np.sum(pattern * plane) / np.sum(pattern**2)


def finer_than(sigma, plane):
    return plane - scenes.blurred(plane, sigma)


def green(pixels):
    return pixels[..., 1]


@needs_module
class WorkedExamples(GimpTest):
    def follow(self, example, pixels, sample="u8"):
        """The source's pixels, and each recipe's."""
        source = self.new_layer(pixels, sample)
        layers = [self.succeed("recipe", source, recipe=text) for text in recipes_of(example)]
        return [read(layer) for layer in (source, *layers)]

    def test_a_landscape_gains_texture_without_halos_or_clipping(self):
        scene = scenes.landscape()
        source, clear, unsharp = self.follow("landscape", scene.pixels)
        hill = (scene.below_skyline > 8) & (scene.below_skyline < 25)
        texture = finer_than(2, green(source)) * hill
        self.assertGreater(share_of(texture, finer_than(2, green(clear))), 1.7)

        def halo(result):
            change = green(result - source)
            above, below = (np.abs(scene.below_skyline - side) < 5 for side in (-7, 7))
            return change[above].mean() - change[below].mean()

        def clipped(result):
            return np.mean(np.any((result == 0) | (result == 1), axis=2))

        self.assertLess(abs(halo(clear)), 0.05)
        self.assertGreater(halo(unsharp), 0.2)
        self.assertLess(clipped(clear), 0.01)
        self.assertGreater(clipped(unsharp), 0.1)

    def test_skin_loses_its_blotches_and_keeps_its_pores(self):
        scene = scenes.portrait()
        source, even, plastic = self.follow("portrait", scene.pixels)

        def lost(pattern, result):
            return share_of(pattern, green(source - result))

        self.assertGreater(lost(scene.blotches, even), 0.3)
        self.assertLess(lost(scene.pores, even), 0.25)
        self.assertGreater(lost(scene.pores, plastic), 0.6)

    def test_a_frame_loses_only_its_hot_pixels_then_its_glow_and_has_single_lines(self):
        scene = scenes.microscope_frame()
        frames = self.follow("microscope", scene.pixels, "u16")
        source, mended, even, lines = (frame[..., 0] for frame in frames)
        np.testing.assert_array_equal(mended != source, scene.hot)
        self.assertLess(mended.max(), 0.9)

        middles, ground = scene.to_fibre < 0.5, scene.to_fibre > 10
        flanks = (scene.to_fibre > 3.5) & (scene.to_fibre < 5)
        self.assertGreater(np.ptp(mended[ground]), 0.35)
        self.assertLess(even[ground].max(), 0.08)
        self.assertAlmostEqual(np.median(even[middles]), 0.14, delta=0.02)
        self.assertGreater(np.percentile(lines[middles], 5), 0.3)
        self.assertLess(np.median(lines[flanks]), 0.1)
        self.assertLess(lines[ground].max(), 0.1)

    def test_stones_face_outwards_and_their_curvature_is_bright(self):
        source, normals, curvature = self.follow("texture", scenes.gravel())
        height = scenes.blurred(green(source), 2)
        down, right = np.gradient(height)
        inner = np.s_[10:-10, 10:-10]
        for pattern, result in (
            (-right, normals[..., 0]),
            (down, normals[..., 1]),
            (finer_than(1, height), green(curvature)),
        ):
            self.assertGreater(np.corrcoef(pattern[inner].flat, result[inner].flat)[0, 1], 0.95)
            self.assertGreater(result.std(), 0.08)
        self.assertAlmostEqual(curvature.mean(), 0.5, delta=0.01)

    def test_a_scanned_page_becomes_white_and_keeps_its_ink(self):
        ink = (scenes.X % 7 < 2) & (scenes.Y % 20 < 9)
        page = np.where(ink, 0.2, 1) * (0.4 + 0.5 * scenes.X / scenes.WIDTH)
        source = self.new_layer(page[..., None])
        result = read(self.succeed("recipe", source, recipe='preset name="Scanned page"'))[..., 0]
        self.assertGreater(result[~ink].min(), 0.9)
        self.assertLess(result[ink].max(), 0.25)
