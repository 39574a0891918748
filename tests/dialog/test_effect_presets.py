"""The built-in presets in GIMP's own dialog for a live effect, whose widgets are not on the bus."""

import subprocess

import pytest
from desktop import function_key, wait_for, xdotool
from dialog import press_in_gimp


def window_named(title: str) -> bytes:
    search = ["xdotool", "search", "--onlyvisible", "--name", f"^Tessera {title}"]
    return subprocess.run(search, capture_output=True).stdout


@pytest.mark.parametrize(
    ("key", "title", "values"),
    [
        (function_key(7), "Box", {"radius-x": 7, "step-y": 15}),
        (function_key(4), "Convolve", {"kernel": "-2 -1  0\n-1  1  1\n 0  1  2"}),
        (function_key(9), "Normal", {"operator": "scharr", "border": "wrap"}),
    ],
)
def test_a_live_effect_offers_its_presets(picture, key, title, values):
    """Each of these filters has one."""
    xdotool("mousemove", 0, 0)
    press_in_gimp(key)
    window = wait_for("the effect's dialog", lambda: window_named(title))
    xdotool("windowactivate", "--sync", int(window.split()[0]))
    xdotool("key", "alt+s", "End", "alt+o")
    wait_for("the dialog to close", lambda: not window_named(title))
    (effect,) = wait_for("the effect", picture.layer.get_filters)
    assert {name: effect.get_config().get_property(name) for name in values} == values
