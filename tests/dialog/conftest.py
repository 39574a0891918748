import os
import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pytest
from desktop import applications, wait_for
from dialog import Dialog
from picture import Picture


def is_tessera_reaped() -> bool:
    """Until then GIMP holds the layer that it returned, and crashes if the image goes first.
    Here Tessera returns one even to the menu, since GIMP is waiting for these tests."""
    gimp = os.getppid()
    children = Path(f"/proc/{gimp}/task/{gimp}/children").read_text().split()
    try:
        return all(Path(f"/proc/{child}/comm").read_text() != "tessera\n" for child in children)
    except OSError:
        return False


@pytest.fixture
def settings_folder() -> Path:
    return Path(os.environ["GIMP3_DIRECTORY"]) / "plug-in-settings"


@pytest.fixture
def size() -> tuple[int, int]:
    """Height and width: smaller than the preview, unless a test gives its own."""
    return 300, 400


@pytest.fixture
def picture(settings_folder: Path, size: tuple[int, int]) -> Iterator[Picture]:
    """Coloured blocks, in a GIMP that remembers no values."""
    shutil.rmtree(settings_folder, ignore_errors=True)
    (settings_folder.parent / "tessera-presets.txt").unlink(missing_ok=True)
    blocks = np.random.default_rng(1).integers(0, 256, (size[0] // 10, size[1] // 10, 3), np.uint8)
    picture = Picture(blocks.repeat(10, axis=0).repeat(10, axis=1))
    yield picture
    if applications("tessera"):
        Dialog().close("Cancel")
    wait_for("GIMP to let go of the plug-in", is_tessera_reaped)
    picture.display.delete()
