"""The dialog, driven as a person would drive it. These run inside GIMP: see ./run."""

import re

import numpy as np
from desktop import Role, State, wait_for, xdotool
from dialog import Dialog, choose_from_filters_menu, wait_until_closed
from gi.repository import Gimp
from picture import pixels_of


def test_the_new_layer_is_what_the_preview_showed(picture):
    expected = picture.scripted("gaussian", sigma_x=4.0, sigma_y=4.0)
    assert (expected != picture.pixels).mean() > 0.5

    dialog = Dialog.open()
    dialog.type_into(dialog.slider("Sigma X"), "4")
    xdotool("key", "Tab")
    dialog.wait_for_preview(expected)
    assert dialog.slider("Sigma Y").value == 4
    assert re.match(r".+, \d+ ms", dialog.status.text)
    dialog.close("OK")

    layer = picture.wait_for_layer("Photo (Gaussian 4)")
    assert picture.layer_names() == ["Photo (Gaussian 4)", "Photo"]
    assert np.array_equal(pixels_of(layer), expected)
    assert np.array_equal(pixels_of(picture.layer), picture.pixels)
