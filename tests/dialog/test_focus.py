"""The dialog's aids for a lens: the map, the focus, the dial, and what is not selected."""

import numpy as np
from desktop import Role, State, wait_for
from dialog import Dialog, middle
from gi.repository import Gegl, Gimp
from picture import FORMAT


def add_map(picture):
    """White on the left half, and dark grey on the right."""
    kind, mode = Gimp.ImageType.RGB_IMAGE, Gimp.LayerMode.NORMAL
    depth = Gimp.Layer.new(picture.image, "Depth <1>", 2, 1, kind, 100, mode)
    picture.image.insert_layer(depth, None, 1)
    depth.set_offsets(199, 0)
    buffer = depth.get_buffer()
    buffer.set(Gegl.Rectangle.new(0, 0, 2, 1), FORMAT, bytes([255] * 3 + [51] * 3))
    buffer.flush()
    picture.image.set_selected_layers([picture.layer])
    return depth


def open_with_map():
    dialog = Dialog.open()
    dialog.choose("Smoothing", "Depth of Field")
    assert not dialog.button("OK").has(State.SENSITIVE)
    dialog.find(Role.COMBO_BOX, "Map").select("Depth <1>")
    return dialog


def test_a_click_focuses_and_the_sharp_part_can_be_marked(picture):
    depth = add_map(picture)
    near, far = (picture.scripted("depth-of-field", map=depth, focus=at) for at in (1.0, 0.2))
    dialog = open_with_map()
    dialog.wait_for_preview(near)
    dialog.click_preview(100, 0)
    dialog.wait_for_preview(far)

    dialog.find(Role.CHECK_BOX, "Mark what is sharp").click()
    marked = far.copy()
    marked[:, 200:] = far[:, 200:] // 2 + np.array([16, 128, 32], np.uint8)
    dialog.wait_for_preview(marked)
    dialog.close("OK")
    picture.wait_for_layer("Photo (Depth of Field")
    assert np.array_equal(picture.flattened(), far)


def test_a_map_that_was_deleted_meanwhile_changes_nothing(picture):
    depth = add_map(picture)
    expected = picture.scripted("depth-of-field", map=depth)
    dialog = open_with_map()
    dialog.wait_for_preview(expected)
    picture.image.remove_layer(depth)
    dialog.close("OK")
    assert picture.layer_names() == ["Photo"] and Gimp.get_images() == [picture.image]


def test_the_dial_turns_the_angle(picture):
    dialog = Dialog.open()
    dialog.choose("Smoothing", "Lens")
    dialog.slider("Blades").value = 6
    dialog.find(Role.DIAL, "Aperture").point_and_click(0, 20)
    wait_for("a right angle", lambda: dialog.slider("Angle").value == 90)


def test_soft_backdrop_ignores_what_is_not_selected(picture):
    picture.image.select_ellipse(Gimp.ChannelOps.REPLACE, 100, 50, 200, 200)
    expected = picture.scripted("lens", radius=40.0, outside="ignore")
    dialog = Dialog.open()
    dialog.choose_preset("Soft backdrop")
    dialog.wait_for_preview(middle(expected, 280, 380), tolerance=1)
