"""GIMP answers during a long job. Cancel kills the plug-in: the job must then stop, the image must
be as it was, and the next run must tidy up."""

import os
import signal
import subprocess
import threading
import time
from pathlib import Path

import numpy as np
from gi.repository import Gegl, Gimp
from harness import (
    ROUTE,
    GimpTest,
    add_effect,
    add_layer,
    call,
    needs_module,
    noise,
    read,
    take_log,
)

LONGEST_SILENCE_S = 3
GIMP = os.getppid()
SLOW = 3000, 4000  # rows and columns on which the widest median takes many seconds


def processor_seconds(process):
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return int(fields[11]) / os.sysconf("SC_CLK_TCK")


def plug_ins():
    children = Path(f"/proc/{GIMP}/task/{GIMP}/children").read_text().split()
    return [int(c) for c in children if Path(f"/proc/{c}/comm").read_text() == "tessera\n"]


class Canceller(threading.Thread):
    """Kills the plug-in once it and GIMP have computed for two seconds."""

    def __init__(self):
        super().__init__()
        self.too_late = threading.Event()
        self.enough = processor_seconds(GIMP) + 2

    def run(self):
        while not self.too_late.wait(0.05):
            for process in plug_ins():
                if processor_seconds(GIMP) + processor_seconds(process) > self.enough:
                    self.moment = time.monotonic()
                    os.kill(process, signal.SIGKILL)
                    return


def give_order(layer, text):
    """As the plug-in does: see gegl/orders.h."""
    (name,) = (n for n in Gegl.list_operations() if n.startswith("tessera-private:start"))
    effect = add_effect(layer, name.removesuffix("-hidden"))
    effect.get_config().set_property("order", text)
    effect.update()


def median_order(size="(4000, 3000)", region="(0, 0, 4000, 3000)", radius=500):
    values = ", ".join(f"({number}, b'')" for number in (radius, 50, 1, 0, 1, 0))
    return f"({GIMP}, {size}, {region}, 0, 'median', [{values}])"


def leave_a_job_running():
    give_order(GimpTest().new_layer(noise(*SLOW, 3), "float"), median_order())


class Interruptions(GimpTest):
    def cancel(self, name, source, *others, **settings):
        image = source.get_image()
        layers = image.get_layers()
        image.clean_all()
        take_log()
        canceller = Canceller()
        canceller.start()
        status = call(name, source, *others, **settings).index(0)
        answered = time.monotonic()
        canceller.too_late.set()
        canceller.join()
        self.assertNotEqual(status, Gimp.PDBStatusType.SUCCESS)
        self.assertLess(answered - canceller.moment, LONGEST_SILENCE_S)
        self.assertEqual(image.get_layers(), layers)
        self.assertFalse(image.is_dirty())

    def wait_for_job_to_stop(self, finished=0):
        deadline = time.monotonic() + 120
        runs = []
        while len(runs) <= finished and time.monotonic() < deadline:
            time.sleep(0.05)
            runs += take_log()
        stopped = [(run["route"], run["reason"]) for run in runs[finished:]]
        self.assertEqual(stopped, [(ROUTE, "cancelled")])

    def test_cancel_leaves_no_trace(self):
        source = self.new_layer(noise(*SLOW, 3), "float")
        before = read(source)
        self.cancel("median", source, radius=500, shape="circle")
        if ROUTE == "operation":
            self.wait_for_job_to_stop()
        np.testing.assert_array_equal(read(source), before)
        self.assertEqual(len(Gimp.get_images()), 2)
        self.filter("binomial", source)
        self.assertEqual(Gimp.get_images(), [source.get_image()])

    def test_cancel_in_a_later_step_or_drawable_changes_none_in_place(self):
        large = self.new_layer(noise(*SLOW, 3), "float")
        small = add_layer(large.get_image(), noise(9, 9, 3))
        before = read(small)
        recipe = "binomial | median radius=500 shape=circle"
        self.cancel("recipe", small, large, recipe=recipe, result="in-place")
        np.testing.assert_array_equal(read(small), before)
        if ROUTE == "operation":
            self.wait_for_job_to_stop(finished=3)

    @needs_module
    def test_jobs_that_take_far_longer_than_their_estimates(self):
        for name, radius, size in (
            ("median", 300, (6000, 4000)),
            ("median", 500, (200000, 1)),
            ("guided", 500, (200000, 1)),
        ):
            with self.subTest(name=name, size=size):
                source = self.new_layer(noise(min(size[1], 400), 600, 3), "float")
                Gimp.context_set_interpolation(Gimp.InterpolationType.NONE)
                source.scale(*size, False)
                self.cancel(name, source, radius=radius)
                self.wait_for_job_to_stop()

    def test_long_job_ends_with_the_same_pixels_by_both_routes(self):
        source = self.new_layer(noise(1400, 1600, 3), "float")
        self.filter("median", source, radius=150, shape="circle")

    @needs_module
    def test_slow_effect_on_a_layer_and_on_a_group(self):
        image = self.new_layer(noise(8, 8, 3), "float").get_image()
        group = Gimp.GroupLayer.new(image, "Group")
        image.insert_layer(group, None, 0)
        add_layer(image, noise(1, 200000, 3), group)
        for source in (add_layer(image, noise(1, 200000, 3)), group):
            with self.subTest(source=source.get_name()):
                add_effect(source, "tessera:median", radius=500)
                self.cancel("binomial", source)

    @needs_module
    def test_pieces_do_not_repeat_an_effect_that_needs_the_whole_layer(self):
        source = self.new_layer(noise(600, 900, 1))
        add_effect(source, "tessera:canny")
        take_log()
        call("binomial", source)
        afresh = [run["filter"] for run in take_log() if run["reused"] == "0"]
        self.assertEqual(afresh, ["canny", "binomial"])

    @needs_module
    def test_quitting_stops_a_job(self):
        take_log()
        program = "import sys; sys.path.insert(0, '.'); import interruptions as i; "
        batch = ["--batch-interpreter=python-fu-eval", f"--batch={program}i.leave_a_job_running()"]
        command = ["gimp-console", "--no-data", "--no-fonts", *batch, "--quit"]
        ended = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual(ended.returncode, 0, ended.stderr)
        self.assertEqual([run["reason"] for run in take_log()], ["cancelled"])

    @needs_module
    def test_nonsense_is_no_order(self):
        layer = self.new_layer(noise(20, 20, 3))
        small = {"size": "(20, 20)", "region": "(0, 0, 20, 20)", "radius": 1}
        take_log()
        for flaw in ({"size": "("}, {"region": "(1, 0, 2147483647, 20)"}, {"radius": "nan"}):
            give_order(layer, median_order(**small | flaw))
        self.assertEqual(take_log(), [])
