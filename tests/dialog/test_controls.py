"""The controls: exact numbers, what is greyed out, and where they stand."""

import numpy as np
from desktop import Role, State, wait_for, xdotool
from dialog import Dialog


def wait_until_greyed(widget, greyed=True):
    wait_for(f"{widget.name!r} greyed: {greyed}", lambda: widget.has(State.SENSITIVE) != greyed)


def test_typed_numbers_are_kept_exactly_and_shown_without_needless_digits(picture):
    expected = picture.scripted("canny", low=0.0004, high=0.123456789)
    dialog = Dialog.open()
    dialog.choose("Gradient", "Canny")
    sigma, low, high = map(dialog.slider, ("Detail size", "Low threshold", "High threshold"))
    assert (sigma.text, low.text, high.text) == ("1.4", "0.04", "0.1")
    for typed, keys, shown in [
        ("0", ["Up"] * 3, "0.3"),
        ("0.3", ["Down"] * 3, "0"),
        ("2,50", ["Tab"], "2.5"),
        ("999", ["Return"], "50"),
        ("1.40", ["Return"], "1.4"),
        ("7px", ["Tab"], "1.4"),
        ("nan", ["Return"], "1.4"),
        ("3", ["Escape"], "1.4"),
    ]:
        dialog.type_into(sigma, typed)
        xdotool("key", *keys)
        wait_for(shown, lambda shown=shown: (sigma.text, sigma.value) == (shown, float(shown)))
    dialog.type_into(low, "4e-4")
    dialog.type_into(high, "0.123456789")
    dialog.close("OK")
    picture.wait_for_layer("Photo (Canny")
    assert np.array_equal(picture.flattened(), expected)

    dialog = Dialog.open()
    assert dialog.slider("Low threshold").text == "0.0004"
    assert dialog.slider("High threshold").value == 0.123456789


def test_idle_controls_are_greyed_out_and_nothing_jumps(picture):
    dialog = Dialog.open()

    def places():
        parts = (
            dialog,
            dialog.canvas,
            dialog.combo("Filter"),
            dialog.find(Role.SEPARATOR),
            dialog.button("Copy"),
        )
        return [(rect.x, rect.y, rect.width, rect.height) for rect in (part.rect for part in parts)]

    at_first = places()
    assert not dialog.combo("Outside").has(State.SENSITIVE)
    for keys, most_useful in ("alt+d", "Sharpen"), ("alt+g", "Gradient"):
        xdotool("key", keys)
        wait_for(most_useful, lambda label=most_useful: dialog.combo("Filter").selected == label)

    for place, role, idle, choice, value in [
        (("Gradient", "Gradient"), Role.SPIN_BUTTON, "Offset", "Show", "Vertical"),
        (("Detail", "Deblur"), Role.SPIN_BUTTON, "Angle", "Blur", "Motion"),
    ]:
        dialog.choose(*place)
        wait_until_greyed(dialog.find(role, idle))
        dialog.combo(choice).select(value)
        wait_until_greyed(dialog.find(role, idle), False)
        assert places() == at_first

    dialog.choose("Detail", "Split")
    xdotool("key", "alt+v")
    dialog.combo("Method").select("Median")
    wait_until_greyed(dialog.combo("Light"))

    # The longest page, under several steps, scrolls to what has the focus.
    for label in "Median", "Denoise", "Lens", "Canny", "Depth of Field":
        dialog.add_step(label)
    xdotool("key", "alt+v")
    fold, row = dialog.find(Role.TOGGLE_BUTTON, "Advanced"), dialog.combo("Filter")
    wait_for("it to be laid out", lambda: fold.rect.height > 3 * row.rect.height)
    xdotool("key", "alt+k")
    last, notice = dialog.combo("Back end"), dialog.find(Role.ALERT)
    wait_for("it to be in view", lambda: last.rect.y + last.rect.height <= notice.rect.y)
    assert places()[:2] == at_first[:2]
    assert dialog.rect.width <= 1366 and dialog.rect.height <= 730
