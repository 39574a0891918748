#!/usr/bin/env python3
"""bench/report.py turns the benchmarks' output into the manual's tables and chart."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[1]

# The formats are the benchmarks', and the figures are made up.
GPU_CHECK = """\
== bench-gpu
Machine: Host, 16 cores
Card, 6000x4000: kernels alone | with transfers; peers in ms (as multiples of Tessera's time)
RGBA8 up and down at once, with no kernel: 2.00 ms
box radius=15 RGBA8                              0.250 ms +- 1% | trip    4.00 ms,  244 MB, \
first 4.7, on 4 threads 3.90; copy 0.070 (0.28x); npp_box 2.000 (8.00x, off by 1e-03); \
npp_row_column 1.000 (4.00x, off by 1e-03); cvcuda_box 0.750 (3.00x, off by 4e-09)
new radius=1 grey8                             229.000 ms +-12% | trip  688.00 ms,  520 MB, \
first 696.0, longest launch 7.0 ms; copy 0.256 (0.00x); npp_new refused
== bench-gpu took 9 s
== bench-gimp
Machine: Host, 16 cores
6000x4000, GIMP 3.0.4, Card
ms                               auto    cpu   cuda   GIMP's    copy GIMP/auto auto/copy  auto took
first call: gaussian 4             64     60    390        -       -         -         -  cpu, AVX2, 9 MB
bilateral 10, 8-bit                50     90     47    12000*     20   240.00x     2.50x  cuda, Card, 80 MB
== bench-gimp took 9 s
== bench-cpu
6000x4000, AVX2, 16 threads. Median milliseconds ± half the interquartile range.
| alone, RGBA8 |     2.5 ± 0.1  |     1 |    1.0 |                |        |                |        |
"""
CPU = """\
Machine: Laptop, 2 cores
6000x4000, AVX2, 2 threads. Median milliseconds ± half the interquartile range.

| Work        |        Tessera |    MB |   Copy |         OpenCV |  Ratio |        libvips |  Ratio |
|---|--:|--:|--:|--:|--:|--:|--:|
| wide, RGBA8 |    74.0 ± 1.0  |     5 |    6.8 |    8140 once   | 110.0x |    2590 once   |  35.0x |
"""


class Losses(unittest.TestCase):
    def test_the_output_ends_with_the_rows_that_a_peer_wins(self):
        log = CPU + "| narrow, grey8 | 10.0 ± 1.0 | 5 | 6.8 | 20 once | 2.0x | 8 once | 0.8x |\n"
        result = subprocess.run(TOP / "bench/losses.py", input=log, capture_output=True, text=True)
        verdict = "\nA peer is ahead in 1 of 2 rows.\n  narrow, grey8: 0.8×\n"
        self.assertEqual(result.stdout, log + verdict)


class Report(unittest.TestCase):
    def setUp(self):
        self.docs = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for path in TOP.glob("docs/performance*"):
            shutil.copy(path, self.docs)
        self.before = self.pages()

    def pages(self):
        return "".join(path.read_text("utf-8") for path in sorted(self.docs.glob("performance*")))

    def report(self, log):
        (self.docs / "log").write_text(log, "utf-8")
        command = [TOP / "bench/report.py", "--docs", self.docs, self.docs / "log"]
        return subprocess.run(command, capture_output=True, text=True).stderr

    def test_logs_replace_their_tables(self):
        self.assertEqual(self.report(GPU_CHECK + CPU), "")
        for text in (
            "Host, 16 cores; Card.",
            "| box radius=15 RGBA8 | 0.250 | 0.070 | 1.000 | 0.750 | 3.0× | 4.00 | 4.7 | 244 |\n"
            "| new radius=1 grey8 | 229.000 | 0.256 |  |  |  | 688.00 | 696.0 | 520 |\n<!-- end -->",
            "| first call: gaussian 4 | 64 | 9 | 60 | 390 |  |  |  |",
            "| bilateral 10, 8-bit | 50 | 80 | 90 | 47 | 20 | 12000† | 240× |",
            "Laptop, 2 cores; AVX2, 2 threads.",
            "| wide, RGBA8 | 74.0±1.0 | 5 | 6.8 | 8140 | 2590 | 35.0× |",
            ">wide, RGBA8</text>",
            self.before.partition("<!-- table of gimp -->")[2].partition("<!-- end -->")[0],
        ):
            self.assertIn(text, self.pages())
        self.assertNotIn("alone, RGBA8", self.pages())

    def test_the_real_cpu_benchmark_is_understood(self):
        photograph = self.docs / "photograph.ppm"
        photograph.write_bytes(bytes(3 * 2048 * 2048))
        bench = Path(os.environ["TESSERA_BUILD_DIR"], "bench/bench-cpu-alone")
        log = subprocess.check_output([TOP / "bench/machine"], text=True)
        log += subprocess.check_output(
            [bench, "--size", "100x100", "binomial radius=1, grey8"],
            env={"BENCH_PHOTOGRAPH": photograph},
            encoding="utf-8",
        )
        self.assertEqual(self.report(log), "")
        self.assertRegex(self.pages(), r"\| binomial radius=1, grey8 \| 0\.01 \| [\d.]+±")

    def test_a_bad_log_changes_nothing(self):
        for log, cause in (
            ("skipped: no GPU", "no benchmark's figures"),
            (CPU.partition("\n")[2], '"Machine: "'),
            (CPU.replace("35.0x", "libvips differs by 9.00 codes"), "other work"),
            (CPU + GPU_CHECK.partition(" | trip")[0], "cut short"),
            (CPU + CPU.replace("Laptop", "Desktop"), "hardware"),
        ):
            self.assertIn(cause, self.report(log))
            self.assertEqual(self.pages(), self.before)


if __name__ == "__main__":
    unittest.main()
