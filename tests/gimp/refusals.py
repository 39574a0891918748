"""Past each limit, procedures, operations and recipes refuse and name the cause.

`run` caps the memory and the processor time of every program started here.
"""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from graphs import Gegl
from skimage import io

KERNELS = {
    "1 " * 65: "the limit is 63 cells",
    "1 " * 9999: "the limit is 63 cells",
    "1;" * 65: "the limit is 63 rows",
    "1;" * 9999: "the limit is 63 rows",
    "2e30": "the limit is 1e30",
}


def sizes_past_their_limits():
    """(filter, key, value) for every argument that is in pixels."""
    for operation in Gegl.list_operations():
        prefix, name = operation.split(":")
        for spec in Gegl.Operation.list_properties(operation) if prefix == "tessera" else []:
            if Gegl.Operation.get_property_key(operation, spec.name, "unit"):
                for value in (int(spec.minimum) - 1, int(spec.maximum) + 1, 2_000_000_000):
                    yield name, spec.name, value


SIZES = list(sizes_past_their_limits())


def run(*command, **variables):
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | variables)


class Refusals(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.source, self.result = self.folder / "in.png", self.folder / "out.png"
        io.imsave(self.source, np.random.default_rng(1).integers(50, 256, (30, 40, 3), np.uint8))

    def script_fu(self, calls, **variables):
        """What GIMP said. The calls may use `image` and `layer`."""
        script = self.folder / "calls.scm"
        script.write_text(
            f'(load "check.scm") (with-image 40 RGB (lambda (image layer) {" ".join(calls)}))'
        )
        options = ["--no-data", "--no-fonts", "--batch-interpreter", "plug-in-script-fu-eval"]
        load = f"(load {json.dumps(str(script), ensure_ascii=False)})"
        gimp = run("gimp-console", *options, "--batch", load, "--quit", **variables)
        self.assertEqual(gimp.returncode, 0, gimp.stderr[-2000:])
        return gimp.stderr

    def assert_calls_refused(self, cases, **variables):
        """Takes (Script-Fu call, cause) pairs."""
        checks = (f'(check-refused image "{cause}" (lambda () {call}))' for call, cause in cases)
        self.script_fu(checks, **variables)

    def gegl(self, *steps, **variables):
        """The pixels, and the complaints."""
        done = run("gegl", self.source, "-o", self.result, "--", *steps, **variables)
        self.assertEqual(done.returncode, 0, done.stderr)
        return io.imread(self.result)[..., :3], done.stderr

    def test_procedures(self):
        def call(name, key, value):
            return f"(tessera-{name} #:image image #:drawables (vector layer) #:{key} {value})"

        def batch(recipe):
            return f'(tessera-batch #:recipe {recipe} #:files \'("in.png") #:output "out")'

        sizes = [*SIZES, ("split", "size", 501), ("split", "size", 1e300)]
        cases = [(call(name, key, value), "out of range") for name, key, value in sizes]
        for kernel, cause in KERNELS.items():
            if len(kernel) < 1024:  # Script-Fu's longest literal
                cases.append((call("convolve", "kernel", f'"{kernel}"'), cause))
        for length in (2**20 + 1, 2**22):
            text = f"(make-string {length} #\\1)"
            cases.append((call("convolve", "kernel", text), "longer than 1 MB"))
            cases.append((batch(text), "at most 1048576 bytes"))
        self.assert_calls_refused(cases)

    def test_a_list_that_could_be_a_square_is_filtered_with_a_warning(self):
        call = '(tessera-convolve #:image image #:drawables (vector layer) #:kernel "{}")'
        kernels = ("[1, 2, 1, 2, 4, 2, 1, 2, 1]", "4x1: 1 2 2 1", "1 2 1; 2 4 2; 1 2 1")
        said = self.script_fu(map(call.format, kernels))
        self.assertEqual(said.count("is read as one row"), 1)
        self.assertIn("3x3:", said)

    def test_operations_ignore_a_size_out_of_range(self):
        for name in {name for name, _, _ in SIZES}:
            with self.subTest(name):
                bad = [(key, value) for owner, key, value in SIZES if owner == name]
                pixels, said = self.gegl(f"tessera:{name}", *(f"{k}={v}" for k, v in bad))
                for key, _ in bad:
                    self.assertEqual(said.count(f"out of range for property '{key}'"), 3)
                np.testing.assert_array_equal(pixels, self.gegl(f"tessera:{name}")[0])

    def test_operation_passes_its_input_through_a_kernel_too_large(self):
        for kernel, cause in KERNELS.items():
            with self.subTest(cause):
                pixels, said = self.gegl("tessera:convolve", f"kernel={kernel}")
                self.assertEqual(said.count(cause), 1)
                np.testing.assert_array_equal(pixels, io.imread(self.source))

    def test_recipes(self):
        cases = [(f"{name} {key}={value}", f"{key} cannot be") for name, key, value in SIZES]
        cases += [(f"convolve kernel='{kernel}'", cause) for kernel, cause in KERNELS.items()]
        cases += [("|".join(["box"] * steps), "at most 32 filters") for steps in (33, 30_000)]
        for recipe, cause in cases:
            with self.subTest(recipe[:40]):
                done = run("tessera", "-o", self.folder / "out", recipe, self.source)
                self.assertEqual(done.returncode, 2)
                self.assertIn(cause, done.stderr)

    def test_nonsense_in_the_environment(self):
        for name, value in (("TESSERA_MEMORY_MB", "2GB"), ("TESSERA_BACKEND", "gpu")):
            with self.subTest(name):
                call = "(tessera-box #:image image #:drawables (vector layer))"
                self.assert_calls_refused([(call, name)], **{name: value})
                pixels, said = self.gegl("tessera:box", **{name: value})
                self.assertEqual(said.count(name), 1)
                np.testing.assert_array_equal(pixels, io.imread(self.source))
