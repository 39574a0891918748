"""The operations as live effects and as merged filters."""

import formulas
import numpy as np
from gi.repository import Gegl, Gimp
from harness import GimpTest, add_effect, bounds_of, noise, read, take_log, write

SAMPLE_SETTINGS = {
    "binomial": {"radius": 2, "light": "linear"},
    "gaussian": {"sigma_x": 40.0, "sigma_y": 3.0, "border": "wrap"},
    "box": {"radius_x": 5, "radius_y": 12, "step_x": 7, "step_y": 30},
    "median": {"radius": 3, "percentile": 25.0, "shape": "circle", "border": "mirror"},
    "bilateral": {"sigma_space": 5.0, "sigma_range": 0.25},
    "guided": {"radius": 6, "epsilon": 0.03125},
    "gradient": {"operator": "smooth5", "component": "y", "channels": "luma", "gain": 2.0},
    "laplacian": {"sigma": 1.5, "gain": 8.0, "offset": 0.25, "border": "zero"},
    "canny": {"sigma": 2.0, "low": 0.015625, "high": 0.0625},
    "normal-map": {"operator": "scharr", "strength": 2.5, "flip_y": True, "light": "stored"},
    "convolve": {"kernel": "1 2 3\n0 4 0\n-1 0 1", "offset": 0.125, "light": "stored"},
    "sharpen": {"sigma": 3.0, "amount": 1.5, "backend": "cpu"},
}
# Their methods may improve, and their tilings only agree closely.
APPROXIMATE_SETTINGS = {
    "denoise": {"quality": "fast", "luma": 1.5, "chroma": 0.5, "border": "wrap"},
    "deblur": {"blur": "motion", "size": 6.5, "angle": -30.0, "noise": 0.03125},
    "lens": {"radius": 24.5, "blades": 5, "angle": 15.0, "highlights": 0.25},
    "motion": {"length": 70.0, "angle": 125.0, "border": "mirror"},
}


def pixels_computed():
    return sum(int(run["width"]) * int(run["height"]) for run in take_log())


