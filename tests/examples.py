"""Runs every example in the manual's page on scripting: examples.py PAGE BUILD-FOLDER."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import skimage

# What the fragments take for granted.
SCHEME = """(let* ((image (car (gimp-file-load RUN-NONINTERACTIVE "photo.png")))
                  (layer (vector-ref (car (gimp-image-get-layers image)) 0)))
              {}
              (gimp-image-flatten image))"""
PYTHON = """image = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path("photo.png"))
{}
assert layer in image.get_layers()"""


def command(language, example):
    if language == "sh":
        return ["sh", "-ec", example]
    interpreter, frame = {
        "scheme": ("plug-in-script-fu-eval", SCHEME),
        "python": ("python-fu-eval", PYTHON),
    }[language]
    batch = ["--batch-interpreter", interpreter, "--batch", frame.format(example)]
    return ["gimp-console", "--no-data", "--no-fonts", "--quit", *batch]


def main(page, build, folder):
    for built, place in [
        ("plugin/tessera", "gimp/plug-ins/tessera/tessera"),
        ("plugin/dialogs.so", "gimp/plug-ins/tessera/dialogs.so"),
        ("gegl/tessera.so", "data/gegl-0.4/plug-ins/tessera.so"),
    ]:
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        (folder / place).symlink_to(build / built)
    shutil.copy(Path(skimage.__file__).parent / "data/chelsea.png", folder / "photo.png")
    log = folder / "log"
    os.environ.update(
        GIMP3_DIRECTORY=str(folder / "gimp"),
        XDG_DATA_HOME=str(folder / "data"),
        TESSERA_LOG=str(log),
    )

    examples = re.findall(r"```(\w+)\n(.*?)```", page.read_text(), re.DOTALL)
    assert examples
    for language, example in examples:
        log.write_text("")
        subprocess.run(command(language, example), cwd=folder, check=True)
        for name in re.findall(r"(?:tessera[-:](?!recipe)|\| )([a-z-]+)", example):
            assert f"filter={name} " in log.read_text(), f"{name} did not run in:\n{example}"


with tempfile.TemporaryDirectory() as scratch:
    main(Path(sys.argv[1]), Path(sys.argv[2]), Path(scratch))
