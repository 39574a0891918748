"""A selection sets the new layer's bounds and alpha, and hides no neighbours."""

import formulas
import numpy as np
from gi.repository import Gimp
from harness import SAMPLES, GimpTest, add_layer, bounds_of, noise, read


def select_two_soft_patches(image):
    image.select_ellipse(Gimp.ChannelOps.REPLACE, 140, 30, 90, 100)
    image.select_rectangle(Gimp.ChannelOps.ADD, 250, 150, 100, 30)
    Gimp.Selection.feather(image, 6)


class Selections(GimpTest):
    def test_feathered_disjoint_selection_over_a_shifted_layer(self):
        for sample, channels in (("u8", 3), ("u16", 2), ("float", 4)):
            with self.subTest(sample=sample, channels=channels):
                image = self.new_layer(noise(200, 400, channels), sample).get_image()
                source = add_layer(image, noise(220, 310, channels), offsets=(-10, 5))
                select_two_soft_patches(image)
                coverage = read(image.get_selection())
                left, top, _, bottom = Gimp.Selection.bounds(image)[2:]
                right = 300

                result = self.filter("binomial", source, radius=2, border="wrap")
                self.assertEqual(bounds_of(result), (left, top, right - left, bottom - top))
                self.assertEqual([run["width"] for run in self.runs], [str(right - left)])
                np.testing.assert_array_equal(read(image.get_selection()), coverage)

                whole = formulas.mean(read(source), [1, 4, 6, 4, 1], "wrap")
                if not formulas.has_alpha(whole):
                    whole = np.dstack([whole, np.ones(whole.shape[:2])])
                expected = whole[top - 5 : bottom - 5, left + 10 : right + 10]
                expected[..., -1:] *= coverage[top:bottom, left:right]
                # Alpha is rounded twice: by the filter, and with the coverage.
                self.assert_holds(result, expected, 1e-5 + SAMPLES[sample][1])

    def test_selection_does_not_change_the_colours(self):
        source = self.new_layer(noise(300, 400, 3), "u16")
        whole = read(self.filter("gaussian", source, sigma_x=25, sigma_y=25))
        source.get_image().select_rectangle(Gimp.ChannelOps.REPLACE, 133, 71, 200, 150)
        part = read(self.filter("gaussian", source, sigma_x=25, sigma_y=25))
        np.testing.assert_array_equal(part[..., :3], whole[71:221, 133:333])
        np.testing.assert_array_equal(part[..., 3], 1)

    def test_selection_follows_a_normal_map_to_its_new_image(self):
        source = self.new_layer(noise(60, 60, 1))
        source.get_image().select_ellipse(Gimp.ChannelOps.REPLACE, 10, 20, 30, 30)
        coverage = read(source.get_image().get_selection())
        result = self.filter("normal-map", source, route="plug-in")
        self.assertEqual(bounds_of(result), (10, 20, 30, 30))
        expected = np.dstack([formulas.normal_map(read(source), 4), coverage])
        self.assert_holds(result, expected[20:50, 10:40], 4e-5)
