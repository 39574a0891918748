"""A long job, and the Cancel button in GIMP's status bar."""

import os
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pytest
from desktop import Role, wait_for, xdotool
from dialog import Dialog, press_in_gimp, wait_until_closed
from gi.repository import Gimp
from picture import pixels_of

LONGEST_SILENCE_S = 3


def runs_in_gimp() -> list[str]:
    log = Path(os.environ["TESSERA_LOG"])
    lines = log.read_text().splitlines() if log.exists() else []
    return [line for line in lines if "route=operation" in line]


def has_job(image: Gimp.Image) -> bool:
    return len(image.get_layers()) == 2


def click_cancel() -> None:
    """GIMP's own widgets are not on the bus. Without the docks, the button is in the corner."""
    press_in_gimp("Tab")
    time.sleep(1)
    command = ["xdotool", "getactivewindow", "getwindowgeometry", "--shell"]
    window = dict(line.split("=") for line in subprocess.check_output(command, text=True).split())
    corner = int(window["WIDTH"]) - 45, int(window["HEIGHT"]) - 18
    xdotool("mousemove", "--window", window["WINDOW"], *corner, "click", 1)
    press_in_gimp("Tab")


@pytest.fixture
def one_core() -> Iterator[None]:
    """For the threads that GIMP starts, so that the job is long on any machine."""
    gimp = os.getppid()
    cores = os.sched_getaffinity(gimp)
    os.sched_setaffinity(gimp, {min(cores)})
    yield
    os.sched_setaffinity(gimp, cores)


@pytest.mark.parametrize("size", [(4000, 6000)])
def test_gimp_answers_during_a_long_job_and_cancel_stops_it(picture, one_core):
    picture.image.convert_precision(Gimp.Precision.FLOAT_NON_LINEAR)
    picture.image.clean_all()
    earlier = runs_in_gimp()
    dialog = Dialog.open()
    dialog.choose_preset("Dust removal")  # a round median
    dialog.find(Role.TOGGLE_BUTTON, "Advanced").click()
    dialog.find(Role.COMBO_BOX, "Back end").select("CPU")
    dialog.slider("Radius").value = 500
    xdotool("key", "alt+o")
    # Until it ends, the plug-in now leaves the bus's questions unanswered.
    wait_for("the job's scratch image", lambda: any(map(has_job, Gimp.get_images())))

    moments = [time.monotonic()]
    while moments[-1] < moments[0] + LONGEST_SILENCE_S:
        time.sleep(0.05)
        assert picture.layer_names() == ["Photo"]
        moments.append(time.monotonic())
    assert np.diff(moments).max() < LONGEST_SILENCE_S
    assert runs_in_gimp() == earlier

    click_cancel()
    assert 'reason="cancelled"' in wait_for("its end", lambda: runs_in_gimp()[len(earlier) :])[0]
    wait_until_closed()
    assert picture.layer_names() == ["Photo"]
    assert not picture.image.is_dirty()
    assert np.array_equal(pixels_of(picture.layer), picture.pixels)

    picture.scripted("binomial")
    assert Gimp.get_images() == [picture.image]
