"""What the command says of a sound installation, of broken ones, and when memory is short."""

import os
import re
import shutil
from pathlib import Path

from command import CommandTest, save
from launchers import write_program

PLUG_IN = Path("gimp/plug-ins/tessera/tessera")
MODULE = Path("data/gegl-0.4/plug-ins/tessera.so")


def patch(path, old, new):
    path.write_bytes(path.read_bytes().replace(old, new))


def lose_a_library(path):
    patch(path, b"libgegl-0.4.so.0", b"libgone-0.4.so.0")


class Doctor(CommandTest):
    def setUp(self):
        """Each test may break a copy of the installation."""
        super().setUp()
        shutil.copytree(os.environ["GIMP3_DIRECTORY"], "gimp", symlinks=True)
        shutil.copytree(os.environ["XDG_DATA_HOME"], "data")
        self.environment = os.environ | {
            "GIMP3_DIRECTORY": os.path.abspath("gimp"),
            "XDG_DATA_HOME": os.path.abspath("data"),
            "TESSERA_LOG": os.path.abspath("log"),
            "CUDA_VISIBLE_DEVICES": "",
        }

    def doctor(self, status, **environment):
        return self.tessera("--doctor", status=status, env=self.environment | environment)

    def assert_slow(self, why, **environment):
        run = self.doctor(1, **environment)
        self.assertIn("A small job: route=plug-in backend=cpu", run.stdout)
        self.assertRegex(run.stderr, f"tessera: jobs take the slow route, because .*{why}")

    def test_it_reports_the_job_that_really_ran(self):
        run = self.doctor(0)
        first_job = Path("log").read_text().splitlines()[0]
        logged = re.search(r'route=operation .*(backend=cpu device="[^"]+")', first_job)
        for fact in (
            r"GIMP: version 3\.",
            rf"Plug-in: /.*/{PLUG_IN}, version",
            rf"GEGL module: /.*/{MODULE}$",
            f"A small job: route=operation {re.escape(logged[1])}$",
            r"CPU: works \(\w",
            r"CUDA: does not work: \w",
        ):
            self.assertRegex(run.stdout, f"(?m)^{fact}")
        self.assertEqual(run.stderr, "")

    def test_a_job_that_fails(self):
        said = self.doctor(1, TESSERA_BACKEND="abacus").stderr
        self.assertIn("a small job failed: TESSERA_BACKEND must be", said)

    def test_missing_dialogs_stop_no_script(self):
        PLUG_IN.with_name("dialogs.so").unlink()
        run = self.doctor(1)
        self.assertRegex(run.stderr, "The dialogs do not load.*plug-ins/tessera/dialogs.so")
        self.assertIn("A small job: route=operation", run.stdout)

    def test_a_missing_module(self):
        MODULE.unlink()
        self.assert_slow(f"tessera.so belongs in /.*/{MODULE.parent}")

    def test_a_module_that_lacks_a_library(self):
        lose_a_library(MODULE)
        self.assert_slow("does not load: libgone")

    def test_a_module_of_another_version(self):
        version = self.tessera("--version").stdout.split()[1]
        patch(MODULE, version.encode(), b"9" * len(version))
        self.assert_slow("of another version")

    def test_a_module_that_gimp_refuses(self):
        patch(MODULE, b"tessera-private:result", b"tessera-private:absent")
        self.assert_slow("the module did not take the job")

    def test_a_module_outside_gegl_path(self):
        system = self.run_program(["pkg-config", "--variable=pluginsdir", "gegl-0.4"]).stdout
        self.assert_slow(f"GEGL_PATH lacks .*/{MODULE.parent}", GEGL_PATH=system.strip())

    def test_a_plug_in_that_does_not_load(self):
        lose_a_library(PLUG_IN)
        self.assertRegex(self.doctor(1).stderr, r"\Atessera: the plug-in does not load.*libgone")
        PLUG_IN.chmod(0o644)
        self.assertIn(f"{PLUG_IN} is not executable", self.doctor(1).stderr)
        PLUG_IN.unlink()
        self.assertRegex(self.doctor(1).stderr, f"not installed for this GIMP: .*/{PLUG_IN}\n")

    def test_memory_is_short(self):
        save("a.png")
        for kind, megabytes in (("data", 30), ("as", 100), ("as", 200)):
            limited = ["prlimit", "--core=0", f"--{kind}={megabytes << 20}"]
            with self.subTest(kind=kind, megabytes=megabytes):
                run = self.run_program([*limited, "tessera", "box", "."], 1, env=self.environment)
                self.assertRegex(run.stderr, rf"\Atessera: .*short of memory.* {megabytes} MB")

    def test_only_a_kill_is_blamed_on_the_systems_memory(self):
        path = os.path.abspath("programs") + os.pathsep + os.environ["PATH"]
        write_program("gimp-console", "#!/bin/sh\nkill -KILL $$\n")
        self.assertIn("system is short of memory", self.doctor(1, PATH=path).stderr)
        write_program("gimp-console", "#!/bin/sh\necho Oops\n")
        said = self.doctor(1, PATH=path).stderr
        self.assertEqual(said, "tessera: GIMP stopped early. GIMP said:\n  Oops\n")
