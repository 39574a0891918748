"""Source and Result."""

import numpy as np
from desktop import State, wait_for, xdotool
from dialog import Dialog
from gi.repository import Gimp
from picture import pixels_of


def offers(combo):
    return [" ".join(item.name.split()) for item in combo.children()[0].children()]


def test_what_cannot_work_is_refused_with_its_reason_and_the_rest_is_done(picture):
    patch = Gimp.Layer.new(
        picture.image, "Patch", 50, 50, Gimp.ImageType.RGB_IMAGE, 100, Gimp.LayerMode.NORMAL
    )
    picture.image.insert_layer(patch, None, 0)
    patch.fill(Gimp.FillType.WHITE)
    expected = picture.scripted("sharpen", source="visible")
    picture.image.set_selected_layers([patch])

    dialog = Dialog.open()
    source, result = dialog.combo("Source"), dialog.combo("Result")
    result.select("Live effect")
    wait_for("the reason", lambda: "into a new layer" in offers(source)[1])
    dialog.choose("Detail", "Split")
    dialog.wait_for_notice("Split makes two layers")
    assert not dialog.button("OK").has(State.SENSITIVE)
    assert offers(result)[3].startswith("In place Split makes two layers")

    dialog.choose("Detail", "Sharpen")
    wait_for("Sharpen", lambda: dialog.button("OK").has(State.SENSITIVE))
    xdotool("key", "ctrl+r", "Home", "ctrl+i", "Down", "ctrl+r", "End")  # stops before what is grey
    wait_for("the last that works", lambda: result.selected == "New layer with mask")
    dialog.wait_for_preview(expected)
    dialog.close("OK")
    wait_for("the layer", lambda: len(picture.layer_names()) == 3)
    layer = picture.image.get_layers()[0]
    assert layer.get_mask() and np.array_equal(pixels_of(layer), expected)

    dialog = Dialog.open()
    assert dialog.combo("Source").selected == "Visible image"
    assert dialog.combo("Result").selected == "New layer with mask"


def test_a_mask_is_filtered_in_place_and_that_is_not_offered_to_the_next_layer(picture):
    mask = picture.layer.create_mask(Gimp.AddMaskType.COPY)
    picture.layer.add_mask(mask)
    before = pixels_of(mask)
    dialog = Dialog.open()
    assert offers(dialog.combo("Result"))[0] == dialog.combo("Result").selected == "In place"
    dialog.close("OK")
    assert picture.layer_names() == ["Photo"]
    assert (
        np.abs(np.diff(pixels_of(mask).astype(int), axis=1)).max()
        < np.abs(np.diff(before.astype(int), axis=1)).max() / 2
    )
    assert np.array_equal(pixels_of(picture.layer), picture.pixels)

    picture.layer.set_edit_mask(False)
    assert Dialog.open().combo("Result").selected == "New layer"
