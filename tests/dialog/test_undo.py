"""Undo, which only GIMP's own menu offers."""

from desktop import Role, applications, wait_for
from gi.repository import Gimp


def test_one_undo_step_removes_a_whole_split_and_keeps_the_selection(picture):
    picture.image.select_ellipse(Gimp.ChannelOps.REPLACE, 20, 20, 200, 150)
    picture.call("split", Gimp.RunMode.NONINTERACTIVE)
    Gimp.displays_flush()
    assert len(picture.layer_names()) == 2
    gimp = wait_for("GIMP", lambda: applications("gimp"))[0]
    gimp.find(Role.MENU_BAR).child("Edit").child("Undo").click()
    wait_for("the undo", lambda: picture.layer_names() == ["Photo"])
    assert not Gimp.Selection.is_empty(picture.image)
