"""Every kind of drawable is a source, and gives a plain layer of what the user sees."""

import formulas
from gi.repository import Gegl, Gimp
from harness import GimpTest, add_effect, add_layer, bounds_of, noise, read, write


def binomial(pixels):
    return formulas.mean(pixels, [1, 2, 1])


class Sources(GimpTest):
    def assert_plain(self, layer, source):
        self.assertIs(type(layer), Gimp.Layer)
        self.assertEqual(bounds_of(layer), bounds_of(source))
        self.assertEqual(layer.has_alpha(), source.has_alpha())
        self.assertEqual((layer.get_mode(), layer.get_opacity()), (Gimp.LayerMode.NORMAL, 100))
        self.assertEqual((layer.get_mask(), layer.get_filters()), (None, []))
        self.assertTrue(layer.get_visible())
        self.assertFalse(layer.get_lock_content() or layer.get_lock_position())

    def test_locked_hidden_masked_layer_off_the_canvas(self):
        image = self.new_layer(noise(20, 20, 3)).get_image()
        source = add_layer(image, noise(150, 140, 4), offsets=(-300, 15))
        source.add_mask(source.create_mask(Gimp.AddMaskType.BLACK))
        source.set_mode(Gimp.LayerMode.MULTIPLY)
        source.set_opacity(30)
        source.set_visible(False)
        for lock in ("alpha", "content", "position", "visibility"):
            getattr(source, f"set_lock_{lock}")(True)
        result = self.filter("binomial", source)
        self.assert_plain(result, source)
        self.assert_holds(result, binomial(read(source)), 1e-5)

    def test_layer_with_an_effect(self):
        source = self.new_layer(noise(50, 60, 3))
        add_effect(source, "gegl:invert-gamma")
        result = self.filter("binomial", source)
        self.assert_plain(result, source)
        self.assert_holds(result, binomial(1 - read(source)), 1e-5)
        self.assertEqual(len(source.get_filters()), 1)

    def test_layer_with_an_effect_that_reaches_past_it(self):
        source = self.new_layer(noise(50, 60, 4), "float")
        add_effect(source, "gegl:dropshadow", x=-9.0, y=-9.0, radius=3.0)
        seen = self.composite(source.get_image())
        result = self.filter("binomial", source)
        self.assert_plain(result, source)
        self.assert_holds(result, binomial(seen), 1e-4)

    def test_layer_with_an_effect_on_a_selection(self):
        source = self.new_layer(noise(50, 60, 4), "float")
        image = source.get_image()
        image.select_rectangle(Gimp.ChannelOps.REPLACE, 10, 20, 30, 15)
        add_effect(source, "gegl:invert-gamma")
        Gimp.Selection.none(image)
        seen = self.composite(image)
        self.assert_holds(self.filter("binomial", source), binomial(seen), 1e-4)

    def test_large_layer_with_effects_of_which_one_is_hidden(self):
        source = self.new_layer(noise(700, 900, 4), "float", linear=True)
        add_effect(source, "gegl:invert-linear").set_visible(False)
        # A blur would round by where each piece starts, and a median's bins by babl's last bits.
        add_effect(source, "gegl:median-blur", radius=1, high_precision=True)
        seen = self.composite(source.get_image())
        result = self.filter("binomial", source)
        self.assert_plain(result, source)
        self.assert_holds(result, binomial(seen), 1e-4)

    def test_groups(self):
        for mode in (Gimp.LayerMode.NORMAL, Gimp.LayerMode.PASS_THROUGH):
            with self.subTest(mode=mode):
                backdrop = self.new_layer(noise(60, 70, 3), "float")
                backdrop.set_visible(False)
                image = backdrop.get_image()
                group = Gimp.GroupLayer.new(image, "Group")
                image.insert_layer(group, None, 0)
                group.set_mode(mode)
                add_layer(image, noise(40, 40, 4, seed=2), group, (5, 8))
                add_layer(image, noise(40, 40, 4, seed=3), group, (30, 20))
                add_effect(group, "gegl:invert-gamma")
                seen = self.composite(image)[8:, 5:]
                result = self.filter("binomial", group)
                self.assert_plain(result, group)
                self.assertEqual(image.get_layers(), [result, group, backdrop])
                self.assert_holds(result, binomial(seen), 1e-4)

    def test_several_drawables_one_of_them_in_a_group(self):
        bottom = self.new_layer(noise(40, 50, 3), "u16")
        image = bottom.get_image()
        group = Gimp.GroupLayer.new(image, "Group")
        image.insert_layer(group, None, 0)
        inner = add_layer(image, noise(30, 20, 4), group, (-5, 25))
        group.set_lock_content(True)
        group.set_lock_position(True)
        first = self.filter("binomial", inner, bottom)
        self.assertEqual(group.get_children(), [first, inner])
        for result, source in ((first, inner), (image.get_layers()[1], bottom)):
            self.assert_plain(result, source)
            self.assert_holds(result, binomial(read(source)), 1e-5)

    def test_floating_selection(self):
        base = self.new_layer(noise(40, 50, 4))
        image = base.get_image()
        image.select_rectangle(Gimp.ChannelOps.REPLACE, 5, 8, 30, 20)
        floating = Gimp.Selection.float(image, [base], 3, 4)
        before = read(base)
        result = self.filter("binomial", floating)
        self.assert_plain(result, floating)
        self.assert_holds(result, binomial(read(floating)), 1e-5)
        self.assert_holds(self.filter("binomial", base), binomial(before), 1e-5)
        self.assertEqual(image.get_floating_sel(), floating)
        self.assertEqual(image.get_layers()[0], floating)

    def test_empty_group(self):
        image = self.new_layer(noise(20, 20, 3)).get_image()
        group = Gimp.GroupLayer.new(image, "Group")
        image.insert_layer(group, None, 0)
        self.assertFalse(read(self.filter("gaussian", group))[..., -1].any())

    def test_text_layer(self):
        image = self.new_layer(noise(60, 200, 3)).get_image()
        font = Gimp.context_get_font()
        text = Gimp.TextLayer.new(image, "Tessera", font, 30, Gimp.Unit.pixel())
        image.insert_layer(text, None, 0)
        text.set_offsets(11, 7)
        self.assertTrue(read(text)[..., -1].any())
        result = self.filter("binomial", text)
        self.assert_plain(result, text)
        self.assert_holds(result, binomial(read(text)), 1e-5)
        self.assertEqual(text.get_text(), "Tessera")

    def test_masks_and_channels_give_a_grey_layer_on_top(self):
        base = self.new_layer(noise(40, 50, 3), "float", linear=True)
        image = base.get_image()
        masked = add_layer(image, noise(30, 20, 3), offsets=(4, 6))
        add_layer(image, noise(10, 10, 3))
        mask = masked.create_mask(Gimp.AddMaskType.WHITE)
        masked.add_mask(mask)
        channel = Gimp.Channel.new(image, "Channel", 50, 40, 50, Gegl.Color.new("black"))
        image.insert_channel(channel, None, 0)
        for source in (mask, channel):
            with self.subTest(source=source.get_name()):
                write(source, noise(source.get_height(), source.get_width(), 1))
                result = self.filter("binomial", source)
                self.assert_plain(result, source)
                self.assertEqual(image.get_layers()[0], result)
                self.assertEqual(image.get_selected_drawables(), [result])
                self.assert_holds(result, binomial(read(source)).repeat(3, axis=2), 1e-4)

    def test_mask_of_an_ordinary_image_keeps_its_brightness(self):
        layer = self.new_layer(noise(30, 30, 3))
        mask = layer.create_mask(Gimp.AddMaskType.WHITE)
        layer.add_mask(mask)
        write(mask, noise(30, 30, 1))
        expected = formulas.to_srgb(formulas.median(read(mask), 2)).repeat(3, axis=2)
        self.assert_close(read(self.filter("median", mask)), expected, 1 / 255)
        normals = self.filter("normal-map", mask, route="plug-in")
        self.assert_holds(normals, formulas.normal_map(read(mask), 4), 4e-5)
