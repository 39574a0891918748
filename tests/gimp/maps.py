"""Where a depth map comes from, and where it lies."""

import numpy as np
from gi.repository import Gegl, Gimp
from harness import GimpTest, add_effect, add_layer, noise, read, write

HEIGHT, WIDTH, EDGE, RADIUS = 60, 120, 70, 5


def near_on_the_left(height, width, edge, channels=3):
    depth = np.zeros((height, width, channels))
    depth[:, :edge] = 1
    return depth


class Maps(GimpTest):
    def setUp(self):
        super().setUp()
        self.source = self.new_layer(noise(HEIGHT, WIDTH, 3), "u16")
        self.image = self.source.get_image()
        self.source.set_offsets(5, -3)

    def focused(self, depth, **settings):
        return read(
            self.filter("depth-of-field", self.source, map=depth, radius=RADIUS, **settings)
        )

    def assert_sharp_on_the_left(self, depth):
        result = self.focused(depth)
        blurred = read(self.filter("lens", self.source, radius=RADIUS))
        self.assert_close(result[:, :EDGE], read(self.source)[:, :EDGE], 1e-4)
        self.assertGreater(np.abs(result - read(self.source))[:, EDGE].mean(), 0.1)
        self.assertLess(np.abs(result - blurred)[:, EDGE + 2 * RADIUS :].mean(), 0.005)

    def test_a_smaller_layer_is_read_in_its_place_and_clamped(self):
        self.assert_sharp_on_the_left(
            add_layer(self.image, near_on_the_left(9, 30, 20), offsets=(5 + EDGE - 20, 12))
        )

    def test_a_mask_a_channel_and_a_layer_of_another_precision(self):
        mask = self.source.create_mask(Gimp.AddMaskType.WHITE)
        self.source.add_mask(mask)
        write(mask, near_on_the_left(HEIGHT, WIDTH, EDGE, 1))
        channel = Gimp.Channel.new(self.image, "Depth", WIDTH, HEIGHT, 50, Gegl.Color.new("red"))
        self.image.insert_channel(channel, None, 0)
        write(channel, near_on_the_left(HEIGHT, WIDTH, 5 + EDGE, 1))
        elsewhere = self.new_layer(near_on_the_left(7, 200, 5 + EDGE, 1), "float", linear=True)
        for depth in mask, channel, elsewhere:
            with self.subTest(depth.get_name()):
                self.assert_sharp_on_the_left(depth)

    def test_depth_is_the_stored_luma_as_it_is_shown(self):
        depth = add_layer(self.image, np.full((4, 4, 3), (1, 0.5, 0)))
        self.assert_close(self.focused(depth, focus=0.5702), read(self.source), 1e-4)
        add_effect(depth, "gegl:invert-gamma")
        self.assert_close(self.focused(depth, focus=0.4298), read(self.source), 1e-4)

    def test_a_missing_or_loose_map_is_refused(self):
        self.assert_refused("no map", "depth-of-field", self.source)
        depth = self.source.copy()
        depth.set_name("Far and near")
        self.assert_refused("Far and near", "depth-of-field", self.source, map=depth)
