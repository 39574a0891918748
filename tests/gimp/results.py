"""Where the pixels come from and go: `source` and `result`."""

import itertools

import formulas
import numpy as np
from gi.repository import Gegl, Gimp
from harness import (
    ROUTE,
    SAMPLES,
    GimpTest,
    add_effect,
    add_layer,
    bounds_of,
    call,
    needs_module,
    noise,
    read,
    write,
)

EVERY_KIND = list(itertools.product(SAMPLES, (False, True)))


def binomial(pixels):
    return formulas.mean(pixels, [1, 2, 1])


def select_soft_patch(image):
    image.select_ellipse(Gimp.ChannelOps.REPLACE, 15, 10, 40, 30)
    Gimp.Selection.feather(image, 5)


def coverage_of(drawable):
    """The selection, over a drawable that may reach past the canvas."""
    x, y, width, height = bounds_of(drawable)
    padded = np.pad(read(drawable.get_image().get_selection()), ((99, 99), (99, 99), (0, 0)))
    return padded[99 + y : 99 + y + height, 99 + x : 99 + x + width]


def add_group(image):
    group = Gimp.GroupLayer.new(image, "Group")
    image.insert_layer(group, None, 0)
    return group


def add_mask(layer):
    mask = layer.create_mask(Gimp.AddMaskType.WHITE)
    layer.add_mask(mask)
    write(mask, noise(mask.get_height(), mask.get_width(), 1))
    return mask


def add_channel(image):
    width, height = image.get_width(), image.get_height()
    channel = Gimp.Channel.new(image, "Channel", width, height, 50, Gegl.Color.new("black"))
    image.insert_channel(channel, None, 0)
    write(channel, noise(height, width, 1))
    return channel


class Visible(GimpTest):
    def test_one_layer_of_the_whole_picture_goes_on_top(self):
        for channels, sample in ((3, "u8"), (1, "float")):
            with self.subTest(channels=channels):
                bottom = self.new_layer(noise(50, 70, channels), sample)
                image = bottom.get_image()
                patch = add_layer(image, noise(30, 30, channels + 1), add_group(image), (50, -8))
                add_effect(patch, "gegl:invert-gamma")
                seen, layers = self.composite(image), image.get_layers()
                result = self.filter("binomial", patch, bottom, source="visible", light="stored")
                self.assertEqual(image.get_layers(), [result, *layers])
                self.assertEqual(result.get_name(), "Visible (Binomial 1)")
                self.assertEqual(bounds_of(result), (0, 0, 70, 50))
                self.assert_holds(result, binomial(seen), 1e-5)

    def test_a_selection_may_miss_the_drawable(self):
        image = self.new_layer(noise(50, 70, 3), "float").get_image()
        aside = add_layer(image, noise(4, 4, 3), offsets=(66, 0))
        expected = binomial(self.composite(image))
        select_soft_patch(image)
        expected[..., -1:] *= read(image.get_selection())
        left, top, right, bottom = Gimp.Selection.bounds(image)[2:]
        result = self.filter("binomial", aside, source="visible")
        self.assertEqual(bounds_of(result), (left, top, right - left, bottom - top))
        self.assert_holds(result, expected[top:bottom, left:right], 1e-5)

    def test_a_map_and_the_selection_lie_on_the_canvas(self):
        whole = self.new_layer(noise(50, 70, 4), "u16", profile=Gimp.ColorProfile.new_rgb_adobe())
        image = whole.get_image()
        write(whole, np.dstack([noise(50, 70, 3), np.ones((50, 70))]))
        depth = add_layer(image, noise(20, 20, 3), offsets=(22, 13))
        depth.set_visible(False)
        select_soft_patch(image)
        settings = {"map": depth, "radius": 4, "outside": "ignore", "light": "stored"}
        expected = self.filter("depth-of-field", whole, **settings)
        expected.set_visible(False)
        result = self.filter("depth-of-field", depth, source="visible", **settings)
        self.assert_close(read(result), read(expected), 6e-3)  # GIMP's trip through this curve


