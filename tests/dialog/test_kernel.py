"""The dialog tells how it read a kernel."""

import numpy as np
from desktop import Role, wait_for
from dialog import Dialog


def test_a_list_is_one_row_until_the_square_is_chosen(picture):
    expected = picture.scripted("convolve", kernel="1 2 1; 2 4 2; 1 2 3")
    dialog = Dialog.open()
    dialog.choose("Detail", "Convolve")

    dialog.type_into(dialog.find(Role.TEXT, "Kernel"), "k = [1, 2, 1, 2, 4, 2, 1, 2, 3]")
    dialog.find(Role.LABEL, "9×1, divided by 18")
    offer = dialog.button("Read as 3×3")
    offer.click()
    dialog.find(Role.LABEL, "3×3, divided by 18")
    wait_for(
        "the offer to go",
        lambda: not any("Read as" in button.name for button in dialog.showing(Role.PUSH_BUTTON)),
    )

    dialog.close("OK")
    picture.wait_for_layer("Photo (Convolve")
    assert np.array_equal(picture.flattened(), expected)
