"""Filters > Tessera > Batch, with no image open."""

import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from desktop import Atspi, Role, State, applications, clipboard_text, copied, wait_for, xdotool
from dialog import Dialog, Editor, wait_until_closed
from gi.repository import Gimp, Gio
from picture import pixels_of
from PIL import Image

PLUG_INS = Path(os.environ["GIMP3_DIRECTORY"], "plug-ins")
HOLD = Path(os.environ["TESSERA_TEST_DESKTOP"], "hold")
AWKWARD = '-it\'s "$HOME" `id` \\ *;é & <b>%s!\n#'
PIXELS = np.random.default_rng(1).integers(0, 256, (24, 32, 3), np.uint8)


class BatchDialog(Editor):
    @classmethod
    def open(cls) -> "BatchDialog":
        title = "(GIMP|GNU Image Manipulation Program)$"
        search = ["xdotool", "search", "--onlyvisible", "--name", title]
        found = wait_for("GIMP", lambda: subprocess.run(search, capture_output=True).stdout)
        xdotool("mousemove", 0, 0, "windowactivate", "--sync", int(found.split()[0]))
        xdotool("key", "alt+r", "End", "Right", "b")
        return cls()

    def fill(self, name: str, text: object) -> None:
        Atspi.EditableText.set_text_contents(self.find(Role.TEXT, name).accessible, str(text))

    def paste(self, recipe: str, shown: str) -> None:
        with copied(recipe):
            xdotool("key", "ctrl+shift+v")
            self.wait_for_command(shown)

    def tick(self, name: str) -> None:
        self.find(Role.CHECK_BOX, name).click()

    @property
    def command(self) -> str:
        return self.find(Role.LABEL, "Command").text

    @property
    def listed(self) -> list[str]:
        return self.find(Role.TEXT, "Failures and warnings").text.splitlines()

    def wait_for_command(self, part: str) -> None:
        wait_for(f"{part!r} in the command", lambda: part in self.command)

    def wait_for_summary(self, text: str) -> None:
        summary, start = self.find(Role.STATUS_BAR), self.button("Start")
        wait_for(repr(text), lambda: summary.text == text and start.has(State.SENSITIVE))

    def start(self, summary: str) -> None:
        xdotool("key", "ctrl+Return")
        self.wait_for_summary(summary)


@pytest.fixture(scope="module", autouse=True)
def file_plug_ins():
    """For the GIMPs that a batch starts. A BMP is not opened while HOLD exists."""
    system = (PLUG_INS / "python-eval").resolve().parent
    links = [PLUG_INS / name for name in ("script-fu", "file-png", "file-jpeg")]
    for link in links:
        link.symlink_to(system / link.name)
    held = PLUG_INS / "file-bmp/file-bmp"
    held.parent.mkdir()
    held.write_text(
        f"#!/bin/sh\ncase $* in *-run*) while [ -e {HOLD} ]; do echo $$ >{HOLD}; sleep 0.1; done\n"
        f'esac\nexec {system}/file-bmp/file-bmp "$@"\n'
    )
    held.chmod(0o755)
    yield
    shutil.rmtree(held.parent)
    for link in links:
        link.unlink()


@pytest.fixture(autouse=True)
def fresh_start(settings_folder):
    shutil.rmtree(settings_folder, ignore_errors=True)
    yield
    HOLD.unlink(missing_ok=True)
    if applications("tessera"):
        Editor().close("Close")


def save(*paths: Path) -> None:
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(PIXELS).save(path)


def pixels_in(folder: Path) -> dict[str, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): Image.open(path).tobytes() for path in files}


def test_the_shown_command_writes_the_same_files_and_the_values_are_remembered(tmp_path):
    photos, out = tmp_path / AWKWARD, tmp_path / f"out {AWKWARD}"
    save(photos / "a.png", photos / AWKWARD / f"{AWKWARD}.png", tmp_path / "it's $deep.png")
    (photos / "z <b>.png").write_text("no picture")
    dialog = BatchDialog.open()
    dialog.wait_for_notice("Choose a folder")
    assert not dialog.button("Start").has(State.SENSITIVE)
    dialog.fill("Folder", photos)
    dialog.fill("Write to", out.as_uri())
    dialog.wait_for_notice("Files to write: 2.")
    dialog.paste(
        f'convolve kernel="1 2\t1\n2 4 2\n1 2 1" | depth-of-field map="{tmp_path}/it\'s $deep.png"',
        shown="convolve",
    )
    dialog.tick("Include subfolders")
    dialog.combo("Format").select("JPEG")
    dialog.combo("Quality").select("Chosen")
    dialog.slider("Quality").value = 50
    dialog.wait_for_notice("Files to write: 3.")
    xdotool("key", "ctrl+Return")
    summary = dialog.find(Role.STATUS_BAR)
    wait_for("the end", lambda: "Failed: 1" in summary.text)
    assert summary.text.startswith("Written: 2.")
    assert dialog.listed[0] == "Failed: z <b>.png" and dialog.listed[1]
    dialog.wait_for_notice("Files to write: 1. Already there: 2.")
    assert dialog.rect.width <= 1366 and dialog.rect.height <= 768

    written = pixels_in(out)
    assert written.keys() == {"a.jpg", f"{AWKWARD}/{AWKWARD}.jpg"}
    assert Image.open(out / "a.jpg").quantization[0][0] == 16  # as the standard has it for 50
    command = dialog.command
    xdotool("key", "ctrl+k")
    wait_for("the copy", lambda: clipboard_text() == command)
    shutil.rmtree(out)
    shell = subprocess.run(["sh", "-c", command], cwd="/", capture_output=True, text=True)
    assert shell.returncode == 1 and "z <b>.png" in shell.stderr, shell.stderr
    assert pixels_in(out) == written

    dialog.tick("Overwrite files that exist")
    dialog.wait_for_notice("Overwritten by them: 2.")
    dialog.close("Close")
    BatchDialog.open().wait_for_command(command)  # all but the overwriting


