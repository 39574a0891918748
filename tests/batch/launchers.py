"""Other programs that start GIMP, or the command."""

import os
import re
import shlex
import shutil
from pathlib import Path

from command import CommandTest, names_in, save

MANUAL = Path(__file__).parents[2] / "docs/batch.md"
FLATPAK = """#!/bin/sh
PATH={path}
case "$1 $2 $3" in
"info org.gimp.GIMP ") test -e installed ;;
"run --command=gimp-console org.gimp.GIMP") shift 3 && exec gimp-console "$@" ;;
*) exit 1 ;;
esac
"""
# Like the AppImage's launcher, it leaves the caller's folder. GIMP 3.0 wants a display even so.
BUNDLE = """#!/bin/sh
cd / && PATH={path} exec xvfb-run --auto-servernum gimp "$@"
"""
# Notes which GPU each run was given.
SPY = """#!/bin/sh
echo "$CUDA_VISIBLE_DEVICES" >>gpus
exec {command} "$@"
"""


def write_program(name, text):
    path = Path("programs", name)
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


class Launchers(CommandTest):
    def test_flatpak_stands_in_for_a_gimp_that_is_too_old(self):
        write_program("flatpak", FLATPAK.format(path=shlex.quote(os.environ["PATH"])))
        write_program("gimp-console-2.10", "#!/bin/sh\nexit 1\n")
        os.symlink("gimp-console-2.10", "programs/gimp-console")
        save("a.png")
        command = [shutil.which("tessera"), "binomial", "a.png"]
        environment = {**os.environ, "PATH": os.path.abspath("programs")}
        self.assertIn("install GIMP 3", self.run_program(command, 1, env=environment).stderr)
        Path("installed").touch()
        self.run_program(command, env=environment)
        self.assert_binomial("tessera-out/a.png", "a.png")

    def test_a_snap_or_an_appimage_needs_no_console(self):
        write_program("GIMP-3.AppImage", BUNDLE.format(path=shlex.quote(os.environ["PATH"])))
        os.symlink("GIMP-3.AppImage", "programs/gimp")
        save("a.png")
        environment = {**os.environ, "PATH": os.path.abspath("programs")}
        self.run_program([shutil.which("tessera"), "binomial", "a.png"], env=environment)
        self.assert_binomial("tessera-out/a.png", "a.png")

    def test_the_manuals_example_of_gnu_parallel(self):
        (example,) = re.findall(r"```sh\n(parallel .*?)```", MANUAL.read_text(), re.DOTALL)
        names = [f"it's {number}.jpg" for number in range(8)]
        os.mkdir("photos")
        for name in names:
            save(f"photos/{name}")
        write_program("tessera", SPY.format(command=shlex.quote(shutil.which("tessera"))))
        path = os.path.abspath("programs") + os.pathsep + os.environ["PATH"]
        environment = {**os.environ, "PATH": path, "PARALLEL_HOME": "."}
        self.run_program(["sh", "-ec", example], env=environment)
        self.assertEqual(names_in("out"), names)
        self.assertEqual(sorted(Path("gpus").read_text().split()), ["0", "1", "2", "3"])
