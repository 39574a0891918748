"""The dialog in the language of ../pseudo-locale."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from desktop import Role, Widget, wait_for, xdotool
from dialog import FILTERS, Dialog, wait_until_closed

TOP = Path(__file__).parents[2]
# GTK and GIMP have catalogues of their own.
LIBRARY_TEXTS = {
    "Provides visual indication of progress",
    "The zoom factor expressed as a percentage",
}


@pytest.fixture
def pseudo_locale(tmp_path):
    subprocess.run([TOP / "tests/pseudo-locale", tmp_path], check=True)
    environment = Path(os.environ["TESSERA_TEST_DESKTOP"], "environment")
    environment.write_text(
        f"LOCPATH={tmp_path}/system\nLC_ALL=xx_XX.UTF-8\nLANGUAGE=xx\n"
        f"XDG_DATA_DIRS={tmp_path}:/usr/share\n"
    )
    yield
    environment.write_text("")


def texts_in(widget: Widget):
    """Those of closed menus too. Icons have GTK's names."""
    if widget.role != Role.ICON:
        yield from (widget.name, widget.accessible.get_description())
    for child in widget.children():
        yield from texts_in(child)


def test_every_text_of_the_dialog_is_translated(picture, pseudo_locale):
    dialog = Dialog.open()
    wait_for("the preview", lambda: " ms" in dialog.status.text)
    texts = set(texts_in(dialog))
    for family, label in FILTERS.values():
        dialog.find(Role.RADIO_BUTTON, f"»{family}").click()
        dialog.find(Role.COMBO_BOX, "»Filter").select(f"»{label}")
        dialog.find(Role.TOGGLE_BUTTON, "»Advanced").click()
        texts.update(texts_in(dialog))
    xdotool("key", "alt+o")
    wait_until_closed()
    assert {"»Size X", "»Wrap around", "»Kernel", "»Zoom in"} <= texts
    assert not {text for text in texts - LIBRARY_TEXTS if re.match("[A-Za-z]", text)}
    picture.wait_for_layer("Photo (»Convolve")


def test_every_file_with_texts_is_listed():
    candidates = [*TOP.glob("*/*.[ch]"), *TOP.glob("filters/*/*.[ch]"), *TOP.glob("ui/*/*.c")]
    sources = (path for path in candidates if re.search(r'\bN?_\(\s*"', path.read_text()))
    listed = (TOP / "po/POTFILES").read_text().split()
    assert sorted(str(path.relative_to(TOP)) for path in sources) == listed
