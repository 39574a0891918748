"""Several GIMPs on one batch."""

import os
import re
import shlex
import shutil
import tempfile
from pathlib import Path

import formulas
from command import SCRIPT_FU, CommandTest, names_in, pixels_of, save
from launchers import write_program

# Notes what each GIMP was given.
SPY = """#!/bin/sh
echo "$TESSERA_PRIVATE_JOBS $TESSERA_MEMORY_MB ${{CUDA_VISIBLE_DEVICES-all}}" >>gimps
exec {gimp} "$@"
"""
# Speaks for GIMP and its plug-in, and notes how many files each GIMP got.
STAND_IN = """#!/bin/sh
echo "tessera-event 1 {version} (protocol 2)"
read -r order
files=0
while read -r file && test -n "$file"; do
    files=$((files + 1))
    echo "tessera-event 3 "
done
echo $files >>gimps
echo "tessera-event 6 "
"""


def with_programs(**variables):
    environment = os.environ | {"PATH": os.path.abspath("programs") + ":" + os.environ["PATH"]}
    environment.pop("CUDA_VISIBLE_DEVICES", None)
    return environment | variables


def gimps():
    return sorted(Path("gimps").read_text().splitlines())


def sparse_files(count, size):
    for number in range(count):
        with open(f"{number}.jpg", "wb") as file:
            file.truncate(size)


class Jobs(CommandTest):
    def at_a_time(self, *arguments, **variables):
        run = self.tessera("--dry-run", *arguments, ".", env=with_programs(**variables))
        return int(re.search(r"(\d+) at a time", run.stderr)[1])

    def test_they_share_the_files_the_budget_and_the_gpu(self):
        write_program("gimp-console", SPY.format(gimp=shlex.quote(shutil.which("gimp-console"))))
        write_program("nvidia-smi", "#!/bin/sh\necho 1500\n")
        good, bad = [f"{number}.png" for number in range(6)], ["x.png", "y.png"]
        save(good[0], 900, 900, 3)
        for name in good[1:]:
            save(name)
        environment = with_programs(TESSERA_MEMORY_MB="100")
        files = [bad[0], *good, bad[1]]
        run = self.tessera("--jobs=2", "binomial", *files, status=1, env=environment)
        self.assertEqual(re.findall(r"(\w\.png): ", run.stderr), bad)
        self.assertEqual(gimps(), ["2 50 -1", "2 50 all"])
        self.assertEqual(names_in("tessera-out"), good)
        for name in good:
            self.assert_binomial(f"tessera-out/{name}", name)

    def test_a_kernel_that_may_be_square_is_mentioned_once(self):
        save("a.png")
        save("b.png")
        step = "convolve kernel='[1, 2, 1, 2, 4, 2, 1, 2, 1]'"
        said = self.tessera("--jobs=2", f"{step} | {step}", ".").stderr
        self.assertRegex(said, r"\Atessera: warning: .*9×1; for 3×3.*\n\Z")
        self.assertNotIn("warning", self.tessera(step.replace("[", "9x1: ["), ".").stderr)
        # With only the arguments that come before the options of a run.
        script = f"""(tessera-batch RUN-NONINTERACTIVE "{step}" '(".") "out" "" FALSE)"""
        self.assertEqual(self.in_gimp(SCRIPT_FU, script).stderr.count("9×1; for 3×3"), 1)
        row = formulas.correlate(pixels_of("a.png") / 16, [1, 2, 1, 2, 4, 2, 1, 2, 1], [1])
        self.assert_close(pixels_of("out/a.png"), row, 0.51)

    def test_the_default_number(self):
        cores = len(os.sched_getaffinity(0))
        sparse_files(3, 1000)
        self.assertEqual(self.at_a_time("box"), 1)
        self.assertEqual(self.at_a_time("--jobs=9", "box"), 3)
        sparse_files(3, 2 << 20)
        self.assertIn(self.at_a_time("box"), range(min(cores, 2), min(cores, 3) + 1))
        self.assertEqual(self.at_a_time("box", TESSERA_MEMORY_MB="100"), 1)
        sparse_files(1, 100 << 30)
        self.assertEqual(self.at_a_time("box"), 1)

    def test_jobs_that_insist_on_the_gpu_must_fit_into_it(self):
        write_program("nvidia-smi", '#!/bin/sh\ntest "$1" = --id=3 && echo 2500\n')
        sparse_files(4, 1000)
        card = {"CUDA_VISIBLE_DEVICES": "3,0"}
        self.assertEqual(self.at_a_time("--jobs=4", "box", **card), 4)
        self.assertEqual(self.at_a_time("--jobs=4", "box | box backend=cuda", **card), 2)
        self.assertEqual(self.at_a_time("--jobs=4", "box", TESSERA_BACKEND="cuda", **card), 2)

    def test_a_gimp_is_replaced_before_it_has_grown(self):
        version = self.tessera("--version").stdout.split()[1]
        write_program("gimp-console", STAND_IN.format(version=version))
        sparse_files(450, 0)
        self.tessera("--jobs=1", "box", ".", env=with_programs())
        self.assertEqual(gimps(), ["200", "200", "50"])

    def test_a_gimp_that_cannot_start_is_not_tried_again(self):
        write_program("gimp-console", "#!/bin/sh\necho Oops | tee -a gimps\n")
        sparse_files(9, 0)
        run = self.tessera("--jobs=4", "box", ".", status=1, env=with_programs())
        self.assertRegex(run.stderr, r"GIMP said:\n  Oops\ntessera: 9 not done, from ./0.jpg on\n")
        self.assertEqual(gimps(), ["Oops"])

    def test_a_plug_in_of_another_version(self):
        write_program("gimp-console", STAND_IN.format(version="0.0.1"))
        sparse_files(2, 0)
        run = self.tessera("--jobs=2", "box", ".", status=1, env=with_programs())
        self.assertIn("GIMP has the plug-in of 0.0.1", run.stderr)

    def test_a_first_run_keeps_the_settings_of_an_older_gimp(self):
        # GIMP finds no older settings under a path that has its version, as a build's may.
        config = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (config / "GIMP/2.10").mkdir(parents=True)
        (config / "GIMP/2.10/gimprc").write_text("(undo-levels 77)\n")
        environment = os.environ | {
            "XDG_CONFIG_HOME": str(config),
            "GIMP3_PLUGINDIR": os.environ["GIMP3_DIRECTORY"],
        }
        del environment["GIMP3_DIRECTORY"]
        for name in "abc":
            save(f"{name}.png")
        self.assertEqual(self.tessera("--jobs=3", "box", ".", env=environment).stderr, "")
        (settings,) = config.glob("GIMP/3.*")
        self.assertIn("(undo-levels 77)", (settings / "gimprc").read_text())
        self.assertIn(b"tessera-batch", (settings / "pluginrc").read_bytes())