class MaskedLayers(GimpTest):
    def test_the_selection_becomes_the_mask_of_the_whole_layer(self):
        for sample, channels in (("u8", 3), ("u16", 2), ("float", 4)):
            with self.subTest(sample=sample):
                image = self.new_layer(noise(50, 70, channels), sample).get_image()
                source = add_layer(image, noise(60, 50, channels), offsets=(-9, 6))
                whole = read(self.filter("gaussian", source))
                select_soft_patch(image)
                result = self.filter("gaussian", source, result="masked-layer")
                self.assertEqual(bounds_of(result), bounds_of(source))
                np.testing.assert_array_equal(read(result), whole)
                np.testing.assert_array_equal(read(result.get_mask()), coverage_of(source))
                self.assertEqual(image.get_selected_drawables(), [result])

    def test_without_a_selection_the_mask_is_white(self):
        layer = self.new_layer(noise(30, 40, 3))
        for source in (layer, add_mask(layer), add_channel(layer.get_image())):
            result = self.filter("binomial", source, result="masked-layer")
            np.testing.assert_array_equal(read(result.get_mask()), np.ones((30, 40, 1)))

    def test_it_looks_like_the_plain_layer(self):
        for name, settings in (("gaussian", {"outside": "ignore"}), ("split", {})):
            with self.subTest(name):
                source = self.new_layer(noise(50, 70, 4), "float")
                image = source.get_image()
                source.set_visible(False)
                select_soft_patch(image)
                plain = self.filter(name, source, **settings)
                expected = formulas.premultiplied(self.composite(image))
                image.remove_layer(plain)
                result = self.filter(name, source, result="masked-layer", **settings)
                np.testing.assert_array_equal(read(result.get_mask()), coverage_of(source))
                self.assert_close(formulas.premultiplied(self.composite(image)), expected, 1e-5)

    def test_mask_and_resolution_follow_a_normal_map_to_its_new_image(self):
        source = self.new_layer(noise(50, 70, 1))
        source.get_image().set_resolution(123, 456)
        source.get_image().set_unit(Gimp.Unit.mm())
        select_soft_patch(source.get_image())
        result = self.filter("normal-map", source, result="masked-layer", route="plug-in")
        self.assert_holds(result, formulas.normal_map(read(source), 4), 4e-5)
        np.testing.assert_array_equal(read(result.get_mask()), coverage_of(source))
        self.assertEqual(result.get_image().get_resolution()[1:], (123, 456))
        self.assertEqual(result.get_image().get_unit(), Gimp.Unit.mm())


class InPlace(GimpTest):
    def in_place(self, name, *drawables, **settings):
        """Nothing but their pixels may change."""
        image = drawables[0].get_image()

        def state():
            places = [(bounds_of(d), d.has_alpha(), d.get_filters()) for d in drawables]
            return places, image.get_layers(), image.get_selected_drawables(), Gimp.get_images()

        before = state()
        returned = self.succeed(name, *drawables, result="in-place", **settings)
        self.assertEqual(returned, drawables[0] if drawables[0].is_layer() else None)
        self.assertEqual({run["route"] for run in self.runs}, {ROUTE})
        self.assertEqual(state(), before)

    def test_the_drawable_gets_the_bits_of_the_new_layer(self):
        for (sample, linear), channels in zip(EVERY_KIND, itertools.cycle((1, 2, 3, 4, 3))):
            with self.subTest(sample=sample, linear=linear, channels=channels):
                source = self.new_layer(noise(150, 140, channels), sample, linear)
                source.set_offsets(-20, 7)
                expected = read(self.succeed("binomial", source, light="stored"))
                self.in_place("binomial", source, light="stored")
                np.testing.assert_array_equal(read(source), expected)

    def test_a_soft_selection_mixes_once_in_linear_light(self):
        for sample, channels, outside in (("u8", 3, "use"), ("float", 4, "ignore")):
            with self.subTest(sample=sample):
                image = self.new_layer(noise(50, 70, channels), sample).get_image()
                source = add_layer(image, noise(60, 50, channels), offsets=(-9, 6))
                select_soft_patch(image)
                before, share = read(source), coverage_of(source)
                whole = read(self.filter("box", source, result="masked-layer", outside=outside))
                self.in_place("box", source, outside=outside)
                old, new, found = (
                    formulas.premultiplied(formulas.on_colour(formulas.from_srgb, pixels))
                    for pixels in (before, whole, read(source))
                )
                self.assert_close(found, old + share * (new - old), 1e-5 + 3 * SAMPLES[sample][1])
                outside_it = share[..., 0] == 0
                self.assert_close(read(source)[outside_it], before[outside_it], 1e-6)

    def test_masks_and_channels(self):
        for sample, selected in itertools.product(("u8", "u16", "float"), (False, True)):
            with self.subTest(sample=sample, selected=selected):
                image = self.new_layer(noise(50, 70, 3), sample).get_image()
                layer = add_layer(image, noise(40, 50, 3), offsets=(-9, 6))
                drawables = add_mask(layer), add_channel(image)
                if selected:
                    image.select_rectangle(Gimp.ChannelOps.REPLACE, 20, 15, 40, 20)
                expected = [
                    np.where(coverage_of(d) if selected else 1, binomial(read(d)), read(d))
                    for d in drawables
                ]
                self.in_place("binomial", *drawables, light="stored")
                for drawable, pixels in zip(drawables, expected, strict=True):
                    self.assert_holds(drawable, pixels, 1e-6)

    def test_effects_stay_and_are_not_baked_in(self):
        source = self.new_layer(noise(50, 70, 3))
        add_effect(source, "gegl:invert-gamma")
        expected = binomial(read(source))
        self.in_place("binomial", source)
        self.assert_holds(source, expected, 1e-9)
        self.assert_close(self.composite(source.get_image())[..., :3], 1 - read(source), 1e-9)

    def test_a_lock_keeps_alpha_and_a_map_may_be_the_drawable(self):
        source = self.new_layer(noise(50, 70, 4))
        source.set_lock_alpha(True)
        source.set_lock_position(True)
        alpha = read(source)[..., 3]
        expected = read(self.filter("depth-of-field", source, map=source, radius=3))
        self.in_place("depth-of-field", source, map=source, radius=3)
        np.testing.assert_array_equal(read(source)[..., 3], alpha)
        np.testing.assert_array_equal(read(source)[..., :3], expected[..., :3])

    def test_a_floating_selection_and_what_is_under_it(self):
        base = self.new_layer(noise(40, 50, 4))
        base.get_image().select_rectangle(Gimp.ChannelOps.REPLACE, 5, 8, 30, 20)
        floating = Gimp.Selection.float(base.get_image(), [base], 3, 4)
        floating.set_lock_alpha(False)
        for source in floating, base:
            with self.subTest(source.get_name()):
                expected = binomial(read(source))
                self.in_place("binomial", source)
                self.assert_holds(source, expected, 1e-5)


