"""Finding Tessera, repeating it and asking for help. GIMP's own widgets are not on the bus."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from desktop import Role, copied, function_key, wait_for, xdotool
from dialog import Dialog, press_in_gimp
from gi.repository import Gimp
from picture import pixels_of


def active_window(title: str) -> str:
    """Its id, if its title has these words."""
    number = subprocess.getoutput("xdotool getactivewindow")
    name = subprocess.run(["xdotool", "getwindowname", number], capture_output=True, text=True)
    return number if title in name.stdout else ""


def lists_nothing(search: str) -> bool:
    """The place of its first row has one colour, or lies outside the window."""
    command = ["import", "-silent", "-window", search, "-depth", "8", "ppm:-"]
    shot = subprocess.run(command, check=True, capture_output=True).stdout
    command = ["convert", "-", "-crop", "100x20+10+55", "-format", "%k", "info:"]
    return subprocess.run(command, input=shot, capture_output=True).stdout == b"1"


def search_and_run(words: str) -> None:
    """They are pasted, so that the first results are those of all the words."""
    press_in_gimp("slash")
    search = wait_for("the search", lambda: active_window("Search Actions"))
    wait_for("an empty list", lambda: lists_nothing(search))

    def has_result() -> bool:
        xdotool("key", "End")  # GIMP searches when a key is released
        return not lists_nothing(search)

    with copied(words):
        xdotool("key", "ctrl+v")
        wait_for(f"a result for {words!r}", has_result)
    xdotool("key", "Return")


@pytest.fixture
def opened():
    """The addresses that the user's browser was given."""
    data = Path(os.environ["XDG_DATA_HOME"])
    log, browser = data / "opened", data / "browser"
    log.write_text("")
    browser.write_text(f'#!/bin/sh\necho "$1" >>"{log}"\n')
    browser.chmod(0o755)
    (data / "applications").mkdir(exist_ok=True)
    (data / "applications/mock.desktop").write_text(
        f'[Desktop Entry]\nType=Application\nName=Mock\nExec="{browser}" %u\n'
    )
    (data / "applications/mimeapps.list").write_text(
        "[Default Applications]\ntext/html=mock.desktop\n"
    )
    return lambda: log.read_text().splitlines()


def test_help_and_f1_open_the_manual_at_the_filter(picture, opened):
    page = Path(os.environ["XDG_DATA_HOME"], "tessera/manual/docs/filters.html")
    dialog = Dialog.open()
    dialog.choose("Smoothing", "Median")
    dialog.button("Help").click()
    wait_for("the browser", opened)
    dialog.choose("Gradient", "Normal")
    dialog.slider("Strength").focus()
    dialog.wait_for_focus()
    xdotool("key", function_key(1))
    wait_for("the browser again", lambda: len(opened()) > 1)

    aside = page.rename(page.with_name("aside"))
    try:
        xdotool("key", function_key(1))
        message = dialog.application.find(Role.ALERT, "Error")
        assert any("not installed" in label.name for label in message.showing(Role.LABEL))
        message.find(Role.PUSH_BUTTON, "Close").click()
    finally:
        aside.rename(page)
    assert opened() == [f"{page.as_uri()}#median", f"{page.as_uri()}#normal-map"]


def test_the_search_finds_tessera_and_repeat_names_its_steps(picture):
    xdotool("mousemove", 0, 0)
    search_and_run("blur denoise sharpen edge")
    dialog = Dialog()
    dialog.choose("Smoothing", "Median")
    dialog.add_step("Laplacian")
    dialog.close("OK")
    first = picture.wait_for_layer("Photo (Median")

    picture.image.set_selected_layers([picture.layer])
    search_and_run("Repeat Tessera Median Laplacian")
    assert np.array_equal(pixels_of(picture.wait_for_layer("Photo (Median")), pixels_of(first))
    search_and_run("Re-Show Tessera Median Laplacian")
    Dialog().wait_for_steps("Median", "Laplacian")


def test_scratch_images_have_the_resolution(picture):
    picture.image.set_resolution(123, 456)
    Dialog.open()
    resolutions = [image.get_resolution()[1:] for image in Gimp.get_images()]
    assert len(resolutions) > 1 and set(resolutions) == {(123, 456)}


def test_no_filter_makes_the_call_whose_progress_gimp_never_ends():
    """It would leave "Assigning color profile" in the status bar."""
    top = Path(__file__).parents[2]
    sources = [*top.glob("plugin/*.c"), *top.glob("ui/*.c")]
    assert sources and not [s for s in sources if "gimp_image_set_color_profile(" in s.read_text()]


def test_a_live_effects_dialog_keeps_what_is_typed(picture):
    xdotool("mousemove", 0, 0)
    press_in_gimp(function_key(9))
    wait_for("the effect's dialog", lambda: active_window("Tessera Normal"))
    xdotool("key", "alt+s", "Tab", "Tab", "ctrl+a", "type", "0.000432")
    xdotool("key", "Tab", "alt+o")
    wait_for("the dialog to close", lambda: active_window("GIMP"))
    (effect,) = wait_for("the effect", picture.layer.get_filters)
    assert effect.get_config().get_property("strength") == pytest.approx(0.000432)


def test_a_value_out_of_range_does_not_reach_the_dialog(picture):
    with ThreadPoolExecutor() as pool:
        pool.submit(picture.call, "median", Gimp.RunMode.INTERACTIVE, radius=-7)
        dialog = Dialog()
        radius = dialog.slider("Radius").value
        dialog.close("OK")
    assert (radius, picture.layer_names()[0]) == (2, "Photo (Median 2)")
