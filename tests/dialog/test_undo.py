"""Undo, which only GIMP's own window offers."""

from desktop import wait_for
from dialog import press_in_gimp
from gi.repository import Gimp


def test_one_undo_step_removes_a_whole_split_and_keeps_the_selection(picture):
    picture.image.select_ellipse(Gimp.ChannelOps.REPLACE, 20, 20, 200, 150)
    picture.call("split", Gimp.RunMode.NONINTERACTIVE)
    Gimp.displays_flush()
    assert len(picture.layer_names()) == 2
    press_in_gimp("ctrl+z")
    wait_for("the undo", lambda: picture.layer_names() == ["Photo"])
    assert not Gimp.Selection.is_empty(picture.image)
