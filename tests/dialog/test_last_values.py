"""What the dialog remembers."""

import numpy as np
from desktop import Role, State, xdotool
from dialog import Dialog, press_in_gimp
from picture import pixels_of

# As the first release wrote them. Every later one must read these.
SAVED = {
    "dialog": '(filter "gradient")',
    "gradient": """(operator scharr) (component x) (channels luma) (gain 2.5) (offset 0.25)
                   (border wrap) (light stored) (backend cpu)""",
}


def save(folder, files):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / f"tessera-{name}.last").write_text(text)


def test_repeat_and_reshow_use_each_filters_last_values(picture):
    dialog = Dialog.open()
    dialog.slider("Size X").value = 6
    dialog.close("OK")
    picture.wait_for_layer("Photo (Gaussian 6)")

    picture.image.set_selected_layers([picture.layer])
    dialog = Dialog.open()
    dialog.choose("Smoothing", "Median")
    dialog.slider("Radius").value = 7
    dialog.close("OK")
    first = picture.wait_for_layer("Photo (Median 7")

    picture.image.set_selected_layers([picture.layer])
    press_in_gimp("ctrl+f")
    repeated = picture.wait_for_layer("Photo (Median 7")
    assert repeated != first
    assert np.array_equal(pixels_of(repeated), pixels_of(first))

    press_in_gimp("ctrl+shift+f")
    dialog = Dialog()
    assert dialog.slider("Radius").value == 7
    dialog.choose("Smoothing", "Gaussian")
    assert dialog.slider("Size Y").value == 6


def test_the_first_releases_files_are_read(picture, settings_folder):
    choices = {"operator": "scharr", "component": "x", "channels": "luma", "border": "wrap"}
    expected = picture.scripted("gradient", gain=2.5, offset=0.25, light="stored", **choices)
    save(settings_folder, SAVED)
    dialog = Dialog.open()
    dialog.wait_for_preview(expected)
    assert dialog.find(Role.COMBO_BOX, "Back end").selected == "CPU"


def test_damaged_files_give_the_defaults(picture, settings_folder):
    damaged = {
        "dialog": '(filter "unheard-of") (steps "median | what") (current 99) (result "nowhere")',
        "window": "(width 99999) (height 99999) (zoom 1e300) (divider 7",
        "gaussian": "(sigma-x ((( \0",
        "median": "(shape hexagon) (radius 9)",
        "convolve": '(kernel "1 x")',
    }
    save(settings_folder, damaged)
    dialog = Dialog.open()
    assert dialog.slider("Size X").value == 2
    assert dialog.combo("Result").selected == "New layer"
    assert dialog.rect.height <= 768
    dialog.choose("Smoothing", "Median")
    assert dialog.slider("Radius").value == 2
    dialog.choose("Detail", "Convolve")
    assert dialog.find(Role.TEXT, "Kernel").text == "1"


def test_the_window_and_its_view_are_remembered_even_after_cancel(picture):
    dialog = Dialog.open()
    xdotool("getactivewindow", "windowsize", "--sync", 1200, 700)
    dialog.find(Role.CHECK_BOX, "Split view").click()
    dialog.canvas.focus()
    xdotool("key", "plus", "plus")
    dialog.find(Role.LABEL, "200%")
    size = dialog.rect.width, dialog.rect.height
    assert size[0] >= 1200
    dialog.close("Cancel")

    dialog = Dialog.open()
    dialog.find(Role.LABEL, "200%")
    assert dialog.find(Role.CHECK_BOX, "Split view").has(State.CHECKED)
    assert (dialog.rect.width, dialog.rect.height) == size