class Effects(GimpTest):
    def test_every_operation_in_chunks_equals_its_procedure(self):
        for name, settings in SAMPLE_SETTINGS.items():
            with self.subTest(name=name):
                layer = self.new_layer(noise(420, 530, 3))
                expected = read(self.filter(name, layer, **settings))
                add_effect(layer, f"tessera:{name}", merge=True, **settings)
                self.assertEqual(bounds_of(layer), (0, 0, 530, 420))
                np.testing.assert_array_equal(read(layer), expected)

    def test_approximate_operations_in_chunks_agree_with_their_procedures(self):
        for name, settings in APPROXIMATE_SETTINGS.items():
            with self.subTest(name=name):
                layer = self.new_layer(0.3 + noise(420, 530, 3) * np.linspace(0, 0.2, 530)[:, None])
                expected = read(self.filter(name, layer, **settings))
                add_effect(layer, f"tessera:{name}", merge=True, **settings)
                self.assert_close(read(layer), expected, 1.01 / 255)

    def test_chunks_share_the_grids_of_clarity_and_of_wide_textures(self):
        for name, settings in ("clarity", {"amount": 2.0}), ("guided", {"texture": 9.0}):
            with self.subTest(name=name):
                layer = self.new_layer(0.3 + noise(420, 530, 3) * np.linspace(0, 0.2, 530)[:, None])
                expected = read(self.filter(name, layer, **settings))
                add_effect(layer, f"tessera:{name}", merge=True, **settings)
                self.assert_close(read(layer), expected, 1.01 / 255)

    def test_live_effect_leaves_the_pixels_and_follows_its_settings(self):
        layer = self.new_layer(noise(150, 200, 4), "float", linear=True)
        before = read(layer)
        effect = add_effect(layer, "tessera:gaussian")
        for sigma in (2.0, 12.0):
            for key in ("sigma-x", "sigma-y"):
                effect.get_config().set_property(key, sigma)
            effect.update()
            self.assert_close(
                self.composite(layer.get_image()), formulas.gaussian(before, sigma), 1e-3
            )
        np.testing.assert_array_equal(read(layer), before)

    def test_stacked_effect_filters_what_the_user_sees(self):
        layer = self.new_layer(noise(60, 60, 3))
        add_effect(layer, "gegl:invert-gamma")
        add_effect(layer, "tessera:binomial")
        expected = formulas.mean(1 - read(layer), [1, 2, 1])
        self.assert_close(self.composite(layer.get_image())[..., :3], expected, 0.51 / 255)

    def test_chunks_do_not_multiply_the_work_of_a_wide_filter(self):
        layer = self.new_layer(noise(1500, 2000, 1))
        take_log()
        add_effect(layer, "tessera:gaussian", merge=True, sigma_x=200.0, sigma_y=200.0)
        self.assertEqual(len(take_log()), 1)

    def test_each_effect_of_a_stack_computes_each_pixel_about_once(self):
        layer = self.new_layer(noise(1500, 2000, 1), "float", linear=True)
        image, sigmas = layer.get_image(), (4.0, 1.0, 12.0, 4.0, 2.0, 4.0)
        for sigma in sigmas:
            add_effect(layer, "tessera:gaussian", sigma_x=sigma, sigma_y=sigma)
        take_log()
        self.composite(image)
        self.assertLess(pixels_computed(), 1.1 * len(sigmas) * 1500 * 2000)

    def test_a_stack_follows_strokes_sizes_and_precisions(self):
        layer = self.new_layer(noise(400, 500, 1), "float", linear=True)
        image, sigmas = layer.get_image(), (2.0, 4.0, 1.0)
        for sigma in sigmas:
            add_effect(layer, "tessera:gaussian", sigma_x=sigma, sigma_y=sigma)
        Gimp.context_set_foreground(Gegl.Color.new("white"))
        Gimp.context_set_brush_size(12)
        changes = {
            "nothing": lambda: None,
            "a stroke": lambda: Gimp.pencil(layer, [101, 37, 333, 290]),
            "a crop": lambda: image.crop(300, 250, 50, 30),
            "doubles": lambda: image.convert_precision(Gimp.Precision.DOUBLE_LINEAR),
            "a larger size": lambda: image.scale(600, 500),
        }
        for name, change in changes.items():
            with self.subTest(name):
                change()
                expected = read(layer)
                for effect in reversed(layer.get_filters()):
                    expected = formulas.gaussian(
                        expected, effect.get_config().get_property("sigma-x")
                    )
                self.assert_close(self.composite(image)[..., :1], expected, 7.5e-4)

    def test_painting_recomputes_what_it_reaches_and_little_more(self):
        for border, most in (("clamp", 300 * 300), ("wrap", 1000 * 1200)):
            with self.subTest(border=border):
                layer = self.new_layer(noise(1000, 1200, 1), "float", linear=True)
                image = layer.get_image()
                add_effect(layer, "tessera:gaussian", sigma_x=5.0, sigma_y=5.0, border=border)
                self.composite(image)
                take_log()
                Gimp.context_set_foreground(Gegl.Color.new("white"))
                Gimp.context_set_brush_size(12)
                Gimp.pencil(layer, [3, 500])
                seen = self.composite(image)
                self.assertIn(pixels_computed(), range(1, most))
                self.assert_close(seen[..., :1], formulas.gaussian(read(layer), 5, border), 2.5e-4)

    def test_invalid_kernel_passes_the_input_through(self):
        layer = self.new_layer(noise(200, 200, 3))
        before = read(layer)
        add_effect(layer, "tessera:convolve", merge=True, kernel="1 2; 3")
        np.testing.assert_array_equal(read(layer), before)

    def test_masks_and_channels(self):
        layer = self.new_layer(noise(40, 50, 3))
        mask = layer.create_mask(Gimp.AddMaskType.WHITE)
        layer.add_mask(mask)
        channel = Gimp.Channel.new(layer.get_image(), "C", 50, 40, 50, Gegl.Color.new("black"))
        layer.get_image().insert_channel(channel, None, 0)
        for drawable in (mask, channel):
            write(drawable, noise(40, 50, 1))
            expected = formulas.mean(read(drawable), [1, 2, 1])
            add_effect(drawable, "tessera:binomial", merge=True, light="stored")
            self.assert_holds(drawable, expected, 1e-9)

    def test_normal_map_on_a_grey_layer_shows_its_brightness(self):
        layer = self.new_layer(noise(40, 50, 1), "float", linear=True)
        luminance = formulas.normal_map(read(layer), 4) @ [[0.2225], [0.7169], [0.0606]]
        add_effect(layer, "tessera:normal-map", merge=True, light="stored")
        self.assert_holds(layer, luminance, 1e-3)

    def test_indexed_layer(self):
        layer = self.new_layer(np.ones((20, 20, 3)))
        palette = Gimp.ConvertPaletteType.MONO
        layer.get_image().convert_indexed(Gimp.ConvertDitherType.NONE, palette, 2, False, False, "")
        add_effect(layer, "tessera:gaussian", merge=True)
        self.assertEqual(layer.get_pixel(10, 10).get_rgba()[:], (1, 1, 1, 1))
