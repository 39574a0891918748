"""Cancel kills the plug-in. The image must be as it was, and the next run must tidy up."""

import os
import signal
import threading
import time
from pathlib import Path

import numpy as np
from gi.repository import Gimp
from harness import GimpTest, call, noise, read


def busy_plug_in():
    """The process id of our own GIMP's Tessera plug-in, once it has computed for a second."""
    gimp = os.getppid()
    for child in Path(f"/proc/{gimp}/task/{gimp}/children").read_text().split():
        fields = Path(f"/proc/{child}/stat").read_text().split()
        if fields[1] == "(tessera)" and int(fields[13]) > os.sysconf("SC_CLK_TCK"):
            return int(child)
    return None


def kill_when_busy(finished):
    while not finished.is_set():
        if process := busy_plug_in():
            os.kill(process, signal.SIGKILL)
            return
        time.sleep(0.05)


class Interruptions(GimpTest):
    def test_long_job_runs_in_the_plug_in_and_a_kill_leaves_no_trace(self):
        source = self.new_layer(noise(2000, 2000, 3), "float")
        image, before = source.get_image(), read(source)
        image.clean_all()

        finished = threading.Event()
        killer = threading.Thread(target=kill_when_busy, args=[finished])
        killer.start()
        values = call("median", source, radius=500, shape="circle", backend="cpu")
        finished.set()
        killer.join()

        self.assertNotEqual(values.index(0), Gimp.PDBStatusType.SUCCESS)
        self.assertEqual(image.get_layers(), [source])
        self.assertFalse(image.is_dirty())
        np.testing.assert_array_equal(read(source), before)
        self.assertEqual(len(Gimp.get_images()), 2)
        self.filter("binomial", source)
        self.assertEqual(Gimp.get_images(), [image])
