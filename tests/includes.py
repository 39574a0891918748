#!/usr/bin/env python3
"""Checks that includes point down the architecture's table only, that its base is plain C, and that
no modules need each other in a circle. A module is a .c or .cu with its .h or .cuh."""

import re
import sys
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

BACK_ENDS = {"gpu", "cpu_fallback"}
USES = {
    "platform": set(),
    "core": set(),
    "gpu": {"core"},
    "cpu_fallback": {"core"},
    "filters": {"core"},
    "engine": {"core"} | BACK_ENDS,
    "os": set(),
    "setup": {"core"},
    "gegl": {"core", "filters", "engine", "os"},
    "recipes": {"core", "filters", "os"},
    "ui": {"core", "filters", "engine", "gegl", "recipes", "batch", "os"},
    "batch": {"core", "filters", "recipes", "os"},
    "bin": {"core", "filters", "recipes", "batch", "os"},
    "plugin": {"core", "filters", "engine", "gegl", "recipes", "ui", "batch", "os"},
}
# The library headers that a folder may include, by how their names start.
GLIB = ("glib", "gio", "gmodule", "gobject", "babl", "gegl")
GIMP = GLIB + ("libgimp", "gtk", "gdk", "cairo", "pango", "atk")
LIBRARIES = {
    "gegl": GLIB + ("cairo",),
    "os": GLIB,
    "recipes": GLIB,
    "batch": GLIB,
    "bin": GLIB,
    "ui": GIMP,
    "plugin": GIMP,
}
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)', re.MULTILINE)
DEFINITION = re.compile(r"^(?!static)\w[^;{}()\n]*\b(ts_\w+)\([^;{}]*\)\n\{", re.MULTILINE)
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)

# Each has a circle that the check must find.
TANGLES = (
    {"a.c": '#include "b.h"', "a.h": "", "b.h": '#include "c.cuh"', "c.cuh": '#include "a.h"'},
    {"a.c": "ts_b();", "a.h": "", "b.c": '#include "a.h"\nvoid ts_b(void)\n{\n}'},
)


def is_allowed(top, folder, name):
    if ".." in name:
        return False
    if (top / name).is_file():
        return name.split("/")[0] in USES[folder] | {folder, "platform"}
    return not name.startswith(GIMP) or name.startswith(LIBRARIES.get(folder, ()))


def wrong_includes(top, sources):
    return [
        f"{path} must not include {name}"
        for path, text in sources.items()
        for name in INCLUDE.findall(text)
        if not is_allowed(top, path.split("/")[0], name)
    ]


def module_of(path):
    return path.rpartition(".")[0]


def needs_of_modules(sources):
    """By includes, and by calls, since a function may be declared in another module's header."""
    homes = {name: path for path, text in sources.items() for name in DEFINITION.findall(text)}
    needs = defaultdict(set)
    for path, text in sources.items():
        needed = {name for name in INCLUDE.findall(text) if name in sources}
        if path.endswith((".c", ".cu")):
            called = set(re.findall(r"\bts_\w+", text)) - set(DEFINITION.findall(text))
            needed |= {homes[name] for name in called & homes.keys()}
        needs[module_of(path)] |= set(map(module_of, needed)) - {module_of(path)}
    return {module: sorted(needed) for module, needed in needs.items()}


def circles(sources):
    needs = needs_of_modules(sources)
    while True:
        try:
            TopologicalSorter(needs).prepare()
            return
        except CycleError as error:
            circle = error.args[1][::-1]
            needs[circle[0]].remove(circle[1])
            yield "a circle: " + " needs ".join(circle)


def main(top):
    sources = {
        str(path.relative_to(top)): COMMENT.sub("", path.read_text(encoding="utf-8"))
        for folder in USES
        for path in sorted((top / folder).rglob("*"))
        if path.suffix in {".c", ".h", ".cu", ".cuh"}
    }
    assert sources and all(any(circles(tangle)) for tangle in TANGLES)
    faults = [*wrong_includes(top, sources), *circles(sources)]
    print(*faults, f"{len(sources)} files, {len(faults)} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
