"""The preview on the screen, against the image that the same settings make."""

import numpy as np
import pytest
from desktop import Role, xdotool
from dialog import FILTERS, Dialog, middle
from gi.repository import Gimp

larger_than_the_preview = pytest.mark.parametrize("size", [(700, 900)])


@larger_than_the_preview
def test_every_filter_previews_its_final_pixels_and_fits_the_screen(picture):
    expected = {name: picture.scripted(name) for name in FILTERS}
    dialog = Dialog.open()
    for name, place in FILTERS.items():
        dialog.choose(*place)
        dialog.find(Role.TOGGLE_BUTTON, "Advanced").click()
        last, column = dialog.combo("Back end").rect, dialog.combo("Filter").rect
        assert last.x + last.width <= column.x + column.width, name
        dialog.wait_for_preview(middle(expected[name], 430, 550))
        assert dialog.rect.width <= 1366 and dialog.rect.height <= 730, name


def test_it_shows_the_layers_effects_and_only_what_is_selected(picture):
    picture.layer.append_filter(Gimp.DrawableFilter.new(picture.layer, "gegl:invert-gamma", ""))
    picture.layer.resize(360, 280, -40, -20)
    picture.image.select_ellipse(Gimp.ChannelOps.REPLACE, -30, 60, 260, 170)
    Gimp.Selection.feather(picture.image, 30)
    expected = picture.scripted("gradient")[20:, 40:]
    assert np.array_equal(expected[-1, -1], 255 - picture.pixels[-1, -1])

    dialog = Dialog.open()
    dialog.choose("Gradient", "Gradient")
    dialog.wait_for_preview(expected, tolerance=1)  # GIMP's compositing rounds in its own way


@larger_than_the_preview
def test_it_pans_zooms_and_splits(picture):
    after = picture.scripted("gaussian")
    dialog = Dialog.open()
    dialog.drag_preview(50, 30)
    before, after = (middle(pixels[:-60, :-100], 300, 400) for pixels in (picture.pixels, after))
    dialog.wait_for_preview(after)

    xdotool("key", "plus", "plus")
    dialog.find(Role.LABEL, "200%")
    dialog.wait_for_preview(middle(after, 150, 200).repeat(2, axis=0).repeat(2, axis=1))

    dialog.button("Zoom to 100%").click()
    dialog.find(Role.CHECK_BOX, "Split view").click()
    dialog.drag_preview(250, 0)
    dialog.wait_for_preview(before)
    xdotool("key", *["shift+Left"] * 15)
    dialog.wait_for_preview(after)

    dialog.find(Role.CHECK_BOX, "Split view").click()
    dialog.button("Show the whole layer").click()
    dialog.find(Role.LABEL, f"{dialog.canvas.rect.height / 700:.0%}")


@larger_than_the_preview
def test_it_ends_on_the_last_of_many_values(picture):
    expected = picture.scripted("median", radius=4)
    dialog = Dialog.open()
    dialog.choose("Smoothing", "Median")
    slider = dialog.slider("Radius")
    for radius in [*range(500, 400, -1), 4]:
        slider.value = radius
    dialog.wait_for_preview(middle(expected, 300, 400))
