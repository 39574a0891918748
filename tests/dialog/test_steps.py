"""Several filters in a row, and their recipe."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from desktop import Role, State, clipboard_text, copied, wait_for, xdotool
from dialog import Dialog, press_in_gimp, wait_until_closed
from gi.repository import Gimp
from picture import pixels_of


def test_steps_are_added_moved_switched_off_applied_and_remembered(picture):
    both = picture.scripted("recipe", recipe="gaussian sigma=3 | gradient gain=4")
    swapped = picture.scripted("recipe", recipe="gradient gain=4 | gaussian sigma=3")
    dialog = Dialog.open()
    assert not dialog.showing(Role.TABLE)
    dialog.type_into(dialog.slider("Size X"), "3")
    dialog.add_step("Gradient")
    dialog.type_into(dialog.slider("Gain"), "4")
    dialog.wait_for_preview(both)
    dialog.button("Move up").click()
    dialog.wait_for_preview(swapped)

    xdotool("key", "ctrl+t")
    dialog.application.find(Role.MENU_ITEM, "Box")
    xdotool("key", "Home", "Down", "Down", "Return")
    dialog.wait_for_steps("Gradient gain=4", "Box", "Gaussian sigma=3")
    dialog.showing(Role.TABLE_CELL)[2].point_and_click()
    xdotool("mousemove", 0, 0)
    dialog.wait_for_steps("Gradient gain=4", "-Box", "Gaussian sigma=3")
    xdotool("key", "ctrl+Prior", "ctrl+shift+Next", "ctrl+shift+Next")
    dialog.wait_for_steps("-Box", "Gaussian sigma=3", "Gradient gain=4")
    xdotool("key", "space", "Up", "ctrl+e")
    dialog.wait_for_notice("Every step is switched off")
    assert not dialog.button("OK").has(State.SENSITIVE)
    dialog.wait_for_preview(picture.pixels)
    xdotool("key", "ctrl+e", "ctrl+Next", "ctrl+e", "Delete", "ctrl+w")
    dialog.wait_for_steps()
    xdotool("key", "ctrl+z")
    dialog.wait_for_steps("-Box", "Gaussian sigma=3")
    dialog.add_step("Gradient")
    dialog.wait_for_preview(both)
    dialog.close("OK")

    layer = picture.wait_for_layer("Photo (")
    assert len(picture.layer_names()) == 2 and np.array_equal(pixels_of(layer), both)
    press_in_gimp("ctrl+z")
    wait_for("the undo", lambda: picture.layer_names() == ["Photo"])
    press_in_gimp("ctrl+f")
    assert np.array_equal(pixels_of(picture.wait_for_layer("Photo (")), both)
    press_in_gimp("ctrl+shift+f")
    dialog = Dialog()
    dialog.wait_for_steps("-Box", "Gaussian sigma=3", "Gradient gain=4")
    assert dialog.slider("Gain").text == "4"


def test_recipes_are_pasted_and_copied_without_a_digit_lost(picture):
    recipe = 'convolve kernel="1 2 1" divisor=1e-12 | canny sigma=1.2345678901234567 low=0.0004'
    dialog = Dialog.open()
    with copied("box | depth-of-field map=elsewhere.png"):
        dialog.button("Paste").click()
        dialog.wait_for_steps("Box", "Depth of Field")
    dialog.wait_for_notice("Step 2, Depth of Field: Choose a map")
    with copied(recipe):
        dialog.button("Paste").click()
        assert dialog.slider("Divisor").text == "1e-12"
    with copied("median | sharpen amount=<b>"):
        xdotool("key", "ctrl+shift+v")
        dialog.wait_for_notice("amount cannot be '<b>'")
    dialog.type_into(dialog.find(Role.TEXT, "Kernel"), "1 x")
    xdotool("key", "ctrl+Next")
    dialog.wait_for_notice("Step 1, Convolve: ")
    xdotool("key", "ctrl+Prior")
    dialog.type_into(dialog.find(Role.TEXT, "Kernel"), "1 2 1")
    xdotool("key", "ctrl+Next")
    dialog.slider("Detail size").focus()
    xdotool("key", "Return", "Tab", "Return", "ctrl+shift+c")
    dialog.wait_for_notice("Copied")
    assert clipboard_text() == recipe


def test_the_recipe_procedure_opens_on_its_steps(picture):
    expected = picture.scripted("recipe", recipe="median radius=3 | binomial")
    with ThreadPoolExecutor() as pool:
        call = pool.submit(
            picture.call, "recipe", Gimp.RunMode.INTERACTIVE, recipe="median | binomial"
        )
        dialog = Dialog()
        dialog.slider("Radius").value = 3
        xdotool("key", "alt+o")
        wait_until_closed()
    assert np.array_equal(pixels_of(call.result()), expected)
    assert np.array_equal(pixels_of(picture.call("recipe", Gimp.RunMode.WITH_LAST_VALS)), expected)
