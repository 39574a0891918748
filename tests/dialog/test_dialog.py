"""The dialog, driven as a person would drive it. These run inside GIMP: see ./run."""

import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from desktop import Role, State, wait_for, xdotool
from dialog import Dialog, wait_until_closed
from gi.repository import Gimp
from picture import pixels_of


def test_the_new_layer_is_what_the_preview_showed(picture):
    expected = picture.scripted("gaussian", sigma_x=4.0, sigma_y=4.0)
    assert (expected != picture.pixels).mean() > 0.5

    dialog = Dialog.open()
    dialog.type_into(dialog.slider("Size X"), "4")
    xdotool("key", "Tab")
    dialog.wait_for_preview(expected)
    assert dialog.slider("Size Y").value == 4
    assert re.match(r".+, \d+ ms", dialog.status.text)
    dialog.close("OK")

    layer = picture.wait_for_layer("Photo (Gaussian 4)")
    assert picture.layer_names() == ["Photo (Gaussian 4)", "Photo"]
    assert np.array_equal(pixels_of(layer), expected)
    assert np.array_equal(pixels_of(picture.layer), picture.pixels)


def test_escape_changes_nothing(picture, settings_folder):
    Dialog.open().slider("Size X").value = 9
    xdotool("key", "Escape")
    wait_until_closed()
    assert Gimp.get_images() == [picture.image]
    assert picture.layer_names() == ["Photo"]
    assert [path.name for path in settings_folder.glob("tessera-*")] == ["tessera-window.last"]


def test_ok_takes_the_number_being_typed_and_a_broken_chain_leaves_its_twin(picture):
    expected = picture.scripted("gaussian", sigma_x=2.0, sigma_y=7.0)
    dialog = Dialog.open()
    dialog.button("Link X and Y").click()
    dialog.type_into(dialog.slider("Size Y"), "7")
    xdotool("key", "alt+o")
    wait_until_closed()
    picture.wait_for_layer("Photo (Gaussian 2")
    assert np.array_equal(picture.flattened(), expected)


def test_a_bad_kernel_is_explained_as_it_is_typed(picture):
    expected = picture.scripted("convolve", kernel="1 2 1; 2 4 2; 1 2 9")
    dialog = Dialog.open()
    dialog.choose("Detail", "Convolve")
    editor = dialog.find(Role.TEXT, "Kernel")

    dialog.type_into(editor, "1 2 1\n2 4")
    assert "row 2 has 2 cells" in dialog.find(Role.ALERT).name
    assert not dialog.button("OK").has(State.SENSITIVE)
    dialog.wait_for_preview(picture.pixels)

    dialog.type_into(editor, "1 2 1\n2 4 2\n1 2 9")
    assert not dialog.showing(Role.ALERT)
    dialog.close("OK")
    picture.wait_for_layer("Photo (Convolve")
    assert np.array_equal(picture.flattened(), expected)

    dialog = Dialog.open()
    assert dialog.find(Role.TEXT, "Kernel").text == "1 2 1\n2 4 2\n1 2 9"


def test_a_preset_picks_its_filter_and_reset_returns_to_the_defaults(picture):
    dust_removed = picture.scripted("median", radius=3, shape="circle")
    plain = picture.scripted("median")
    dialog = Dialog.open()
    dialog.choose_preset("Dust removal")
    dialog.wait_for_preview(dust_removed)
    assert dialog.find(Role.COMBO_BOX, "Filter").selected == "Median"
    dialog.button("Reset").click()
    dialog.wait_for_preview(plain)


def test_an_interactive_call_offers_its_own_filter_alone(picture):
    expected = picture.scripted("median", radius=6)
    with ThreadPoolExecutor() as pool:
        call = pool.submit(picture.call, "median", Gimp.RunMode.INTERACTIVE, radius=5)
        dialog = Dialog()
        families, radius = dialog.showing(Role.RADIO_BUTTON), dialog.slider("Radius").value
        adds_steps = "Add Step" in [button.name for button in dialog.showing(Role.TOGGLE_BUTTON)]
        dialog.slider("Radius").value = 6
        dialog.close("OK")
    assert (families, radius, adds_steps) == ([], 5, False)
    assert np.array_equal(pixels_of(call.result()), expected)
    assert np.array_equal(pixels_of(picture.call("median", Gimp.RunMode.WITH_LAST_VALS)), expected)


def test_split_previews_low_and_makes_a_group_that_looks_like_its_source(picture):
    low = picture.scripted("median", radius=5)
    dialog = Dialog.open()
    dialog.choose("Detail", "Split")
    dialog.find(Role.COMBO_BOX, "Method").select("Median")
    dialog.slider("Size").value = 5
    dialog.wait_for_preview(low)
    dialog.close("OK")

    layers = picture.wait_for_layer("Photo (Split Median 5)").get_children()
    assert [layer.get_name() for layer in layers] == ["High", "Low"]
    assert np.array_equal(pixels_of(layers[1]), low)
    picture.layer.set_visible(False)
    assert np.abs(picture.flattened().astype(int) - picture.pixels).max() <= 1


def test_denoise_shows_the_noise_that_it_measured(picture):
    expected = picture.scripted("denoise")
    dialog = Dialog.open()
    dialog.choose("Smoothing", "Denoise")
    dialog.wait_for_preview(expected)
    wait_for(
        "the noise", lambda: re.match(r"Noise: luma \d\.\d+, chroma \d\.\d+\. ", dialog.status.text)
    )
    dialog.close("Cancel")
