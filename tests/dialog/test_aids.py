"""What the preview offers to judge a result by."""

import numpy as np
import pytest
from desktop import Role, copied, wait_for, xdotool
from dialog import Dialog, middle
from gi.repository import Gegl, Gimp
from picture import pixels_of

DEEP = "R'G'B' u16"
AMBER = (255, 191, 0)


def codes_of(layer):
    data = layer.get_buffer().get(
        Gegl.Rectangle.new(0, 0, 400, 300), 1.0, DEEP, Gegl.AbyssPolicy.NONE
    )
    return np.frombuffer(data, np.uint16).reshape(300, 400, 3)


def test_a_12_bit_frame_is_stretched_and_its_values_are_read(picture):
    picture.image.convert_precision(Gimp.Precision.U16_NON_LINEAR)
    before = np.where(picture.pixels > 127, 4095, 100).astype(np.uint16)
    buffer = picture.layer.get_buffer()
    buffer.set(Gegl.Rectangle.new(0, 0, 400, 300), DEEP, before.tobytes())
    buffer.flush()
    scripted = picture.call("gaussian", Gimp.RunMode.NONINTERACTIVE)
    after = codes_of(scripted)
    picture.image.remove_layer(scripted)

    def wait_for_values(x, y):
        old, new = ("  ".join(map(str, codes[y, x])) for codes in (before, after))
        dialog.find(Role.LABEL, f"{x}, {y}    Before: {old}    After: {new}")

    dialog = Dialog.open()
    dialog.wait_for_preview((after - 100.0) / 3995 * 255, tolerance=1)
    rect = dialog.canvas.rect
    xdotool(
        "mousemove", rect.x + (rect.width - 400) // 2 + 31, rect.y + (rect.height - 300) // 2 + 49
    )
    wait_for_values(31, 49)
    dialog.canvas.focus()
    xdotool("key", "s")
    dialog.wait_for_preview(after / 257, tolerance=1)
    xdotool("key", "s", "ctrl+Right", "ctrl+Right", "ctrl+shift+Down")
    wait_for_values(32, 81)
    dialog.close("OK")
    assert np.array_equal(codes_of(picture.wait_for_layer("Photo (Gaussian")), after)


def test_high_is_shown_and_a_normal_map_is_lit_and_tiled(picture):
    group = picture.call("split", Gimp.RunMode.NONINTERACTIVE)
    high = pixels_of(group.get_children()[0])
    picture.image.remove_layer(group)
    normals = picture.scripted("normal-map", operator="scharr", border="wrap")

    def lit_from(x, y):
        vectors = normals / 127.5 - 1
        facing = vectors @ [x, y, 0.5**0.5] / np.linalg.norm(vectors, axis=2)
        return 255 * facing.clip(0)[..., None]

    def offered():
        return [
            box.name
            for box in dialog.showing(Role.CHECK_BOX)
            if box.rect.x < dialog.canvas.rect.x + 400
        ]

    dialog = Dialog.open()
    assert offered() == ["Split view", "Stretch"]
    dialog.choose("Detail", "Split")
    dialog.find(Role.CHECK_BOX, "High layer").click()
    dialog.wait_for_preview(high)

    dialog.choose_preset("Normal map of a tiling texture")
    dialog.wait_for_preview(normals)
    assert offered() == ["Split view", "Stretch", "Lit", "Tiled"]
    dialog.canvas.focus()
    xdotool("key", "l")
    dialog.wait_for_preview(lit_from(-0.5, 0.5), tolerance=1)
    dialog.click_preview(300, 0)
    dialog.wait_for_preview(lit_from(0.5**0.5, 0), tolerance=1)
    xdotool("key", "l", "t")
    dialog.wait_for_preview(middle(np.tile(normals, (2, 2, 1)), 430, 630))
    dialog.close("OK")
    assert np.array_equal(pixels_of(picture.wait_for_layer("Photo (Normal")), normals)


@pytest.mark.parametrize("size", [(1500, 2000)])
def test_slow_work_is_marked_stale_then_sketched_and_can_be_left(picture):
    picture.image.convert_precision(Gimp.Precision.FLOAT_NON_LINEAR)
    dialog = Dialog.open()
    wait_for("the first preview", lambda: " ms" in dialog.status.text)
    with copied(" | ".join(["median radius=60 shape=circle backend=cpu"] * 32)):
        dialog.button("Paste").click()
        wait_for("the mark", lambda: dialog.status.text.startswith("Out of date"))
    wait_for("the busy sign", lambda: (dialog.canvas.pixels()[2, 2] == AMBER).all())

    dialog.button("Show the whole layer").click()
    wait_for("the sketch", lambda: dialog.status.text.startswith("Approximate"))
    wait_for("the blocks to be gone", lambda: middle(dialog.canvas.pixels(), 300, 400).std() < 10)

    with copied("binomial"):
        dialog.button("Paste").click()
        wait_for("the true picture", lambda: " ms" in dialog.status.text)
    wait_for("no sign", lambda: (dialog.canvas.pixels()[2, 2] != AMBER).any())
    assert middle(dialog.canvas.pixels(), 300, 400).std() > 40
