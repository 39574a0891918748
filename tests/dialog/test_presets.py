"""The presets of one's own."""

from desktop import Role, State, wait_for, xdotool
from dialog import Dialog

DAMAGED = "Broken: medain radius=3\n"


def question(dialog, title):
    window = dialog.application.find(Role.DIALOG, title)
    wait_for("the question to have the focus", lambda: window.has(State.ACTIVE))
    return window


def answer(dialog, window, name):
    dialog.type_into(window.find(Role.TEXT, "Name"), name)
    xdotool("key", "Return")


def test_presets_are_saved_loaded_renamed_and_deleted_around_a_damaged_one(
    picture, settings_folder
):
    file = settings_folder.parent / "tessera-presets.txt"
    file.write_text(DAMAGED)

    def wait_for_file(added):
        wait_for(repr(added), lambda: file.read_text() == DAMAGED + added)
        dialog.wait_for_focus()

    dialog = Dialog.open()
    dialog.choose_preset("Broken (damaged)")
    dialog.wait_for_notice("there is no filter 'medain'")
    dialog.add_step("Median")
    dialog.choose_preset("Fine sharpening")
    steps = "Gaussian", "Sharpen sigma=0.8 amount=1 threshold=0.01"
    dialog.wait_for_steps(*steps)

    xdotool("key", "ctrl+s")
    window = question(dialog, "Save Preset")
    answer(dialog, window, "dust REMOVAL")
    assert "built-in" in window.find(Role.ALERT).name
    answer(dialog, window, "<My_own> & %s")
    wait_for_file("<My_own> & %s: gaussian | sharpen sigma=0.8 amount=1 threshold=0.01\n")

    dialog.button("Remove").click()
    dialog.wait_for_steps()
    dialog.choose_preset("<My_own> & %s")
    dialog.wait_for_steps(*steps)

    xdotool("key", "ctrl+Next", "ctrl+e", "ctrl+s")
    window = question(dialog, "Save Preset")
    dialog.type_into(window.find(Role.TEXT, "Name"), "<My_own> & %s")
    window.find(Role.PUSH_BUTTON, "Replace")
    xdotool("key", "Return")
    wait_for_file("<My_own> & %s: gaussian\n")

    dialog.choose_preset("Rename", "<My_own> & %s")
    answer(dialog, question(dialog, "Rename Preset"), "Soft")
    wait_for_file("Soft: gaussian\n")

    xdotool("key", "alt+p")
    dialog.application.find(Role.MENU, "Delete")
    xdotool("key", "d", "End", "Return")
    question(dialog, "Delete Preset")
    xdotool("key", "alt+d")
    wait_for_file("")
