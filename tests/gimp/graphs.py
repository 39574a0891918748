"""The operations in the `gegl` command, and in graphs that GIMP never builds."""

import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import formulas
import gi
import numpy as np
from skimage import io

gi.require_version("Gegl", "0.4")
from gi.repository import Gegl  # noqa: E402

Gegl.config().set_property("application-license", "GPL3")
Gegl.init(None)
FORMAT = "RGBA float"


def chain(*steps):
    """The nodes of a graph, from (operation, properties) pairs; the graph itself comes first."""
    nodes = [Gegl.Node()]
    for operation, properties in steps:
        node = nodes[0].create_child(operation)
        for key, value in properties.items():
            node.set_property(key, value)
        if len(nodes) > 1:
            nodes[-1].link(node)
        nodes.append(node)
    return nodes


def render(nodes, x, y, width, height):
    rect = Gegl.Rectangle.new(x, y, width, height)
    buffer = Gegl.Buffer.new(FORMAT, x, y, width, height)
    nodes[-1].blit_buffer(buffer, rect, 0, Gegl.AbyssPolicy.NONE)
    data = buffer.get(rect, 1, FORMAT, Gegl.AbyssPolicy.NONE)
    return np.frombuffer(data, np.float32).reshape(height, width, 4)


def source_of(pixels, x=0, y=0):
    height, width, _ = pixels.shape
    buffer = Gegl.Buffer.new(FORMAT, x, y, width, height)
    buffer.set(buffer.get_extent(), FORMAT, pixels.astype(np.float32).tobytes())
    return "gegl:buffer-source", {"buffer": buffer}


def blur(sigma):
    return "tessera:gaussian", {"sigma-x": float(sigma), "sigma-y": float(sigma)}


class Graphs(unittest.TestCase):
    pixels = np.random.default_rng(1).random((200, 300, 4)) * 0.8 + 0.2
    operations = [name for name in Gegl.list_operations() if name.startswith("tessera:")]

    def test_gegl_command(self):
        picture = np.rint(self.pixels[..., :3] * 255).astype(np.uint8)
        with tempfile.TemporaryDirectory() as folder:
            source, result = Path(folder, "in.png"), Path(folder, "out.png")
            io.imsave(source, picture)
            steps = ["tessera:binomial", "radius=1", "border=wrap"]
            subprocess.run(["gegl", source, "-o", result, "--", *steps], check=True)
            sums = formulas.correlate(picture, [1, 2, 1], [1, 2, 1], "wrap")
            np.testing.assert_array_equal(io.imread(result)[..., :3], (sums + 8) // 16)

    def test_input_away_from_the_origin_keeps_its_bounds(self):
        nodes = chain(source_of(self.pixels, -45, 77), blur(3))
        box = nodes[-1].get_bounding_box()
        self.assertEqual((box.x, box.y, box.width, box.height), (-45, 77, 300, 200))
        expected = formulas.gaussian(self.pixels, 3)
        np.testing.assert_allclose(render(nodes, -45, 77, 300, 200), expected, atol=2.5e-4)

    def test_endless_input(self):
        board = ("gegl:checkerboard", {})
        expected = formulas.gaussian(render(chain(board), -100, -100, 200, 200), 8)[50:150, 50:150]
        actual = render(chain(board, blur(8)), -50, -50, 100, 100)
        np.testing.assert_allclose(actual, expected, atol=2.5e-4)
        for operation in self.operations:
            with self.subTest(operation):
                alpha = render(chain(board, (operation, {})), -9, 5, 40, 40)[..., 3]
                np.testing.assert_array_equal(alpha, 1)

    def test_no_input(self):
        for operation in self.operations:
            with self.subTest(operation):
                nodes = chain((operation, {}))
                self.assertTrue(nodes[-1].get_bounding_box().is_empty())
                self.assertFalse(render(nodes, 0, 0, 8, 8).any())

    def test_nan_setting_never_gives_black(self):
        result = render(chain(source_of(self.pixels), blur("nan")), 0, 0, 300, 200)
        self.assertGreater(result.min(), 0.19)

    def test_chunks_of_a_whole_layer_filter_follow_the_source(self):
        source = source_of(self.pixels)
        nodes = chain(source, ("tessera:canny", {}))
        for pixels in self.pixels, self.pixels[::-1]:
            buffer = source[1]["buffer"]
            buffer.set(buffer.get_extent(), FORMAT, pixels.astype(np.float32).tobytes())
            chunks = [render(nodes, 0, y, 300, 50) for y in range(0, 200, 50)]
            whole = render(chain(source_of(pixels), ("tessera:canny", {})), 0, 0, 300, 200)
            np.testing.assert_array_equal(np.vstack(chunks), whole)

    def test_concurrent_graphs(self):
        sigmas = [1, 2, 3, 9, 20, 30] * 2
        graphs = [chain(source_of(self.pixels), blur(sigma)) for sigma in sigmas]
        with ThreadPoolExecutor(6) as threads:
            results = list(threads.map(lambda nodes: render(nodes, 0, 0, 300, 200), graphs))
        for sigma, result in zip(sigmas, results, strict=True):
            np.testing.assert_allclose(result, formulas.gaussian(self.pixels, sigma), atol=5e-4)
