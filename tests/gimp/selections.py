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

    def test_an_ignored_subject_leaves_no_halo(self):
        pixels = np.full((200, 300, 3), 0.2)
        pixels[60:140, 100:200] = 1, 0, 0
        for sample in ("u8", "u16", "half", "float"):
            image = self.new_layer(pixels, sample).get_image()
            source = add_layer(image, pixels, offsets=(-7, 11))
            image.select_rectangle(Gimp.ChannelOps.REPLACE, 93, 71, 100, 80)
            Gimp.Selection.invert(image)
            for name, settings in (("gaussian", {"sigma_x": 20}), ("median", {"radius": 60})):
                with self.subTest(sample=sample, filter=name):
                    used = read(self.filter(name, source, **settings))
                    ignored = read(self.filter(name, source, outside="ignore", **settings))
                    shows = ignored[..., 3] > 0
                    np.testing.assert_array_equal(ignored[..., 3], used[..., 3])
                    np.testing.assert_allclose(ignored[shows][:, :3], 0.2, atol=1e-3)
                    if name == "gaussian":
                        self.assertGreater(used[shows][:, 0].max(), 0.5)

    def test_an_ignored_neighbour_weighs_its_coverage(self):
        source = self.new_layer(noise(200, 400, 3), "float")
        select_two_soft_patches(source.get_image())
        faded = np.dstack([read(source), read(source.get_image().get_selection())])
        result = self.filter("binomial", source, radius=2, outside="ignore")
        left, top, width, height = bounds_of(result)
        expected = formulas.mean(faded, [1, 4, 6, 4, 1])[top : top + height, left : left + width]
        shows = read(result)[..., 3] > 1e-30  # a feather ends in denormals
        np.testing.assert_allclose(read(result)[shows][:, :3], expected[shows][:, :3], atol=1e-4)

    def test_outside_changes_nothing_without_a_selection(self):
        source = self.new_layer(noise(60, 60, 4))
        np.testing.assert_array_equal(
            read(self.filter("box", source, outside="ignore")), read(self.filter("box", source))
        )

    def test_selection_follows_a_normal_map_to_its_new_image(self):
        source = self.new_layer(noise(60, 60, 1))
        source.get_image().select_ellipse(Gimp.ChannelOps.REPLACE, 10, 20, 30, 30)
        coverage = read(source.get_image().get_selection())
        result = self.filter("normal-map", source, route="plug-in")
        self.assertEqual(bounds_of(result), (10, 20, 30, 30))
        expected = np.dstack([formulas.normal_map(read(source), 4), coverage])
        self.assert_holds(result, expected[20:50, 10:40], 4e-5)
