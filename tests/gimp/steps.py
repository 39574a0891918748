"""Several steps in one call: tessera-recipe."""

import tempfile

import numpy as np
from gi.repository import Gimp, Gio
from harness import ROUTE, GimpTest, add_layer, bounds_of, needs_module, noise, read, write


class Steps(GimpTest):
    def in_turn(self, source, *steps):
        for name, settings in steps:
            source = self.succeed(name, source, **settings)
        return read(source)

    def test_steps_give_one_layer_with_the_pixels_of_the_procedures_in_turn(self):
        source = self.new_layer(noise(50, 70, 4))
        source.set_offsets(-5, 9)
        result = self.filter("recipe", source, recipe="median radius=1 | gaussian sigma=3")
        self.assertEqual(source.get_image().get_layers(), [result, source])
        self.assertEqual(Gimp.get_images(), [source.get_image()])
        self.assertEqual(result.get_name(), "Source (Median 1, Gaussian 3)")
        self.assertEqual(bounds_of(result), bounds_of(source))
        steps = ("median", {"radius": 1}), ("gaussian", {"sigma_x": 3, "sigma_y": 3})
        np.testing.assert_array_equal(read(result), self.in_turn(source, *steps))

    def test_a_preset_is_its_steps(self):
        source = self.new_layer(noise(50, 70, 3))
        result = self.filter("recipe", source, recipe='preset name="dust REMOVAL" | sharpen')
        steps = ("median", {"radius": 3, "shape": "circle"}), ("sharpen", {})
        np.testing.assert_array_equal(read(result), self.in_turn(source, *steps))

    def test_a_long_recipe_has_a_short_name(self):
        result = self.filter(
            "recipe", self.new_layer(noise(9, 9, 1)), recipe="|".join(["box"] * 32)
        )
        self.assertEqual(result.get_name(), "Source (Box 2, Box 2, Box 2, …)")

    def test_steps_see_real_pixels_around_the_selection_which_applies_once(self):
        image = self.new_layer(noise(200, 300, 3), "u16").get_image()
        source = add_layer(image, noise(200, 300, 3), offsets=(-7, 4))
        for recipe, is_partial in (
            ("median | gaussian sigma=9 | sharpen", True),
            ("box step-x=7 | box border=wrap radius=30 | binomial", False),
            ("gaussian | canny low=0.001 high=0.01", False),
            ("binomial | denoise quality=fast", False),
        ):
            with self.subTest(recipe):
                Gimp.Selection.none(image)
                whole = read(self.filter("recipe", source, recipe=recipe))
                image.select_ellipse(Gimp.ChannelOps.REPLACE, 10, 70, 60, 50)
                Gimp.Selection.feather(image, 4)
                result = self.filter("recipe", source, recipe=recipe)
                x, y, width, height = bounds_of(result)
                inside = np.s_[y : y + height, x : x + width]
                expected = np.roll(whole, (4, -7), (0, 1))[inside]
                np.testing.assert_array_equal(read(result)[..., :3], expected)
                alpha = read(image.get_selection())[inside]
                np.testing.assert_array_equal(read(result)[..., 3:], alpha)
                if is_partial:
                    self.assertLess(int(self.runs[0]["width"]), 200)

    def test_in_place_with_a_step_that_ignores_the_subject(self):
        pixels = np.full((60, 80, 3), 0.2)
        pixels[20:40, 30:50] = 1, 0, 0
        source = self.new_layer(pixels)
        source.get_image().select_rectangle(Gimp.ChannelOps.REPLACE, 30, 20, 20, 20)
        Gimp.Selection.invert(source.get_image())
        before = read(source)
        recipe = "lens outside=ignore | gaussian sigma=5 outside=ignore"
        self.assertEqual(self.succeed("recipe", source, recipe=recipe, result="in-place"), source)
        np.testing.assert_array_equal(read(source), before)

    @needs_module
    def test_an_effect_for_each_step(self):
        source = self.new_layer(noise(50, 70, 3), "float")
        recipe = "binomial | median | box"
        layer = self.filter("recipe", source, recipe=recipe)
        expected = read(layer)
        source.get_image().remove_layer(layer)
        self.succeed("recipe", source, recipe=recipe, result="effect")
        names = [effect.get_operation_name() for effect in source.get_filters()]
        self.assertEqual(names, ["tessera:box", "tessera:median", "tessera:binomial"])
        self.assert_close(self.composite(source.get_image())[..., :3], expected, 1e-4)

    def test_grey_may_turn_into_colour_on_the_way(self):
        source = self.new_layer(noise(40, 50, 1))
        result = self.succeed("recipe", source, recipe="gaussian | normal-map | binomial")
        self.assertEqual([run["route"] for run in self.runs], [ROUTE, "plug-in", ROUTE])
        self.assertEqual(result.get_image().get_layers(), [result])
        steps = ((name, {}) for name in ("gaussian", "normal-map", "binomial"))
        np.testing.assert_array_equal(read(result), self.in_turn(source, *steps))

    def test_split_comes_last(self):
        source = self.new_layer(noise(40, 50, 3))
        self.assert_refused("last step", "recipe", source, recipe="split | box")
        low = self.filter("recipe", source, recipe="box | split").get_children()[1]
        expected = self.filter("split", self.filter("box", source)).get_children()[1]
        np.testing.assert_array_equal(read(low), read(expected))

    def test_a_map_is_a_file_that_is_scaled_to_fit(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        depth = self.new_layer(np.zeros((1, 10, 1)))
        write(depth, (np.arange(10) < 5).reshape(1, 10, 1))
        file = Gio.File.new_for_path(f"{folder}/deep map.xcf")
        Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, depth.get_image(), file, None)
        depth.get_image().delete()
        source = self.new_layer(noise(40, 120, 3))
        recipe = f"box radius=0 | depth-of-field radius=6 map='{folder}/deep map.xcf'"
        result = read(self.filter("recipe", source, recipe=recipe))
        np.testing.assert_array_equal(result[:, :45], read(source)[:, :45])
        self.assertLess(result[:, 75:].std(), read(source).std() / 4)
        self.assertEqual(Gimp.get_images(), [source.get_image()])
        self.assert_refused("map.xcg': No such", "recipe", source, recipe=recipe[:-2] + "g'")
        self.assertEqual(self.runs, [])

    def test_a_mistake_is_named(self):
        source = self.new_layer(noise(9, 9, 3))
        for recipe, words in (
            ("", "name is missing"),
            ("box | blur", "no filter 'blur'"),
            ("median radius=9999", "radius cannot be"),
            ("box | depth-of-field", "map"),
        ):
            self.assert_refused(words, "recipe", source, recipe=recipe)