@needs_module
class Effects(GimpTest):
    def assert_looks_like_the_layer(self, name, source, tolerance, **settings):
        image, count = source.get_image(), len(source.get_filters())
        layer = self.succeed(name, source, **settings)
        source.set_visible(False)
        expected = formulas.premultiplied(self.composite(image))
        source.set_visible(True)
        image.remove_layer(layer)
        self.assertEqual(self.succeed(name, source, result="effect", **settings), source)
        self.assertEqual(len(source.get_filters()), count + 1)
        self.assert_close(formulas.premultiplied(self.composite(image)), expected, tolerance)

    def test_it_has_the_settings_and_leaves_the_pixels(self):
        first = self.new_layer(noise(40, 50, 3))
        second, before = add_layer(first.get_image(), noise(9, 9, 3)), read(first)
        settings = {"kernel": "1 2 3", "offset": 0.125, "border": "wrap", "light": "linear"}
        self.assertEqual(
            self.succeed("convolve", first, second, result="effect", **settings), first
        )
        for layer in first, second:
            (effect,) = layer.get_filters()
            self.assertEqual(effect.get_operation_name(), "tessera:convolve")
            self.assertEqual({k: effect.get_config().get_property(k) for k in settings}, settings)
        np.testing.assert_array_equal(read(first), before)

    def test_stored_light_gives_the_same_pixels_also_above_another_effect(self):
        for linear, channels, stacked in itertools.product((False, True), (1, 4), (False, True)):
            with self.subTest(linear=linear, channels=channels, stacked=stacked):
                source = self.new_layer(noise(40, 50, channels), "float", linear)
                if stacked:
                    add_effect(source, "gegl:invert-gamma")
                self.assert_looks_like_the_layer("binomial", source, 1e-4)

    def test_stored_light_under_another_curve(self):
        source = self.new_layer(noise(40, 50, 3), "u16", profile=Gimp.ColorProfile.new_rgb_adobe())
        self.assert_looks_like_the_layer("binomial", source, 1e-3)
        self.assert_refused("first effect", "binomial", source, result="effect")
        self.assert_looks_like_the_layer("gaussian", source, 1e-3)

    def test_every_filter_gives_its_layer_under_other_curves(self):
        curves = (True, None), (False, Gimp.ColorProfile.new_rgb_adobe())
        names = [op.split(":")[1] for op in Gegl.list_operations() if op.startswith("tessera:")]
        self.assertIn("median", names)
        for name, (linear, profile) in itertools.product(names, curves):
            with self.subTest(name, linear=linear, profile=bool(profile)):
                source = self.new_layer(0.2 + 0.6 * noise(24, 32, 3), "float", linear, profile)
                self.assert_looks_like_the_layer(name, source, 1e-3)

    def test_a_medians_threshold_is_the_same_or_refused(self):
        thresholds = {"u8": 51 / 255, "u16": 0.1, "float": 0.1}  # the first has ties
        for sample, stacked in itertools.product(thresholds, (False, True)):
            settings = {"radius": 1, "threshold": thresholds[sample]}
            with self.subTest(sample=sample, stacked=stacked):
                source = self.new_layer(np.rint(255 * noise(60, 80, 3)) / 255, sample)
                if stacked:
                    add_effect(source, "tessera:median", radius=0)
                self.assert_looks_like_the_layer("median", source, 1e-4, **settings)
        for linear, profile in (True, None), (False, Gimp.ColorProfile.new_rgb_adobe()):
            source = self.new_layer(noise(9, 9, 3), "u16", linear, profile)
            self.assert_refused("sRGB curve", "median", source, result="effect", **settings)

    def test_on_a_group(self):
        backdrop = self.new_layer(noise(40, 50, 3), "float")
        backdrop.set_visible(False)
        group = add_group(backdrop.get_image())
        add_layer(backdrop.get_image(), noise(30, 30, 4), group, (5, 8))
        self.assert_looks_like_the_layer("binomial", group, 1e-4)

    def test_it_keeps_the_selection(self):
        source = self.new_layer(noise(50, 70, 3), "float", linear=True)
        image, before = source.get_image(), read(source)
        source.set_offsets(-3, 4)
        image.select_rectangle(Gimp.ChannelOps.REPLACE, 17, 14, 30, 20)
        self.succeed("binomial", source, result="effect")
        Gimp.Selection.none(image)
        before[10:30, 20:50] = binomial(before[10:30, 20:50])
        self.assert_close(self.composite(image)[4:, :67, :3], before[:46, 3:], 1e-5)