def test_by_keyboard_cancel_keeps_what_is_finished_and_a_second_run_does_the_rest(tmp_path):
    save(tmp_path / "a.png", tmp_path / "b.bmp")
    out = tmp_path / "tessera-out"
    HOLD.touch()
    dialog = BatchDialog.open()
    xdotool("type", tmp_path)
    # Browse, Subfolders, Write to, Browse, Format, Quality: Lossless, and Fail rather than warn.
    xdotool("key", "Return", *["Tab"] * 6, "End", "Tab", "space")
    dialog.wait_for_command(f"tessera -o {out} --lossless --strict gaussian {tmp_path}")
    assert not out.exists()
    xdotool("key", "ctrl+Return")
    wait_for("the first file", lambda: dialog.find(Role.PROGRESS_BAR).value == 0.5)
    loader = wait_for("the second to be in hand", lambda: HOLD.read_text().strip())
    assert not dialog.find(Role.TEXT, "Folder").has(State.SENSITIVE)
    xdotool("key", "Escape")
    dialog.wait_for_summary("Written: 1. Not done: 1.")
    assert os.listdir(out) == ["a.png"]
    words = ["cat", f"/proc/{loader}/cmdline"]
    wait_for("its end", lambda: not subprocess.run(words, capture_output=True).stdout)

    HOLD.unlink()
    dialog.start("Written: 1. Already there: 1.")
    results = pixels_in(out)
    assert results["a.png"] == results["b.bmp"] != PIXELS.tobytes()
    xdotool("key", "Escape")
    wait_until_closed()


def test_what_cannot_be_done_is_explained(tmp_path, settings_folder):
    save(tmp_path / "photos/a.png")
    settings_folder.mkdir()
    (settings_folder / "tessera-batch.last").write_text(
        '(format "gone") (compression "what") (steps "nothing") (force yes) (quality ((('
    )
    dialog = BatchDialog.open()
    for folder, reason in (
        (tmp_path / "none", "There is no folder"),
        (tmp_path, "no pictures"),
        (f"{tmp_path.as_uri()}/%E9", "not in UTF-8"),
    ):
        dialog.fill("Folder", folder)
        dialog.wait_for_notice(reason)

    dialog.fill("Folder", (tmp_path / "photos").as_uri())
    xdotool("key", "ctrl+o")
    chooser = dialog.application.find(Role.FILE_CHOOSER)
    chooser.find(Role.TOGGLE_BUTTON, "photos")
    chooser.find(Role.PUSH_BUTTON, "Open").click()
    wait_for("the choice", lambda: dialog.find(Role.TEXT, "Folder").text == f"{tmp_path}/photos")
    dialog.wait_for_focus()
    dialog.wait_for_command("tessera-out gaussian /")
    dialog.combo("Quality").select("Lossless")
    dialog.combo("Format").select("PNG")
    dialog.wait_for_command("--format png gaussian")
    assert not dialog.combo("Quality").has(State.SENSITIVE)
    dialog.paste("split", shown="split")
    dialog.wait_for_notice("needs the format xcf")
    dialog.choose("Smoothing", "Depth")
    dialog.wait_for_notice("Choose a map")
    assert not dialog.command and not dialog.button("Start").has(State.SENSITIVE)
    assert os.listdir(tmp_path / "photos") == ["a.png"]


def test_originals_are_replaced_only_after_a_question_and_without_a_second_gimp(picture, tmp_path):
    dialog = Dialog.open()
    dialog.choose("Smoothing", "Median")
    dialog.close("OK")
    layer = picture.wait_for_layer("Photo (Median")
    expected = picture.flattened()
    picture.image.remove_layer(layer)
    file = Gio.File.new_for_path(str(tmp_path / "a.xcf"))
    Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, picture.image, file, None)
    original = (tmp_path / "a.xcf").read_bytes()

    environment = Path(os.environ["TESSERA_TEST_DESKTOP"], "environment")
    (tmp_path / "gimp-console").symlink_to(shutil.which("false"))
    environment.write_text(f"PATH={tmp_path}:{os.environ['PATH']}\n")
    try:
        dialog = BatchDialog.open()
    finally:
        environment.write_text("")
    dialog.fill("Folder", tmp_path)
    dialog.fill("Write to", tmp_path)
    dialog.wait_for_command("median")
    dialog.paste("box", shown="box")
    xdotool("key", "ctrl+u")
    dialog.wait_for_command("median")
    dialog.wait_for_notice("would replace itself")
    dialog.tick("Overwrite files that exist")
    dialog.wait_for_command("--force")
    for answer in "Return", "alt+r":
        assert (tmp_path / "a.xcf").read_bytes() == original
        xdotool("key", "ctrl+Return")
        wait_for("the question", lambda: not dialog.has(State.ACTIVE))
        question = dialog.application.find(Role.ALERT, "Warning")
        wait_for("its focus", lambda question=question: question.has(State.ACTIVE))
        xdotool("key", answer)
        dialog.wait_for_focus()
    dialog.wait_for_summary("Written: 1.")
    assert "no other would start" in dialog.listed[0]
    dialog.close("Close")

    replaced = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, file)
    pixels = pixels_of(replaced.flatten())
    replaced.delete()
    assert np.array_equal(pixels, expected)
