#!/usr/bin/env python3
"""Checks that includes point down the architecture's table only, and that its base is plain C."""

import re
import sys
from pathlib import Path

BACK_ENDS = {"gpu", "cpu_fallback"}
USES = {
    "core": set(),
    "gpu": {"core"},
    "cpu_fallback": {"core"},
    "filters": {"core"},
    "engine": {"core"} | BACK_ENDS,
    "gegl": {"core", "filters", "engine"},
    "ui": {"core", "filters", "engine", "gegl"},
    "batch": {"core", "filters"},
    "bin": {"core", "filters", "batch"},
    "plugin": {"core", "filters", "engine", "gegl", "ui", "batch"},
}
# The library headers that a folder may include, by how their names start.
GLIB = ("glib", "gio", "gmodule", "gobject", "babl", "gegl")
GIMP = GLIB + ("libgimp", "gtk", "gdk", "cairo", "pango", "atk")
LIBRARIES = {"gegl": GLIB + ("cairo",), "batch": GLIB, "bin": GLIB, "ui": GIMP, "plugin": GIMP}
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)', re.MULTILINE)


def is_allowed(top: Path, folder: str, name: str) -> bool:
    if ".." in name:
        return False
    if (top / name).is_file():
        return name.split("/")[0] in USES[folder] | {folder}
    return not name.startswith(GIMP) or name.startswith(LIBRARIES.get(folder, ()))


def main(top: Path) -> int:
    includes = [
        (folder, path, name)
        for folder in USES
        for path in sorted((top / folder).rglob("*"))
        if path.suffix in {".c", ".h", ".cu", ".cuh"}
        for name in INCLUDE.findall(path.read_text(encoding="utf-8"))
    ]
    wrong = [(path, name) for folder, path, name in includes if not is_allowed(top, folder, name)]
    for path, name in wrong:
        print(f"{path.relative_to(top)} must not include {name}")
    print(f"{len(includes)} includes, {len(wrong)} wrong")
    return 1 if wrong or not includes else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