class Refusals(GimpTest):
    def test_what_cannot_become_of_a_drawable(self):
        layer = self.new_layer(noise(20, 20, 3))
        grey, mask = self.new_layer(noise(20, 20, 2)), add_mask(layer)
        for result in "effect", "in-place":
            with self.subTest(result):
                self.assert_refused("new layer", "box", layer, source="visible", result=result)
                self.assert_refused("two layers", "split", layer, result=result)
                for source in grey, mask:
                    self.assert_refused("has colour", "normal-map", source, result=result)

    def test_locked_pixels(self):
        free = self.new_layer(noise(20, 20, 3))
        image = free.get_image()
        group, channel = add_group(image), add_channel(image)
        inner, locked = add_layer(image, noise(9, 9, 3), group), add_layer(image, noise(9, 9, 3))
        drawables = locked, add_mask(locked), inner, add_mask(inner), channel
        for item in group, locked, channel:
            item.set_lock_content(True)
        for drawable, result in itertools.product(drawables, ("effect", "in-place")):
            self.assert_refused("locked", "box", free, drawable, result=result)

    def test_in_place(self):
        image = self.new_layer(noise(20, 20, 3)).get_image()
        text = Gimp.TextLayer.new(image, "Words", Gimp.context_get_font(), 9, Gimp.Unit.pixel())
        image.insert_layer(text, None, 0)
        for source in text, add_group(image):
            self.assert_refused("no pixels of its own", "box", source, result="in-place")
        self.assert_refused("Quick Mask", "box", image.get_selection(), result="in-place")

    def test_effects(self):
        layer = self.new_layer(noise(20, 20, 3))
        for source in add_mask(layer), add_channel(layer.get_image()):
            self.assert_refused("Only a layer", "box", layer, source, result="effect")
        self.assert_refused("a map", "depth-of-field", layer, map=layer, result="effect")
        layer.get_image().select_rectangle(Gimp.ChannelOps.REPLACE, 2, 2, 9, 9)
        self.assert_refused("unselected", "box", layer, outside="ignore", result="effect")
        if ROUTE != "operation":
            self.assert_refused("GEGL module", "box", layer, result="effect")
            self.assertEqual(call("box", layer).index(0), Gimp.PDBStatusType.SUCCESS)
